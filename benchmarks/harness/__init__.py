"""Running commands, measuring what they cost, and reporting it."""
