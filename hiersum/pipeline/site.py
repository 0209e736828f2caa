"""A site's pages, once they have been read."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from sys import intern

from msgspec.structs import replace

from hiersum.model.content import Content, Crumb
from hiersum.model.reasons import Reason
from hiersum.model.tree import Unplaced
from hiersum.read.content import SiteRules, first_chapters, page_kinds, repeats, titled_by_links
from hiersum.spill import Spill
from hiersum.topics.graph import LinkGraph

BlockSource = Callable[[Iterable[str]], Iterator[bytes]]
"""From the ids of texts to their packed blocks."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Site:
    pages: list[Content]
    """Of all kinds, in the order of their URLs. Those of a store come without their blocks."""
    unplaced: list[Unplaced]
    """The pages that gave no text, and those that the user omits."""
    rules: SiteRules
    detours: Mapping[str, Sequence[tuple[str, str]]]
    """For each page, the URLs and words of its links that name a page by an alias."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """The id of each page's stored text."""
    blocks: BlockSource | None = None

    @property
    def name(self) -> str:
        return self.rules.name

    @cached_property
    def by_url(self) -> dict[str, Content]:
        return {page.url: page for page in self.pages}

    @cached_property
    def graph(self) -> LinkGraph:
        return LinkGraph(self.pages)

    def whole(self, urls: Iterable[str]) -> Iterator[Content]:
        """These pages with their blocks, which are loaded a few at a time."""
        pages = [self.by_url[url] for url in urls]
        lacking = (self.texts[page.url] for page in pages if not page.packed_blocks)
        loaded = self.blocks(lacking) if self.blocks else iter(())
        for page in pages:
            yield page if page.packed_blocks else replace(page, packed_blocks=next(loaded))


def site_of(
    found: Iterable[Content | Unplaced], rules: SiteRules, aliases: Mapping[str, str]
) -> Site:
    for selector in rules.unmatched:
        logger.warning("The selector '%s' matches nothing here; correct or remove it.", selector)
    pages, unplaced, detours, names, spill = [], [], {}, dict(aliases), Spill()
    for page in found:
        if isinstance(page, Unplaced):
            unplaced.append(page)
            continue
        links = zip(page.links, page.link_texts, strict=False)
        if indirect := [link for link in links if aliases.get(link[0], link[0]) != link[0]]:
            detours[page.url] = indirect
        terms, highlights = spill.add(page.encoded_terms), spill.add(page.packed_highlights)
        page = replace(page, encoded_terms=terms, packed_highlights=highlights)
        pages.append(_relinked(page, names))
    pages.sort(key=lambda page: page.url)
    pages, repeated = _with_documents_settled(pages)
    unplaced += repeated
    kinds = page_kinds(pages)
    pages = [p if p.kind == kinds[p.url] else replace(p, kind=kinds[p.url]) for p in pages]
    return Site(pages, sorted(unplaced, key=lambda page: page.url), rules, detours)


def _with_documents_settled(pages: list[Content]) -> tuple[list[Content], list[Unplaced]]:
    """A link to a document leads to its first chapter, or to the page that it only repeats."""
    pages = titled_by_links(pages)
    copies = repeats(pages)
    leads = {file: copies.get(first, first) for file, first in first_chapters(pages).items()}
    leads |= copies
    if not leads:
        return pages, []

    def redirected(page: Content) -> Content:
        if leads.keys().isdisjoint(page.links):
            return page
        names = {url: leads[url] for url in page.links if url in leads}
        return replace(_relinked(page, names), breadcrumbs=page.breadcrumbs)

    repeated = [
        Unplaced.of(page.url, page.title, Reason.COPY, f"a copy of {copies[page.url]}")
        for page in pages
        if page.url in copies
    ]
    return [redirected(page) for page in pages if page.url not in copies], repeated


def _relinked(page: Content, names: dict[str, str]) -> Content:
    """The page, linking to pages by their stored names, each of which is in memory once."""

    def renamed_urls(urls: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys([names.setdefault(url, url) for url in urls]))

    def renamed_crumbs(crumbs: Iterable[Crumb]) -> tuple[Crumb, ...]:
        return tuple(replace(crumb, url=names.get(crumb.url, crumb.url)) for crumb in crumbs)

    words: dict[str, str] = {}
    for url, text in zip_longest(page.links, page.link_texts, fillvalue=""):
        if not words.get(url := names.setdefault(url, url)):
            words[url] = intern(text)
    return replace(
        page,
        links=tuple(words),
        link_texts=tuple(words.values()),
        text_links=renamed_urls(page.text_links),
        listed=renamed_urls(page.listed),
        breadcrumbs=renamed_crumbs(page.breadcrumbs),
        metadata=replace(
            page.metadata,
            categories=renamed_crumbs(page.metadata.categories),
            translations=renamed_urls(page.metadata.translations),
        ),
    )
