"""The measures of the two papers. No I/O."""
