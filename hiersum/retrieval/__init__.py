"""The search index and its ranking. No I/O."""
