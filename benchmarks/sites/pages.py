"""The pages of a manual, and the links between them."""

import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

import lxml.html
from lxml.html import HtmlElement

Pages = Mapping[str, HtmlElement]
"""By their path within the site."""

SECTION_NUMBER = re.compile(
    r"^\s*(?:(?:Chapter|Section|Part|Appendix)\s[\dA-Z.]+|第\s\d+\s章|(?:[A-Z]\.)?\d[\d.]*)\s"
)
GENERATED = re.compile(r"(^|/)(_\w+/|genindex|search\.html|py-modindex|bookindex)")


def read_pages(root: Path) -> dict[str, HtmlElement]:
    """All but indexes, search forms and source listings, which belong to no topic."""
    parser = lxml.html.HTMLParser(encoding="utf-8")
    names = sorted(path.relative_to(root).as_posix() for path in root.rglob("*.html"))
    return {
        name: lxml.html.parse(root / name, parser).getroot()
        for name in names
        if not GENERATED.search(name) and (root / name).is_file()
    }


def target(page: str, href: str) -> str | None:
    """The site-relative file that `href` on `page` names, or None if it leaves the site."""
    url = urlsplit(href)
    if url.scheme or url.netloc or not url.path:
        return None
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(url.path)))


def title(root: HtmlElement) -> str:
    """The page's title, without its section number and the site's name."""
    words = " ".join(root.findtext(".//title", "").split())
    return SECTION_NUMBER.sub("", re.sub(r" — [^—]*$| \([^()]*\(version.*", "", words))


def reachable(pages: Pages) -> set[str]:
    """The pages that links lead to from index.html."""
    found, waiting = set(), ["index.html"]
    while waiting:
        if (page := waiting.pop()) in pages and page not in found:
            found.add(page)
            waiting += filter(None, {target(page, href) for href in pages[page].xpath("//a/@href")})
    return found
