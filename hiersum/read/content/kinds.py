"""Which pages are content, hubs, listings and utility pages. In doubt, a page stays in the tree."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from hiersum.language.cues import cue_pattern
from hiersum.language.dates import ANY_YEAR
from hiersum.model.content import Content, PageKind
from hiersum.read.content.lists import MIN_LISTED, Lists, first_term
from hiersum.urls import page_number, series, stem

MIN_INTRODUCTION = 35
"""Bytes of sentences that make a list a hub. Fewer, and "No more posts." is an introduction."""
MAX_FORMULA, MIN_FORMULAS = 120, 5
"""An introduction so short that so many lists share, but for their titles, is the template's."""
PER_ITEM = 60
"""Bytes of other text that a listing may have for each item. More, and a table of facts is one."""
MAX_PICTURE, MAX_FORM, MAX_SIGN_IN = 30, 100, 400
"""Bytes of text beside a picture, a field and a password. More, and short notes are hidden."""
NO_LISTS = ("document", "item", "thread")


def page_kinds(pages: Sequence[Content]) -> dict[str, PageKind]:
    """By URL. The pages come without their blocks, and link to each other by their stored URLs."""
    site = Lists(pages)
    titled = {(page.traits.wording, page.title) for page in site.lists.values()}
    counts = Counter(wording for wording, _ in titled)
    formulas = {wording for wording, count in counts.items() if count >= MIN_FORMULAS}
    sequels = set(_further_pages(site))

    def kind_of(page: Content) -> PageKind:
        url, declared = page.url, page.traits.declared_type
        if url in site.homes:
            return "hub"
        if url in sequels:
            return "listing"
        if declared in NO_LISTS:
            return "hub" if site.children[url] > 1 else "content"
        if declared != "dated" and _is_listing(page, site, formulas):
            return "listing"
        if url not in site.children and _is_utility(page):
            return "utility"
        is_category = url in site.labels and url in site.members
        is_contents = url in site.lists and len(site.members[url]) >= MIN_LISTED
        return "hub" if site.children[url] > 1 or is_category or is_contents else "content"

    return {page.url: kind_of(page) for page in pages}


def _further_pages(site: Lists) -> Iterator[str]:
    """Page 2 of a list, and the rest: their address says so, or they repeat its introduction."""
    for url, page in site.by_url.items():
        traits = page.traits
        if traits.declared_type in NO_LISTS or not page_number(url) or series(url) == stem(url):
            continue
        is_list = traits.declared_type == "list" or (traits.has_entries and traits.shows_dates)
        is_list = is_list or bool(site.urls([series(url)]) & site.labels)
        if (is_list and traits.declared_type != "dated") or site.is_excerpts(page, introduced=True):
            yield url
    firsts: dict[tuple[int, str], str] = {}
    for url in sorted(site.lists, key=lambda url: (len(url), url)):
        page = site.lists[url]
        is_part = page.traits.wording and page.traits.declared_type in ("", "list")
        is_part = is_part and site.is_paginated(page)
        if is_part and firsts.setdefault((page.traits.wording, first_term(page)), url) != url:
            yield url


def _is_listing(page: Content, site: Lists, formulas: set[int]) -> bool:
    url, traits = page.url, page.traits
    if url in site.authors and url in site.lists and url not in site.children:
        return traits.has_entries or traits.prose < MIN_INTRODUCTION
    is_declared = traits.declared_type == "list"
    is_formula = traits.prose <= MAX_FORMULA and traits.wording in formulas
    if traits.prose >= MIN_INTRODUCTION and not is_formula:
        return (is_declared or url in site.labels) and site.is_excerpts(page)
    if url in site.labels:
        return True
    if traits.rest > PER_ITEM * (len(page.listed) + 2):
        return is_declared and site.is_excerpts(page)
    if is_declared:
        return traits.has_entries or not site.heads(page) or site.is_paginated(page)
    if not traits.rest and _is_named(page, "read.tag_indexes"):
        return True
    return url in site.lists and not _is_named(page, "read.contents") and _is_archive(page, site)


def _is_archive(page: Content, site: Lists) -> bool:
    """Whether a bare list is one of many ways through the site, and not a table of contents."""
    traits, is_dated = page.traits, site.is_dated(page)
    if is_dated and traits.shows_dates:
        return True
    if len(site.members[page.url]) < MIN_LISTED and not traits.has_entries:
        return False
    if site.is_paginated(page):
        return True
    if site.heads(page):
        return is_dated and bool(traits.has_entries or ANY_YEAR.search(page.title))
    if traits.has_teasers:
        return is_dated or site.is_excerpts(page, introduced=True)
    return is_dated or traits.has_entries or site.is_index(page)


def _is_utility(page: Content) -> bool:
    traits = page.traits
    size, widgets = traits.prose + traits.rest, traits.widgets
    if size > MAX_SIGN_IN:
        return False
    if "password" in widgets or traits.declared_type == "utility":
        return True
    if len(page.listed) > MIN_LISTED or page.metadata.categories:
        return False
    if _is_named(page, "read.utility_pages"):
        return size <= MAX_FORM * (1 + ("field" in widgets))
    is_form = "field" in widgets and size <= MAX_FORM and traits.prose < 2 * MIN_INTRODUCTION
    is_picture = "picture" in widgets and size <= MAX_PICTURE and not traits.prose
    return (is_form or is_picture) and not traits.has_price


def _is_named(page: Content, cue_list: str) -> bool:
    """By its file or its title. A name only ever confirms what a page holds."""
    file = stem(page.url.partition("?")[0]).rpartition("/")[2]
    return any(map(cue_pattern(cue_list).fullmatch, (re.sub("[-_]", " ", file), page.title)))
