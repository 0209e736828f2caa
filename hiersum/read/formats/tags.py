"""What each of HTML's tags does to the blocks of a page."""

from hiersum.model.content import BlockKind

LEVELS = {f"h{level}": level for level in range(1, 7)}
KINDS: dict[str, BlockKind] = {
    **dict.fromkeys((*LEVELS, "summary"), "heading"),
    **dict.fromkeys(("ul", "ol", "dl"), "list"),
    **dict.fromkeys(("li", "dt", "dd"), "item"),
    **dict.fromkeys(("td", "th"), "cell"),
    **dict.fromkeys(("caption", "figcaption", "legend", "noframes"), "caption"),
    "blockquote": "quote",
    "pre": "code",
}
NESTING = frozenset({"ul", "ol", "dl", "table", "blockquote"})
"""Those whose blocks also make one text unit together."""
STRUCTURING = NESTING.union(
    LEVELS, ("summary", "li", "thead", "tbody", "tr", "td", "th", "body", "pre")
)
"""Those that have a place in the page's headings, lists, tables or code."""
EDGES = frozenset(
    "address article aside body center details dialog div fieldset figure footer form header"  # noqa: SIM905
    " hgroup hr main menu nav p search section table tbody thead tr".split()
) | frozenset(KINDS)
"""Those that end a block where they begin, and where they end."""
UNREAD = frozenset(
    "annotation annotation-xml datalist iframe noembed rp rt script select style svg template"  # noqa: SIM905
    " textarea title".split()
)
"""Those whose text is not shown as text."""
HEEDED = UNREAD | frozenset(
    "audio base br button canvas del html img input link mat-icon math md-icon meta noscript"  # noqa: SIM905
    " object s small strike sub sup time video".split()
)
"""The inline elements that mean something even without attributes."""
