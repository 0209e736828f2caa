"""What one page's markup says about which of its parts are not its own text."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from msgspec.structs import replace

from hiersum.model.content import Block, length

Role = Literal["main", "aside", "breadcrumbs"]
ASIDE_TAGS = frozenset({"nav", "footer", "menu", "dialog", "noscript"})
ASIDE_ROLES = frozenset(
    {"navigation", "banner", "contentinfo", "search", "complementary", "dialog"}
)
ASIDE_WORDS = (
    r"nav(?:igation|bar|header|footer)?|\w*[^\Wu]nav|\w*menu|\w*footer|\w*sidebar|masthead"
    r"|cookies?|consent|comments|pagination|pager|share|sharing|social|advert\w*|newsletter"
)
ASIDE_CLASS = re.compile(rf"(?<![a-z])(?:{ASIDE_WORDS})(?![a-z])", re.IGNORECASE)
ASIDE_ID = re.compile(ASIDE_WORDS, re.IGNORECASE)


class Region(NamedTuple):
    role: Role
    start: int
    end: int


def role_of(tag: str, attributes: Mapping[str, str]) -> Role | None:
    get = attributes.get
    # Other elements' ids are often made from a heading, such as "Comments".
    own_id = get("id", "") if tag in ("div", "ul", "ol", "table") else ""
    return named_role(tag, get("role", ""), get("class", ""), own_id, get("aria-label", ""))


@lru_cache(maxsize=4096)
def named_role(tag: str, role: str, classes: str, own_id: str, label: str = "") -> Role | None:
    if "main" in (tag, role):
        return "main"
    if tag == "body":
        return None
    if "breadcrumb" in f"{classes} {own_id} {label}".lower():
        return "breadcrumbs"
    named = ASIDE_CLASS.search(classes) or ASIDE_ID.fullmatch(own_id)
    return "aside" if named or tag in ASIDE_TAGS or role in ASIDE_ROLES else None


def mark_asides(blocks: Sequence[Block], regions: Sequence[Region]) -> list[Block]:
    """Mark the blocks in menus and the like, and those outside the main region.

    A wrapper may be called "with-sidebar", so a region with most of the text is never aside.
    """
    lengths = [0, *accumulate(0 if block.linked else len(block.text) for block in blocks)]
    mains = [region for region in regions if region.role == "main"]
    main = max(mains, key=lambda region: lengths[region.end] - lengths[region.start], default=None)
    spans = [
        (start, end)
        for role, start, end in regions
        if role != "main"
        and lengths[end] - lengths[start] <= lengths[-1] / 2
        and not (main and start <= main.start and main.end <= end)
    ]
    if main and is_substantial(blocks[main.start : main.end], blocks):
        spans += [(0, main.start), (main.end, len(blocks))]
    edges = [0] * (len(blocks) + 1)
    for start, end in spans:
        edges[start] += 1
        edges[end] -= 1
    return [
        replace(block, aside=True) if depth else block
        for block, depth in zip(blocks, accumulate(edges), strict=False)
    ]


def is_substantial(part: Sequence[Block], whole: Sequence[Block]) -> bool:
    """Whether it has a tenth of the prose or, as a page of links may have none, half the text."""

    def size(blocks: Sequence[Block]) -> int:
        return sum(len(block.text) for block in blocks)

    return bool(part) and (length(part) >= length(whole) / 10 or size(part) >= size(whole) / 2)
