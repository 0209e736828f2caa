"""One module for each benchmark. Its `measure` yields tables."""
