"""From bytes to blocks, links and metadata."""
