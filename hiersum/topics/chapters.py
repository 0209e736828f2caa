"""A long document's chapters are one topic, in their order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.topics.limits import MAX_CHILDREN, MAX_OWN_PAGES


def is_chapter(page: Content) -> bool:
    """A chapter's one breadcrumb is its document."""
    file, _, fragment = page.url.partition("#")
    return bool(fragment) and [crumb.url for crumb in page.breadcrumbs] == [file]


def documents(pages: Sequence[Content]) -> Iterator[Group]:
    """A group for each, headed by its first chapter, which links to the others in their order."""
    by_file: dict[str, dict[str, Content]] = defaultdict(dict)
    for page in filter(is_chapter, pages):
        by_file[page.breadcrumbs[0].url][page.url] = page
    for chapters in by_file.values():
        first = max(chapters.values(), key=lambda page: len(chapters.keys() & page.links))
        urls = list(
            dict.fromkeys(url for url in (first.url, *first.links, *chapters) if url in chapters)
        )
        if len(urls) > 1:
            group = _in_runs(urls[1:], MAX_OWN_PAGES - 1)
            group.anchors, group.url, group.heading = urls[:1], urls[0], first.breadcrumbs[0].label
            yield group


def _in_runs(urls: list[str], most: int = MAX_OWN_PAGES) -> Group:
    """More chapters than one list may hold fall into even runs."""
    if len(urls) <= most:
        return Group(urls, origin="document", settled=True)
    count = min(MAX_CHILDREN, -(-len(urls) // most))
    ends = (len(urls) * number // count for number in range(count + 1))
    runs = [_in_runs(urls[start:end]) for start, end in pairwise(ends)]
    return Group(children=runs, origin="document", settled=True)
