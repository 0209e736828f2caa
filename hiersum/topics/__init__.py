"""From pages to a tree of groups. No I/O."""
