"""A page's metadata, type and breadcrumbs, as its JSON-LD, Open Graph and classes declare them."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from hiersum.language.dates import iso_date
from hiersum.model.content import Crumb, DeclaredType, Metadata
from hiersum.read.formats.head import Head
from hiersum.read.formats.line import readable
from hiersum.read.formats.roles import any_class

Node = dict[str, Any]
ITEM = re.compile(r"Article|Posting|Product(?:Group)?$|Recipe|Event|HowTo$|Review$|Report|Course")
PAGE = re.compile(r"Page$")
UNTIDY = re.compile(
    r'("(?:[^"\\]|\\.)*+"?)|//.*|/\*[^*]*\*/|<!\[CDATA\[|\]\]>|<!--|-->|;|,(?=\s*+[]}])'
)
"""A string, which stays; or a comment, a wrapper or a spare mark."""
PAIR = re.compile(r"""["'](@type|datePublished|dateModified)["']\s*:\s*["']([^"']{1,80})""")
TYPES: dict[str, DeclaredType] = {
    **dict.fromkeys(("DiscussionForumPosting", "QAPage"), "thread"),
    **dict.fromkeys(("CollectionPage", "ProfilePage"), "list"),
    **dict.fromkeys(("CheckoutPage", "SearchResultsPage"), "utility"),
    **dict.fromkeys(("Product", "Recipe"), "item"),
}
BODY_CLASSES: tuple[tuple[DeclaredType, re.Pattern[str]], ...] = (
    (
        "utility",
        any_class("attachment|error404|(?:woocommerce|template)-(?:cart|checkout|account)"),
    ),
    ("list", any_class("archive|paged|(?:tag|author)-template")),
    ("item", any_class("single-post|single-product|post-template")),
)
DESCRIPTIONS = ("description", "og:description", "twitter:description", "dc.description")
PUBLISHED = (
    *("article:published_time", "og:published_time", "dcterms.issued", "dc.date.issued"),
    *("citation_publication_date", "dcterms.created", "dc.date", "dcterms.date", "pubdate"),
    *("publishdate", "publish_date", "date"),
)
MODIFIED = ("article:modified_time", "og:updated_time", "dcterms.modified", "last-modified")
MAX_DESCRIPTION, MAX_LABEL, MAX_LABELS = 1000, 100, 50
"""Characters of a description and of a category, and categories and tags of a page. More are
not what authors write, and every build holds them in memory."""


class Declarations:
    def __init__(self, head: Head, language: str) -> None:
        self.head, self.language = head, language
        self.nodes = [node for source in head.json_ld for node in _nodes_in(source)]
        items = [node for node in self.nodes if any(map(ITEM.search, _texts(node.get("@type"))))]
        named = [node for node in items if self.is_about_page(node)]
        pages = [node for node in self.nodes if any(map(PAGE.search, _texts(node.get("@type"))))]
        # A listing may describe each page that it lists.
        unnamed = items if len({str(n.get("headline", n.get("name"))) for n in items}) == 1 else []
        self.own = [*(named or unnamed), *pages]

    def is_about_page(self, node: Node) -> bool:
        urls = (
            url
            for key in ("url", "@id", "mainEntityOfPage")
            for url in _texts(node.get(key), "@id")
        )
        return any(self.head.is_own(self.head.resolve(url) or "") for url in urls)

    def values(self, *keys: str) -> list[str]:
        return [text for node in self.own for key in keys for text in _texts(node.get(key))]

    def metadata(self) -> Metadata:
        head, meta = self.head, self.head.meta
        description = head.first(*DESCRIPTIONS) or next(iter(self.values("description")), "")
        sections = self.values("articleSection", "recipeCategory", "category")
        names = [*meta.get("article:section", ()), *_split(sections)]
        tags = [*meta.get("article:tag", ()), *_split(self.values("keywords"))]
        return labelled(
            Metadata(
                readable(description)[:MAX_DESCRIPTION] or None,
                self.date("datePublished", PUBLISHED),
                self.date("dateModified", MODIFIED),
                translations=tuple(head.translations),
            ),
            [Crumb("", name) for name in names],
            [Crumb("", name) for name in tags],
        )

    def date(self, key: str, names: Iterable[str]) -> str | None:
        meta = self.head.meta
        values = [*self.values(key), *(meta[name][0] for name in names if name in meta)]
        # Microdata gives one date for each post of a listing.
        if len(microdata := set(meta.get(key.lower(), ()))) == 1:
            values += microdata
        dates = (iso_date(value[:MAX_LABEL], self.language) for value in values)
        return next(filter(None, dates), None)

    def type(self) -> DeclaredType:
        by_schema = (TYPES[name] for name in self.values("@type") if name in TYPES)
        by_class = (kind for kind, pattern in BODY_CLASSES if pattern.search(self.head.classes))
        return next(by_class, "") or next(by_schema, "")

    def breadcrumbs(self) -> list[Crumb]:
        trails = (node for node in self.nodes if "BreadcrumbList" in _texts(node.get("@type")))
        crumbs = []
        for entry in _listed(next(trails, {}).get("itemListElement")):
            if isinstance(entry, dict):
                urls = _texts(entry.get("item"), "@id")
                names = _texts(entry.get("name") or entry.get("item"))
                if urls and names and (url := self.head.resolve(urls[0])):
                    crumbs.append(Crumb(url, names[0]))
        return crumbs


def labelled(metadata: Metadata, categories: Iterable[Crumb], tags: Iterable[Crumb]) -> Metadata:
    """With each label once, however it is spelt, and with a URL if any of its mentions has one."""
    found: dict[str, Crumb] = {}
    count = 0
    for group in (categories, tags):
        count = len(found)
        for crumb in group:
            url, label = crumb.url, crumb.label
            key = re.sub(r"[\s_/-]+", "", label.casefold())
            if not key or len(label) > MAX_LABEL or (len(found) >= MAX_LABELS and key not in found):
                continue
            if key not in found or (url and not found[key].url):
                found[key] = Crumb(url, label)
    return replace(metadata, categories=tuple(found.values()), tags=len(found) - count)


def _nodes_in(source: str) -> Iterator[Node]:
    """The things that a script describes, but not those that they only mention."""
    for top in _listed(_json_in(source)):
        for node in _listed(top.get("@graph", top)) if isinstance(top, dict) else ():
            if isinstance(node, dict):
                inner = (node.get("mainEntity"), node.get("breadcrumb"))
                yield from (each for each in (node, *inner) if isinstance(each, dict))


def _json_in(source: str) -> object:
    """Templates write JSON-LD by hand, so it may be wrapped, escaped, or no JSON at all."""
    with suppress(ValueError, RecursionError):
        return json.loads(source, strict=False)
    source = source if '"' in source else html.unescape(source)
    with suppress(ValueError, RecursionError):
        return json.loads(UNTIDY.sub(r"\1", source), strict=False)
    pairs = PAIR.findall(source)
    if len({value for key, value in pairs if key == "datePublished"}) != 1:
        return None
    dates = {key: value for key, value in pairs if key != "@type"}
    return {"@type": [value for key, value in pairs if key == "@type"], **dates}


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _texts(value: object, key: str = "name") -> list[str]:
    """JSON-LD gives a value alone, in a list, or as a member of an object."""
    members = (v.get(key, v.get("@value")) if isinstance(v, dict) else v for v in _listed(value))
    return [readable(html.unescape(member)) for member in members if isinstance(member, str)]


def _split(values: Iterable[str]) -> list[str]:
    return [name.strip() for value in values for name in re.split(", ?| > ", value)]
