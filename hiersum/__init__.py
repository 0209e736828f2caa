"""Turn a site into a tree of named topics, summarized in the site's own sentences."""
