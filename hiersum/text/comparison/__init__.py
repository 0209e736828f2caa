"""Two versions of a site's pages -> what was edited, what only varies, and what has moved."""
