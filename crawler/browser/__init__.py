"""Pages that scripts draw. Playwright is imported only once such a page is met."""
