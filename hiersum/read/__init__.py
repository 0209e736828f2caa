"""From a page's bytes to its own text."""
