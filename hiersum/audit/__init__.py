"""The checks of a content audit: what a site's owner would want to mend."""
