"""All that can be known of a page without looking at its siblings."""

from collections.abc import Sequence

from msgspec import Struct

from hiersum.model.content import Block, Crumb, Metadata
from hiersum.packing import fingerprint
from hiersum.text.language.languages import SAMPLE_CHARACTERS

MIN_MENU_LINKS = 3


class Selectors(Struct, frozen=True):
    """The CSS selectors by which the user chooses and removes parts of pages."""

    content: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()


NO_SELECTORS = Selectors()


class Survey(Struct, frozen=True):
    """The part of a parse that is compared across a site. It unpacks much faster than the whole."""

    url: str
    title: str
    site_name: str
    language: str
    keys: frozenset[int]
    fingerprint: str
    has_boilerplate: bool


class Parse(Survey, frozen=True):
    blocks: list[Block]
    links: tuple[str, ...] = ()
    link_texts: tuple[str, ...] = ()
    """The words of each of `links`."""
    metadata: Metadata = Metadata()
    media_type: str = "text/html"
    breadcrumbs: tuple[Crumb, ...] = ()
    translations: tuple[str, ...] = ()


def parse_of(url: str, title: str, blocks: list[Block], language: str) -> Parse:
    menu_links = sum(len(block.links) for block in blocks if block.aside or block.linked)
    return Parse(
        url=url,
        title=title,
        site_name="",
        keys=frozenset(block.key for block in blocks),
        fingerprint=fingerprint("\n".join([title, *(block.text for block in blocks)]).encode()),
        has_boilerplate=menu_links >= MIN_MENU_LINKS and any(block.aside for block in blocks),
        language=language,
        blocks=blocks,
    )


def sample(blocks: Sequence[Block]) -> str:
    """Text from all over a page, by which to tell its language."""
    texts = [block.text for block in blocks if block.is_prose and not block.aside]
    texts = texts or [block.text for block in blocks]
    return " ".join(texts[:: 1 + sum(map(len, texts)) // SAMPLE_CHARACTERS])
