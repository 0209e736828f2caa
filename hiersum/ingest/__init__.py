"""From sources to the pages of a run: `crawl.crawl_into` a workspace, or `fetch.fetch` for one use.

`gather` reads files and starts the crawler, `fallback` undoes what a fault of the site has spoilt,
`settle` finds the copies, and `outage` says whether the crawl may stand. Nothing is imported here,
as worker processes load `files` alone.
"""
