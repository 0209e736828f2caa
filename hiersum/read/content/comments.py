"""Readers' comments, which follow a page's own text. On a forum they are that text."""

from hiersum.read.content.layout import Layout
from hiersum.read.formats.parse import Region

MIN_BEFORE = 0.8
"""Of the page's prose, before its comments. Lower, and a manual's "comment" boxes are lost."""


def leave_out_comments(layout: Layout) -> None:
    page = layout.page
    comments = [r for r in page.regions if r.role == "comments" and not layout.has_title(r)]
    if not comments or _is_thread(layout):
        return
    layout.mark_foreign(comments)
    prose = layout.prose
    layout.mark_foreign(comments, False)
    first = min(region.start for region in comments)
    # A post of nothing but pictures is still an article that ends before them.
    posts = (
        r for r in page.regions if r.role == "article" and layout.has_title(r) and r.end <= first
    )
    if not (prose.whole or page.declared_type == "item" or any(posts)):
        return
    before = max(layout.title, 0)
    last = [
        r for r in comments if r.start > before and prose.sums[r.start] >= MIN_BEFORE * prose.whole
    ]
    layout.mark_foreign(last)
    layout.leave_out(_with_heading(layout, region) for region in last)


def _is_thread(layout: Layout) -> bool:
    threads = (r for r in layout.page.regions if r.role == "thread" and layout.has_title(r))
    return layout.page.declared_type == "thread" or any(threads)


def _with_heading(layout: Layout, region: Region) -> Region:
    """A heading such as "12 replies" may stand just before them."""
    before = region.start - 1
    is_theirs = layout.blocks[before].level and before != layout.title
    return Region(before, region.end) if is_theirs else region
