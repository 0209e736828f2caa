"""What changed between two runs: was and now, noise, prices, new addresses and spans."""
