"""From sources to the pages of a run: starting crawlers, folders, archives, settling."""
