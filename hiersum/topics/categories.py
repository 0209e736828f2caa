"""The subjects that a site's authors file pages under: categories, tags and what listings list."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from hiersum.model.content import Content, Crumb
from hiersum.topics.graph import LinkGraph
from hiersum.topics.headings import folded, folder_name, heading_of, is_subject
from hiersum.topics.limits import NEARLY_ALL
from hiersum.topics.listings import BY_AUTHOR, listings
from hiersum.urls import series, stem

BY_TAG = re.compile(r"[/?&_-](?:tags?|tagged|labels?|etiquetas?|etiquettes?|schlagwort)[/=]")


@dataclass(eq=False)
class Category:
    name: str
    url: str | None = None
    """Its listing, or its hub, where the site has that page."""
    is_tag: bool = True
    """Whether it is outside the site's main scheme of categories."""
    pages: set[str] = field(default_factory=set)


def categories_of(graph: LinkGraph, pages: Sequence[Content], placed: Set[str]) -> list[Category]:
    """Those that stand for a subject. `placed` are the URLs of the `pages` that they may hold."""
    lists = list(listings(graph, placed))
    found = _declared(pages, graph, [listing.first for listing in lists])
    filed = {url for c in found.values() if is_subject(c.name) and not c.is_tag for url in c.pages}
    for key, first, members in lists:
        if known := found.get(key):
            known.url = known.url or first.url
            if len(members & known.pages) < len(members) / 2:  # Else the others are a sidebar's.
                known.pages |= members
        else:
            is_tag = bool(BY_TAG.search(key)) or len(members & filed) > NEARLY_ALL * len(members)
            found[key] = Category(heading_of(first, graph), first.url, is_tag, members)
    _add_subcategories(found, graph)
    subjects = (c for key, c in sorted(found.items()) if not BY_AUTHOR.search(key))
    merged = _without_namesakes(c for c in subjects if is_subject(c.name))
    _add_hubs(merged, pages)
    return [c for c in merged if 1 < len(c.pages) <= NEARLY_ALL * len(pages)]


def _declared(
    pages: Sequence[Content], graph: LinkGraph, heads: Iterable[Content]
) -> dict[str, Category]:
    """Those that pages say they are in, by the series of their listing, or else by name."""
    crumbs = {crumb for page in pages for crumb in page.metadata.categories}
    full = _spelt_out(crumbs, heads, graph)
    keys = {crumb: series(crumb.url) or folded(crumb.label) for crumb in full.values()}
    found: dict[str, Category] = {}
    for page in pages:
        own = page.metadata.categories
        for number, crumb in enumerate(map(full.__getitem__, own)):
            category = found.setdefault(keys[crumb], Category(crumb.label))
            category.url = crumb.url if crumb.url in graph.number else category.url
            category.is_tag &= number >= len(own) - page.metadata.tags
            category.pages.add(page.url)
    return found


def _spelt_out(
    crumbs: Set[Crumb], heads: Iterable[Content], graph: LinkGraph
) -> dict[Crumb, Crumb]:
    """A name without a link may be a class's slug, in which a link or a listing's URL ends."""
    slugs = {crumb: folded(crumb.label) for crumb in crumbs if not crumb.url}
    wanted = set(slugs.values())

    def is_wanted(url: str) -> bool:
        return bool(wanted and url) and _slug(url) in wanted and not BY_TAG.search(url)

    listed = (Crumb(head.url, heading_of(head, graph)) for head in heads if is_wanted(head.url))
    linked = sorted((c for c in crumbs if is_wanted(c.url)), key=lambda c: (c.url, c.label))
    by_slug = {_slug(crumb.url): crumb for crumb in (*listed, *linked)}
    return {
        crumb: by_slug.get(slugs[crumb], crumb) if crumb in slugs else crumb for crumb in crumbs
    }


def _slug(url: str) -> str:
    return folded(folder_name(series(url)))


def _add_subcategories(found: Mapping[str, Category], graph: LinkGraph) -> None:
    """A page that is filed under Soups is also under Recipes, though it may not say so."""

    def parents(key: str, category: Category) -> Iterator[str]:
        crumbs = graph.page(category.url).breadcrumbs if category.url else ()
        yield from (stem(crumb.url) for crumb in crumbs)
        while (key := key.rpartition("/")[0]) in found:
            yield key

    for key, category in found.items():
        for parent in () if category.is_tag else parents(key, category):
            if parent in found:
                found[parent].pages |= category.pages


def _without_namesakes(categories: Iterable[Category]) -> list[Category]:
    """A tag or a bare name joins the category of that name. Two listed categories stay two."""
    by_name: dict[str, list[Category]] = defaultdict(list)
    for category in sorted(categories, key=lambda c: (c.is_tag, not c.url)):
        namesakes = by_name[folded(category.name)]
        if namesakes and (category.is_tag or not category.url):
            namesakes[0].pages |= category.pages
            namesakes[0].url = namesakes[0].url or category.url
        else:
            namesakes.append(category)
    return [category for namesakes in by_name.values() for category in namesakes]


def _add_hubs(categories: Iterable[Category], pages: Sequence[Content]) -> None:
    """A page that bears a category's name, and lists some of its pages, heads it."""
    if headless := {folded(c.name): c for c in categories if not c.url}:
        for page in pages:
            category = headless.get(folded(page.title)) if page.listed else None
            if category and not category.pages.isdisjoint(page.listed):
                category.url = category.url or page.url
