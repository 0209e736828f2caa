"""Pages that scripts render. Playwright is imported only once such a page is met."""
