"""Which pages are content, hubs, listings and utility pages. In doubt, a page stays in the tree."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from os.path import commonprefix

from hiersum.model.content import Content, PageKind
from hiersum.text.language.terms import terms
from hiersum.text.readers import HTML_TYPES
from hiersum.text.readers.dates import ANY_YEAR
from hiersum.text.readers.parse import INDEX

MIN_LISTED = 3
"""Bare links that make a list. Fewer, and a picture with "previous" and "next" is one."""
MIN_INTRODUCTION = 35
"""Bytes of sentences that make a list a hub. Fewer, and "No more posts." is an introduction."""
MAX_FORMULA, MIN_FORMULAS = 120, 5
"""A short introduction that so many lists share, but for their titles, is none of their own."""
PER_ITEM = 60
"""Bytes of other text that a list may have for each item. More, and a table of facts is hidden."""
PER_LINK = 100
"""Bytes of text for each listed page, up to which it is a hub. More, and so is "See also"."""
MAX_FORM, MAX_SIGN_IN = 100, 400
"""Bytes of text of a utility page, and of one that asks for a password. More, and notes go."""
UTILITY_NAMES = re.compile(
    r"(?:log|sign)[-_]?(?:in|on|out|up)|register|(?:my-)?account|cart|basket|checkout|search|404"
    r"|anmelden|warenkorb|suche|panier|connexion|recherche|carrito|buscar|carrello|carrinho"
)
CONTENTS_NAMES = re.compile(
    r"(?:table-of-)?contents|toc|inhalt(?:sverzeichnis)?|sommaire|目次|目录"
)
ENDING = re.compile(r"\.(?:[sx]?html?|php|aspx?)$")


def page_kinds(pages: Sequence[Content]) -> dict[str, PageKind]:
    """By URL. The pages come without their blocks, and link to each other by their held names."""
    site = Links(pages)
    kinds = {page.url: site.kind_of(page) for page in pages}
    # The further pages of a hub's list repeat its introduction.
    firsts: dict[tuple[int, str], str] = {}
    for page in sorted(site.lists(), key=lambda page: (len(page.url), page.url)):
        is_open = kinds[page.url] != "listing" and not page.traits.declared_type.startswith(
            ("item", "thread", "dated")
        )
        if is_open and page.traits.wording and site.is_paginated(page):
            series = page.traits.wording, page.title_terms.partition(" ")[0]
            if firsts.setdefault(series, page.url) != page.url and page.url not in site.homes:
                kinds[page.url] = "listing"
    return kinds


def name_of(url: str) -> str:
    """One name for a page and the folder that it heads: a/b, a/b.html and a/b/index.html."""
    url = url.removesuffix("/")
    return ENDING.sub("", INDEX.sub("", url)) if "." in url[-6:] else url


class Links:
    """What a site's pages say of each other."""

    def __init__(self, pages: Sequence[Content]) -> None:
        self.by_url = {page.url: page for page in pages}
        self.by_name = {name_of(page.url): page for page in pages}
        self.members = {page.url: self.held(page.listed) for page in pages if page.listed}
        self.homes = homes(pages)
        self.labels = self.urls(c.url for page in pages for c in page.metadata.categories)
        self.authors = self.urls(url for page in pages for url in page.traits.authors)
        self.parents: dict[str, set[str]] = {}
        self.children: Counter[str] = Counter()
        for page in pages:
            if above := self.held(crumb.url for crumb in page.breadcrumbs):
                self.parents[page.url] = {parent.url for parent in above}
                self.children[above[-1].url] += 1
        lists = [page for page in self.lists() if page.url not in self.homes]
        self.wordings = Counter(w for w, _ in {(page.traits.wording, page.title) for page in lists})
        self.listers = Counter(
            member.url
            for page in lists
            if self.is_partial(page)
            for member in self.members[page.url]
        )

    def held(self, urls: Iterable[str]) -> list[Content]:
        found = (self.by_url.get(url) or self.by_name.get(name_of(url)) for url in urls if url)
        return [page for page in found if page]

    def urls(self, urls: Iterable[str]) -> set[str]:
        return {page.url for page in self.held(set(urls))}

    def lists(self) -> list[Content]:
        return [self.by_url[url] for url in self.members if self.is_list(self.by_url[url])]

    def is_list(self, page: Content) -> bool:
        """Whether the pages that it lists, and that we hold, make up much of it."""
        traits, count = page.traits, len(self.members.get(page.url, ()))
        least = (
            1 if traits.has_entries or not (traits.prose or page.metadata.published) else MIN_LISTED
        )
        return count >= least and traits.prose + traits.rest <= PER_LINK * (len(page.listed) + 2)

    def is_partial(self, page: Content) -> bool:
        return len(self.members[page.url]) <= len(self.by_url) / 2

    def is_paginated(self, page: Content) -> bool:
        pairs = zip(page.links, page.link_texts, strict=False)
        numbered = self.held(url for url, text in pairs if text.isdecimal() and len(text) < 4)
        return any(other is not page and other.listed and self.is_list(other) for other in numbered)

    def kind_of(self, page: Content) -> PageKind:
        if page.url in self.homes:
            return "hub"
        is_html = page.media_type in HTML_TYPES
        if is_html and page.traits.declared_type not in ("item", "thread"):
            if page.traits.declared_type != "dated" and self.is_listing(page):
                return "listing"
            if page.url not in self.children and is_utility(page):
                return "utility"
        is_category = page.url in self.labels and page.url in self.members
        is_contents = self.is_list(page) and len(self.members[page.url]) >= MIN_LISTED
        is_contents = (
            is_contents and is_html and page.traits.declared_type not in ("item", "thread")
        )
        return "hub" if self.children[page.url] > 1 or is_category or is_contents else "content"

    def is_listing(self, page: Content) -> bool:
        traits, members = page.traits, self.members.get(page.url, [])
        is_formula = traits.prose <= MAX_FORMULA and self.wordings[traits.wording] >= MIN_FORMULAS
        if (
            page.url in self.authors
            and members
            and self.is_list(page)
            and page.url not in self.children
        ):
            return traits.has_entries or traits.prose < MIN_INTRODUCTION
        if traits.prose >= MIN_INTRODUCTION and not is_formula:
            return False
        if traits.rest > PER_ITEM * (len(page.listed) + 2):
            return False
        if page.url in self.labels or traits.declared_type == "list":
            return (
                page.url in self.labels or not self.heads(page, members) or self.is_paginated(page)
            )
        if not members or not self.is_list(page) or is_named(page, CONTENTS_NAMES):
            return False
        dated = sum(bool(member.metadata.published) for member in members) > len(members) / 2
        if len(members) < MIN_LISTED and not (traits.has_entries or (dated and traits.shows_dates)):
            return False
        if self.is_paginated(page) or (dated and traits.shows_dates):
            return True
        if self.heads(page, members):
            return dated and bool(ANY_YEAR.search(page.title) or traits.has_entries)
        if traits.teasers:
            return dated or self.quotes(page)
        # A table of contents is the one list of its pages, and an index or a sitemap is another.
        elsewhere = sum(self.listers[member.url] > self.is_partial(page) for member in members)
        is_index = sum(member.url in self.labels for member in members) > len(members) / 2
        return dated or is_index or traits.has_entries or elsewhere > len(members) / 2

    def heads(self, page: Content, members: Sequence[Content]) -> bool:
        """Whether most of the pages that it lists lie in its folder, or name it as a parent."""
        folder = f"{name_of(page.url)}/"
        own = [
            m
            for m in members
            if m.url.startswith(folder) or page.url in self.parents.get(m.url, ())
        ]
        labels = sum(member.url in self.labels for member in own)
        return (
            len(own) - labels >= max(1, len(members) / 2) or self.children[page.url] >= MIN_LISTED
        )

    def quotes(self, page: Content) -> bool:
        """Whether what it says of a page is taken from that page."""
        for teaser in page.traits.teasers:
            for source in self.held([teaser.url]):
                description = " ".join(terms(source.metadata.description or "", source.language))
                if teaser.label in source.terms or teaser.label in description:
                    return True
        return False


def homes(pages: Sequence[Content]) -> set[str]:
    """For each host, the page that heads the folder which holds all its pages."""
    by_host = defaultdict(list)
    for page in pages:
        by_host[page.url.partition("//")[2].partition("/")[0]].append(page.url)
    found = set()
    for urls in by_host.values():
        top = commonprefix([f"{name_of(url)}/" for url in urls]).rpartition("/")[0]  # noqa: RUF071
        is_root = top.count("/") <= 2
        found |= {
            url
            for url in urls
            if name_of(url).removesuffix("/#") == top and (is_root or len(urls) > 1)
        }
    return found


def is_named(page: Content, names: re.Pattern[str]) -> bool:
    """By its file or its title. Names only ever confirm what a page holds."""
    file = name_of(page.url.partition("?")[0]).rpartition("/")[2]
    return any(names.fullmatch(name.lower().replace(" ", "-")) for name in (file, page.title))


def is_utility(page: Content) -> bool:
    traits = page.traits
    size, widgets = traits.prose + traits.rest, traits.widgets
    if size > MAX_SIGN_IN:
        return False
    if "password" in widgets or traits.declared_type == "utility":
        return True
    if is_named(page, UTILITY_NAMES):
        return size <= MAX_FORM + MAX_FORM * ("field" in widgets) and len(page.listed) < MIN_LISTED
    if traits.has_price or page.metadata.categories or len(page.listed) > MIN_LISTED:
        return False
    return ("field" in widgets and size <= MAX_FORM and traits.prose < 2 * MIN_INTRODUCTION) or (
        "picture" in widgets and not traits.prose and size <= MAX_FORM / 2
    )
