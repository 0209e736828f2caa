"""The subjects that a site's authors file pages under: categories, tags and what listings list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import islice

from hiersum.model.content import Content
from hiersum.topics.graph import LinkGraph
from hiersum.topics.paths import folder_name, is_date, node, series

CATCH_ALL = re.compile(
    r"un(categori[sz]ed|sorted)|general(es?)?|misc(ellaneous)?|others?|featured|all( \w+)?|default"
    r"|(site ?map|archiv\w*|index|tags?|categories|home(page)?|front ?page|slid(er|eshow)|popular)"
    r"|allgemein(es)?|sonstiges|non class[ée]e?|g[ée]n[ée]ral|divers|[àa] la une|sin categor[íi]a"
    r"|destacad[oa]s?|destaques?|portada|varios|otros|sem categoria|geral|senza categoria|varie"
    r"|in evidenza|geen categorie|algemeen|bez kategorii|okategoriserade?|genel"
    r"|без рубрики|разное|未分[类類]|默认分类|其[他它]|その他|미분류",
    re.IGNORECASE,
)
"""What content systems and editors call a heap that has no subject."""
BY_AUTHOR = re.compile(r"[/?&](?:authors?|auteurs?|autor(?:es)?|users?|u|profiles?)[/=]")
BY_TAG = re.compile(r"[/?&_-](?:tags?|tagged|labels?|etiquetas?|etiquettes?|schlagwort)[/=]")
COUNT = re.compile(r"^#|\s*(?:\(\d+\)|[›»>→])$")
LINKS_READ = 20
"""The links to a listing whose words are read. Fewer, and "More" may outvote the menu."""
MIN_PAGES = 2


@dataclass(eq=False)
class Category:
    name: str
    url: str | None = None
    """Its listing, or its hub, where the site has that page."""
    is_tag: bool = True
    pages: set[str] = field(default_factory=set)


def categories_of(graph: LinkGraph, placed: Set[str]) -> list[Category]:
    """Those that stand for a subject, with their pages among the `placed`."""
    pages = {page.url: page for page in graph.pages}
    found = declared([page for page in graph.pages if page.url in placed], pages)
    authors = {series(url) for page in graph.pages for url in page.traits.authors}
    for key, lists in listings(graph.pages).items():
        members = {url for page in lists for url in page.listed if url in placed}
        members = {url for url in members if pages[url].kind == "content"}
        if known := found.get(key):
            # Where most pages say that they are in it, the others are a sidebar's.
            known.pages |= members if len(members & known.pages) < len(members) / 2 else set()
        elif key not in authors and not is_date(key) and key != series(graph.home):
            name, is_tag = name_of(lists[0], graph), bool(BY_TAG.search(key))
            found[key] = Category(name, lists[0].url, is_tag, members)
    add_subcategories(found, pages)
    return [
        category
        for key, category in sorted(found.items())
        if len(category.pages) >= MIN_PAGES
        and is_subject(category.name)
        and not BY_AUTHOR.search(key)
    ]


def is_subject(name: str) -> bool:
    return any(map(str.isalpha, name)) and not CATCH_ALL.fullmatch(name)


def declared(pages: Sequence[Content], held: Mapping[str, Content]) -> dict[str, Category]:
    """Those that pages say they are in, by the series of their listing, or else by name."""
    crumbs = {crumb for page in pages for crumb in page.metadata.categories}
    by_name = {c.label.casefold(): series(c.url) for c in sorted(crumbs, key=repr) if c.url}
    keys = {
        c: series(c.url) if c.url else by_name.get(c.label.casefold(), c.label.casefold())
        for c in crumbs
    }
    found: dict[str, Category] = {}
    for page in pages:
        own = page.metadata.categories
        for number, crumb in enumerate(own):
            category = found.setdefault(keys[crumb], Category(crumb.label))
            category.url = crumb.url if crumb.url in held else category.url
            category.is_tag &= number >= len(own) - page.metadata.tags
            category.pages.add(page.url)
    return found


def listings(pages: Sequence[Content]) -> dict[str, list[Content]]:
    """The pages of each list, from its first, which may be a hub."""
    found = defaultdict(list)
    for page in sorted(pages, key=lambda page: len(page.url)):
        if page.kind in ("listing", "hub"):
            found[series(page.url)].append(page)
    return {key: lists for key, lists in found.items() if any(p.kind == "listing" for p in lists)}


def name_of(listing: Content, graph: LinkGraph) -> str:
    """What menus call a listing. Its title is apt to be "Category: Soups" or "Soups Archives"."""
    sources = islice(graph.predecessors(listing.url), LINKS_READ)
    texts = (words_for(listing.url, graph.pages[graph.number[url]]) for url in sources)
    names = Counter(name for text in texts if (name := COUNT.sub("", text).strip()))
    spelt = f"{listing.title} {folder_name(series(listing.url))}".casefold()
    fitting = (name for name, _ in names.most_common() if name.casefold() in spelt)
    title = re.split("[:：]", listing.title)[-1].strip()
    return next((name for name in fitting if not name.isdigit()), title)


def words_for(url: str, source: Content) -> str:
    return next(iter(source.link_texts[source.links.index(url) :]), "")


def add_subcategories(found: Mapping[str, Category], pages: Mapping[str, Content]) -> None:
    """A page that is filed under Soups is also under Recipes, though it may not say so."""

    def parents(key: str, category: Category) -> Iterator[str]:
        crumbs = pages[category.url].breadcrumbs if category.url else ()
        yield from (node(crumb.url) for crumb in crumbs)
        while (key := key.rpartition("/")[0]) in found:
            yield key

    for key, category in found.items():
        for parent in parents(key, category):
            if parent in found and not category.is_tag:
                found[parent].pages |= category.pages
