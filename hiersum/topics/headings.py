"""The authors' word for a part of their site."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice
from urllib.parse import unquote

from hiersum.language.cues import cues
from hiersum.model.content import Content
from hiersum.topics.graph import LinkGraph
from hiersum.urls import series

DATE = re.compile(r"(?:/|[?&]m=)(?:19|20)\d\d(?:[/_-]?[01]?\d(?:[/-]?[0-3]?\d)?)?(?:_archive)?$")
SCHEME = re.compile(r"(produ\w+ )?([ck]ategor(y|ie[ns]?|ias?)|tags?)( prod\w+)?|page")
"""A folder of categories, such as "product-category", or of further pages, as `folded` has it."""
ARCHIVE = re.compile(
    r" (?:Archives?|[Aa]rchiv(?:os?|[ei])?|[Aa]rquivos?)$|^(?:Arquivos?|Archivos) (?!d)"
)
"""What a theme adds to the title of a category's listing."""
COUNT = re.compile(r"^#|\s*(?:\(\d+\)|[›»>→])$")
LINKS_READ = 20
"""The links to a listing whose words are read. Fewer, and "More" may outvote the menu."""
MAX_LINKS = 2000
"""A page with more links is an index, which is not searched again for each page that it lists."""


def folded(name: str) -> str:
    """One spelling for a name and its slug: no capitals, accents or punctuation."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name.casefold()))
    return " ".join(re.split(r"[\s_/&,.:：'’()|–—-]+", unicodedata.normalize("NFC", bare))).strip()


def is_subject(name: str) -> bool:
    return any(map(str.isalpha, name)) and folded(name) not in _catch_alls()


@cache
def _catch_alls() -> frozenset[str]:
    return frozenset(map(folded, cues("names.catch_alls")))


def is_date(key: str) -> bool:
    """Whether a URL's stem is that of a year, a month or a day."""
    return bool(DATE.search(key))


def folder_name(key: str) -> str:
    words = re.sub(r"[-_\s]+", " ", unquote(key.rpartition("/")[2])).strip()
    # With a dot, it is the name of a host or a package.
    return words if "." in words or key.count("/") <= 2 else words[:1].upper() + words[1:]


def is_archive_url(url: str) -> bool:
    """Whether a list's address says that it has no subject, whatever its title."""
    key = series(url)
    return is_date(key) or folded(folder_name(key)) in _catch_alls()


def is_scheme(key: str) -> bool:
    return bool(SCHEME.fullmatch(folded(folder_name(key))))


def heading_of(head: Content, graph: LinkGraph, label: str = "") -> str:
    """What a breadcrumb's `label` or the menu calls a page, where its title or URL bears that out.

    A title is apt to be "Category: Soups", "Soups Archives" or "Soups at the Old Mill".
    """
    if head.kind != "listing":
        return _borne_out([label, graph.menu.get(head.url, "")], head) or head.title
    sources = islice(graph.predecessors(head.url), LINKS_READ)
    names = (name for name, _ in Counter(link_texts(head.url, sources, graph)).most_common())
    title = ARCHIVE.sub("", re.split("[:：]", head.title)[-1].strip())
    return label or _borne_out(names, head) or title


def link_texts(url: str, sources: Iterable[str], graph: LinkGraph) -> list[str]:
    pages = (p for p in map(graph.page, sources) if len(p.links) <= MAX_LINKS and url in p.links)
    texts = (text for page in pages for text in page.link_texts[page.links.index(url) :][:1])
    return [COUNT.sub("", text).strip() for text in texts]


def _borne_out(names: Iterable[str], head: Content) -> str:
    spelt = f" {folded(head.title)} {folded(folder_name(series(head.url)))} "
    return next((name for name in names if is_subject(name) and f" {folded(name)} " in spelt), "")
