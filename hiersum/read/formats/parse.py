"""All that can be known of a page without looking at its siblings."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from hiersum.language.languages import SAMPLE_CHARACTERS
from hiersum.model.content import Block, Crumb, DeclaredType, Metadata
from hiersum.read.formats.roles import Hint, Role
from hiersum.urls import loose_name

MAX_TITLE_HEADINGS = 30
"""Headings among which the title is sought. Fewer, and those of a large menu hide it."""
MIN_MENU_LINKS = 3
"""Links that show a page to have menus. Fewer, and a plain page goes to the article finder."""


class Selectors(Struct, frozen=True):
    """The CSS selectors by which the user chooses and removes parts of pages."""

    content: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()


NO_SELECTORS = Selectors()


class Region(Struct, frozen=True, array_like=True, gc=False):
    """An element, as the run of blocks that it holds."""

    start: int
    end: int
    role: Role = ""
    has_control: bool = False
    has_field: bool = False
    """Whether one can type in it."""


class Note(Struct, frozen=True, array_like=True, gc=False):
    """A tag, a date, a picture or the like. Where it stands decides whether it is the page's."""

    kind: Hint | Literal["picture", "password", "field"]
    block: int
    text: str = ""
    url: str = ""
    key: int = 0


class Survey(Struct, frozen=True):
    """The part of a parse that is compared across a site. It unpacks much faster than the whole."""

    url: str
    title: str
    site_name: str
    language: str
    keys: frozenset[int]
    has_boilerplate: bool
    headings: tuple[str, ...] = ()
    """Those that its title holds."""
    subheadings: tuple[int, ...] = ()
    """The keys of those below the top level that are no links. One may name another page."""
    matched: tuple[str, ...] = ()
    """The user's selectors that match a part of it."""


class Parse(Survey, frozen=True, kw_only=True):
    blocks: list[Block]
    regions: Sequence[Region] = ()
    """In the order of their ends, so each comes after those within it."""
    notes: Sequence[Note] = ()
    links: tuple[str, ...] = ()
    link_texts: tuple[str, ...] = ()
    """The words of each of `links`."""
    metadata: Metadata = Metadata()
    media_type: str = "text/html"
    breadcrumbs: tuple[Crumb, ...] = ()
    declared_type: DeclaredType = "document"
    is_chosen: bool = False
    """Whether its blocks are those that the user chose with --content."""


def parse_of(
    url: str, title: str, blocks: list[Block], language: str, regions: Sequence[Region] = ()
) -> Parse:
    menu_links = sum([len(b.links) or b.linked for b in blocks if b.aside or b.linked])
    has_menus = any(b.aside for b in blocks) or any(r.role == "boilerplate" for r in regions)
    folded = title.casefold()
    headings = [block.text for block in blocks if block.kind == "heading"][:MAX_TITLE_HEADINGS]
    return Parse(
        url=url,
        title=title,
        site_name="",
        language=language,
        keys=frozenset([block.key for block in blocks]),
        has_boilerplate=menu_links >= MIN_MENU_LINKS and has_menus,
        headings=tuple(text for text in headings if text.casefold() in folded),
        subheadings=tuple([b.key for b in blocks if b.level > 1 and not (b.linked or b.aside)]),
        blocks=blocks,
        regions=regions,
    )


def sample(blocks: Sequence[Block]) -> str:
    """Text from all over a page, by which to tell its language."""
    texts = [block.text for block in blocks if block.is_prose and not block.aside]
    texts = texts or [block.text for block in blocks]
    return " ".join(texts[:: 1 + sum(map(len, texts)) // SAMPLE_CHARACTERS])


def is_same_page(one: str, other: str) -> bool:
    return one == other or _page_name(one) == _page_name(other)


_page_name = lru_cache(maxsize=1 << 12)(loose_name)
