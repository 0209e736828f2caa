"""How good an exported tree is. Nothing here imports hiersum, so it shares no bug with it."""
