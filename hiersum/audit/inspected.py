"""All that the checks look at."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from hiersum.audit.findings import Fault, Finding, Related
from hiersum.model.content import Content
from hiersum.model.crawl import Skipped
from hiersum.model.tree import Topic, Unplaced
from hiersum.urls import twins

Link = tuple[str, str]
"""A link's URL, as it is written, and its words."""


@dataclass(frozen=True)
class Inspected:
    root: Topic
    pages: Mapping[str, Content]
    unread: Sequence[Unplaced]
    """The pages that were fetched, and gave no text or are omitted."""
    skipped: Mapping[str, Skipped]
    aliases: Mapping[str, str]
    other_links: Mapping[str, Sequence[Link]]
    """By page, what `pages` does not show: links by an alias, and those of pages left unread."""

    @cached_property
    def fetched(self) -> set[str]:
        """A long document is stored as its chapters, and linked to as a whole."""
        urls = [*self.pages, *(page.url for page in self.unread)]
        return {*urls, *(url.partition("#")[0] for url in urls)}

    @cached_property
    def outcomes(self) -> dict[str, Skipped]:
        """What came of each URL that gave no fresh page, however a link spells its host."""
        spellings = {twin: page for url, page in self.skipped.items() for twin in twins(url)}
        return {url: spellings[url] for url in spellings.keys() - self.fetched} | {**self.skipped}

    @cached_property
    def linked(self) -> set[str]:
        """Every URL that a page other than itself links to."""
        found = {url for links in self.other_links.values() for url, _ in links}
        for page in self.pages.values():
            is_known = page.url in found
            found.update(page.links)
            if not is_known:
                found.discard(page.url)
        return found

    def links_to(self, targets: set[str]) -> Iterator[tuple[str, Link]]:
        """The links to these URLs, each with the page that holds it."""
        own = (
            (page.url, zip(page.links, page.link_texts, strict=True))
            for page in self.pages.values()
            if not targets.isdisjoint(page.links)
        )
        for url, links in chain(own, self.other_links.items()):
            yield from ((url, link) for link in links if link[0] in targets)

    def titled(self, url: str) -> Related:
        return Related(url, self.pages[url].title if url in self.pages else "")

    def finding(
        self,
        code: Fault,
        url: str,
        detail: str,
        related: Iterable[Related] = (),
        pages: Iterable[str] = (),
    ) -> Finding:
        """`pages` are those to be mended, if `url` is not the one."""
        pages = tuple(pages) or (url,)
        lineages = {self.lineages[page] for page in pages if page in self.lineages}
        shared = [ids[0] for ids in zip(*lineages, strict=False) if len(set(ids)) == 1]
        topic = shared[-1] if shared else None
        return Finding(code, url, topic, detail, tuple(related), pages=pages)

    @cached_property
    def lineages(self) -> dict[str, tuple[str, ...]]:
        return lineages(self.root)


def lineages(root: Topic) -> dict[str, tuple[str, ...]]:
    """For each page in the tree, the ids of the topics from the root down to it."""
    found, above = {}, {root.id: tuple[str, ...]()}
    for topic in root.walk():
        lineage = (*above[topic.id], topic.id)
        above.update((child.id, lineage) for child in topic.children)
        found.update({page.url: lineage for page in topic.pages})
    return found
