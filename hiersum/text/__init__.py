"""From markup to blocks and links, main text, text units and terms."""
