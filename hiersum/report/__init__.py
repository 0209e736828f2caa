"""The HTML report: one file with its data, scripts and styles.

`page.render` makes it from a tree and its `records.ReportParts`, which `scope.Scope` cuts down to
what one report may tell. `preview` is the plain outline of a crawl that is still going.
"""
