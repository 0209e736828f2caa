"""From groups of text to outlines, labels, names and extracts. No I/O."""
