"""A page once it has been read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from hiersum.minhash import hashes
from hiersum.model.units import Highlights, Sentence
from hiersum.packing import unpack
from hiersum.spill import Spilled

BlockKind = Literal[
    "title", "heading", "paragraph", "item", "list", "quote", "cell", "code", "caption"
]
PageKind = Literal["content", "hub", "listing", "utility"]
DeclaredType = Literal["", "item", "dated", "thread", "list", "utility", "document"]
"""What a page says that it is. An item is a post or a product; a dated page has a byline."""
PROSE_KINDS = frozenset({"paragraph", "item", "list", "quote"})


class Cell(Struct, frozen=True, array_like=True, gc=False):
    """Where a block stands in a table."""

    table: int
    row: int
    column: int
    is_header: bool = False


class Block(Struct, frozen=True, array_like=True, gc=False):
    """A run of text between two block edges."""

    text: str
    kind: BlockKind
    place: int = 0
    """A hash of the elements around it."""
    key: int = 0
    """A hash of its text and place, the same wherever a template repeats it."""
    nest: tuple[int, ...] = ()
    """The lists, tables and quotations around it, outermost first, by number."""
    links: tuple[str, ...] = ()
    linked: bool = False
    """Whether it is little but link text."""
    aside: bool = False
    """Whether the markup calls it a menu, a footer or the like."""
    link_texts: tuple[str, ...] = ()
    """The words of each of `links`."""
    level: int = 0
    """Of a heading, from 1 to 6."""
    anchor: str = ""
    """A fragment that opens the page at this block: a heading's id, or "page=3" in a PDF."""
    marker: str = ""
    """What a list puts before this block: "-", or a number such as "3."."""
    code: str = ""
    """The text of a block of code, with its white space."""
    cell: Cell | None = None
    shared: bool = False
    """Whether other pages have it too. It is read and searched, but makes no topic or summary."""

    @property
    def is_prose(self) -> bool:
        return self.kind in PROSE_KINDS and not self.linked


class Crumb(Struct, frozen=True, array_like=True, gc=False):
    """A section that a page says it lies in. A menu's heading may have no URL."""

    url: str
    label: str


class Metadata(Struct, frozen=True, omit_defaults=True):
    """What a page's authors say about it. Dates are in ISO 8601, and never guessed."""

    description: str | None = None
    published: str | None = None
    modified: str | None = None
    categories: tuple[Crumb, ...] = ()
    """Its categories and then its tags, each with the URL of its listing where that is given."""
    tags: int = 0
    """How many of `categories`, at their end, are tags."""
    title: str = ""
    heading: str = ""
    """Its <title> and its first <h1>, as written."""
    canonical: str | None = None
    translations: tuple[str, ...] = ()


class Traits(Struct, frozen=True, array_like=True, gc=False):
    """What a page holds, as far as that tells its kind. Sizes are in bytes of UTF-8."""

    declared_type: DeclaredType = ""
    prose: int = 0
    """The size of its own sentences, apart from what it says of each page that it lists."""
    rest: int = 0
    """The size of its other own text, apart from headings, captions and links."""
    wording: int = 0
    """A hash of the terms of a short introduction, without those of its title."""
    has_entries: bool = False
    """Whether it gives the pages that it lists a heading or a card each."""
    has_teasers: bool = False
    """Whether it says a sentence about any of them."""
    shows_dates: bool = False
    """Whether most of the pages that it lists have a date beside them."""
    has_price: bool = False
    widgets: tuple[str, ...] = ()
    """Of "picture", "password" and "field", those that it has outside the template."""
    authors: tuple[str, ...] = ()
    """The pages that its bylines link to."""


class Sketch(Struct, frozen=True, array_like=True, gc=False):
    """Small stand-ins for a page, by which it is compared with others."""

    heading_terms: str = ""
    top_terms: str = ""
    """The most frequent terms, which a link to this page stands for."""
    minhash: bytes = b""
    layout: tuple[int, ...] = ()
    """The places that its blocks stand in."""


class Content(Struct, frozen=True):
    """A page's main text, and the evidence for grouping it."""

    url: str
    title: str
    language: str
    packed_blocks: bytes = b""
    """Packed, since a large site's blocks would not fit in memory as objects."""
    encoded_terms: bytes | Spilled = b""
    title_terms: str = ""
    title_language: str = ""
    """A half-translated page may have its title in another language than its text."""
    links: tuple[str, ...] = ()
    """Every target, those of menus and those outside the site too."""
    link_texts: tuple[str, ...] = ()
    """The words of each of `links`."""
    text_links: tuple[str, ...] = ()
    """The targets that the main text links to, and those of its cards."""
    listed: tuple[str, ...] = ()
    """Of those, the ones that it lists, as a table of contents or an archive does."""
    breadcrumbs: tuple[Crumb, ...] = ()
    packed_highlights: bytes | Spilled = b""
    kind: PageKind = "content"
    metadata: Metadata = Metadata()
    media_type: str = "text/html"
    words: int = 0
    traits: Traits = Traits()
    sketch: Sketch = Sketch()

    @property
    def terms(self) -> str:
        """The main text's terms, each with a space after it, and a line for each block.

        The line of a shared block is empty.
        """
        return bytes(self.encoded_terms).decode()

    @property
    def top_terms(self) -> list[str]:
        return self.sketch.top_terms.split()

    @property
    def minhash(self) -> Sequence[int]:
        return hashes(self.sketch.minhash)

    @property
    def is_document(self) -> bool:
        """Whether it is a file or a chapter of one, and so no part of the site's design."""
        return self.traits.declared_type == "document"

    @property
    def highlights(self) -> Highlights:
        packed = bytes(self.packed_highlights)
        return unpack(packed, Highlights) if packed else Highlights()

    @property
    def leads(self) -> tuple[Sentence, ...]:
        return self.highlights.leads

    def first_terms(self, count: int) -> list[str]:
        return self.terms.split(None, count)[:count]

    @property
    def blocks(self) -> list[Block]:
        return unpack(self.packed_blocks, list[Block])

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)

    @property
    def prose(self) -> list[str]:
        return prose(self.blocks)


def prose(blocks: Sequence[Block]) -> list[str]:
    """The page's own paragraphs or, where all its text is in a table, its cells."""
    blocks = [block for block in blocks if not block.shared]
    paragraphs = [block.text for block in blocks if block.is_prose]
    return paragraphs or [b.text for b in blocks if b.kind == "cell" and not b.linked]


def main_language(pages: Iterable[Content]) -> str:
    return Counter(page.language for page in pages).most_common(1)[0][0]


def length(blocks: Iterable[Block]) -> int:
    """How much text there is outside menus of links."""
    return sum(len(block.text) for block in blocks if not block.linked)
