"""What a site's pages say of each other: who lists whom, and whom they name as parent or tag."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from hiersum.language.terms import terms
from hiersum.model.content import Content
from hiersum.urls import common_path, host_of, stem

MIN_LISTED = 3
"""Bare links that make a list. Fewer, and a picture with "previous" and "next" is one."""
PER_LINK = 100
"""Bytes of text for each listed page, up to which it is a list. More, and so is "See also"."""
EXCERPT_TERMS = 6
"""Terms by which a paragraph is found on another page. Fewer are found there by chance."""
MAX_EXCERPTS = 10
"""Paragraphs that are looked for. More cost time, and tell no more."""


def _homes(pages: Sequence[Content]) -> set[str]:
    """For each host, the page that heads the folder which holds all its pages."""
    by_host = defaultdict(list)
    for page in pages:
        by_host[host_of(page.url)].append(page.url)
    found = set()
    for urls in by_host.values():
        names = list(map(stem, urls))
        top = common_path(names)
        if len(urls) > 1 or top.count("/") <= 2:
            found |= {url for url, name in zip(urls, names, strict=True) if name == top}
    return found


class Lists:
    def __init__(self, pages: Sequence[Content]) -> None:
        self.by_url = {page.url: page for page in pages}
        self.by_name = {stem(page.url): page for page in pages}
        self.members = {page.url: self.pages_at(page.listed) for page in pages if page.listed}
        self.homes = _homes(pages)
        self.labels = self.urls(c.url for page in pages for c in page.metadata.categories)
        """The pages that others name as their category or tag."""
        self.authors = self.urls(url for page in pages for url in page.traits.authors)
        self.ancestors: dict[str, set[str]] = {}
        self.children: Counter[str] = Counter()
        for page in pages:
            if above := self.pages_at(crumb.url for crumb in page.breadcrumbs):
                self.ancestors[page.url] = {parent.url for parent in above}
                self.children[above[-1].url] += 1
        self.lists = {
            page.url: page for page in pages if page.url not in self.homes and self.is_list(page)
        }
        partial = filter(self.is_partial, self.lists.values())
        self.listers = Counter(member.url for page in partial for member in self.members[page.url])

    def pages_at(self, urls: Iterable[str]) -> list[Content]:
        found = (self.by_url.get(url) or self.by_name.get(stem(url)) for url in urls if url)
        return [page for page in found if page]

    def urls(self, urls: Iterable[str]) -> set[str]:
        return {page.url for page in self.pages_at(set(urls))}

    def is_list(self, page: Content) -> bool:
        """Whether the pages that it lists, and that were read, make up much of it."""
        traits, count = page.traits, len(self.members.get(page.url, ()))
        one_will_do = traits.has_entries or not (traits.prose or page.metadata.published)
        is_short = traits.prose + traits.rest <= PER_LINK * (len(page.listed) + 2)
        return is_short and count >= (1 if one_will_do else MIN_LISTED)

    def is_partial(self, page: Content) -> bool:
        return len(self.members[page.url]) <= len(self.by_url) / 2

    def is_paginated(self, page: Content) -> bool:
        """Whether a bare number leads to another list, whose title opens as its own does."""
        pairs = zip(page.links, page.link_texts, strict=False)
        numbered = self.pages_at(url for url, text in pairs if text.isdecimal())
        others = (other for other in numbered if other is not page and other.url in self.lists)
        return any(first_term(other) == first_term(page) for other in others)

    def is_dated(self, page: Content) -> bool:
        members = self.members[page.url]
        return sum(bool(member.metadata.published) for member in members) > len(members) / 2

    def is_index(self, page: Content) -> bool:
        """Whether most of its pages are tags, or have another list, as those of a sitemap do."""
        members, own = self.members[page.url], self.is_partial(page)
        others = sum(m.url in self.labels or self.listers[m.url] > own for m in members)
        return others > len(members) / 2

    def heads(self, page: Content) -> bool:
        """Whether the pages that it lists lie in its folder, or name it as their parent."""
        folder, members = f"{stem(page.url)}/", self.members.get(page.url, [])
        own = sum(
            member.url.startswith(folder) or page.url in self.ancestors.get(member.url, ())
            for member in members
            if member.url not in self.labels
        )
        return own >= max(1, len(members) / 2) or self.children[page.url] >= MIN_LISTED

    def is_excerpts(self, page: Content, introduced: bool = False) -> bool:
        """Whether most of its text comes from pages that it links to, whatever its markup shows.

        So must its first line, unless it may be `introduced`.
        """
        lines = (line.split() for line in page.terms.split("\n"))
        starts = [" ".join(own[:EXCERPT_TERMS]) for own in lines if len(own) >= EXCERPT_TERMS]
        sources = [
            " ".join([p.title_terms, *terms(p.metadata.description or "", p.language), p.terms])
            for p in self.pages_at(page.links if starts else ())
            if p is not page and not self.may_quote(p, page)
        ]
        quoted = [any(start in text for text in sources) for start in starts[:MAX_EXCERPTS]]
        return sum(quoted) > len(quoted) / 2 and (introduced or quoted[0])

    def may_quote(self, other: Content, page: Content) -> bool:
        """Whether it lists pages, so that what the two share may well be the page's own."""
        is_list = other.traits.declared_type == "list" or other.url in self.lists
        return is_list or page.url in other.listed


def first_term(page: Content) -> str:
    return page.title_terms.partition(" ")[0]
