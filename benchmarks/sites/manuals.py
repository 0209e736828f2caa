"""Four real manuals, each with the hierarchy that its authors gave it.

Under its name in the cache, each has two copies that start at index.html, `published/` and
`blind/`, and their hierarchies in `published.gold.json` and `blind.gold.json`.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sites.blind import blind_content, blind_name, blind_page, index_page
from sites.hierarchy import by_folder, by_up_link
from sites.packages import CACHE, unpacked
from sites.pages import Pages, reachable, read_pages

Copy = Literal["blind", "published"]


@dataclass(frozen=True)
class Manual:
    package: str
    root: str
    topics: Callable[[Pages], dict[str, list[str]]]
    content: str
    """XPath of the element that holds a page's own content."""
    navigation: str
    """XPath, from that element, of what a blind copy drops."""


def with_class(*names: str) -> str:
    tests = (f"contains(concat(' ', @class, ' '), ' {name} ')" for name in names)
    return f".//*[{' or '.join(tests)}]"


DOCBOOK_NAVIGATION = with_class("navheader", "navfooter", "toc")
SPHINX_NAVIGATION = with_class("toctree-wrapper", "headerlink")
MANUALS = {
    "postgres": Manual(
        "postgresql-doc-15",
        "usr/share/doc/postgresql-doc-15/html",
        by_up_link("//a[@accesskey='u']/@href"),
        "//body",
        DOCBOOK_NAVIGATION,
    ),
    "python": Manual(
        "python3.11-doc",
        "usr/share/doc/python3.11/html",
        by_up_link("//a[@accesskey='U']/@href"),
        "//div[@role='main']",
        SPHINX_NAVIGATION,
    ),
    "linux": Manual(
        "linux-doc-6.1",
        "usr/share/doc/linux-doc-6.1/html",
        by_folder,
        "//div[@role='main']",
        SPHINX_NAVIGATION,
    ),
    "handbook-ja": Manual(
        "debian-handbook",
        "usr/share/doc/debian-handbook/html/ja-JP",
        by_up_link("//link[@rel='up']/@href"),
        "//body",
        with_class("docnav", "toc") + " | .//*[@id='banner' or @id='title']",
    ),
}


def site_of(name: str, copy: Copy) -> Path:
    return prepared(name) / copy


def gold_of(name: str, copy: Copy) -> dict[str, list[str]]:
    """For each file that is scored, the titles of its topics, from the top down."""
    return dict(json.loads((prepared(name) / f"{copy}.gold.json").read_bytes()))


def prepared(name: str) -> Path:
    folder = CACHE / name
    if not (folder / "blind.gold.json").exists():  # The last file to be written.
        write_copies(MANUALS[name], folder)
    return folder


def write_copies(manual: Manual, folder: Path) -> None:
    root = unpacked(manual.package) / manual.root
    pages = read_pages(root)
    # Both read the navigation, which the next step strips.
    topics, linked = manual.topics(pages), reachable(pages)
    kept = {
        page: content
        for page, tree in pages.items()
        if topics[page]
        and (content := blind_content(tree, manual.content, manual.navigation)) is not None
    }

    (folder / "blind").mkdir(parents=True, exist_ok=True)
    for page, content in kept.items():
        (folder / "blind" / blind_name(page)).write_bytes(blind_page(page, content, kept))
    (folder / "blind/index.html").write_bytes(index_page(map(blind_name, kept)))
    (folder / "published").unlink(missing_ok=True)
    (folder / "published").symlink_to(root)

    published = {page: topics[page] for page in kept if page in linked}
    blind = {blind_name(page): topics[page] for page in kept}
    (folder / "published.gold.json").write_text(json.dumps(published))
    (folder / "blind.gold.json").write_text(json.dumps(blind))
