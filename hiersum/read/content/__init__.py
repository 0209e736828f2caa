"""From a page among its siblings to its main text, title, kind and text units."""
