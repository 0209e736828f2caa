"""llms.txt (llmstxt.org): a title, a summary, and a flat list of links for each topic."""

import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from hiersum.errors import HiersumError
from hiersum.export.markdown import escape, link
from hiersum.export.paths import topic_paths
from hiersum.export.publication import Publication
from hiersum.model.reasons import Reason
from hiersum.model.tree import Page, Topic, Unplaced

Section = tuple[str, list[str]]
"""A heading and its items."""

OWN_PAGES = "Overview"
"""The heading of the pages that stand in the root itself, whose name is the title already."""
LEFT_OUT = (Reason.LISTING, Reason.UTILITY, Reason.OMITTED)
HALF_WORDS = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(f"[{HALF_WORDS}]{{1,2}}|[^\\s{HALF_WORDS}]+")
"""In Thai, Lao, Japanese and Chinese, two characters count as a word."""

log = logging.getLogger(__name__)


def render(publication: Publication, words: int | None = None) -> str:
    tree, root = publication.tree, publication.tree.root

    def items(pages: Sequence[Page | Unplaced]) -> list[str]:
        return [_item(page, publication.notes.get(page.url, "")) for page in pages]

    lists: dict[str, list[str]] = defaultdict(list)
    for path, topic in topic_paths(root):
        lines = lists[OWN_PAGES if path == root.name else path]
        if topic.overview.text and topic is not root:
            # The format's parser takes nothing but links under a heading.
            hub = Page(topic.url or topic.label.url, topic.name)
            lines.append(_item(hub, f"Overview of this topic's pages: {topic.overview.text}"))
        lines += items(topic.pages)
    # The format gives this heading to the links that a reader may skip.
    lists["Optional"] += items([page for page in tree.unplaced if page.code not in LEFT_OUT])
    head, sections = head_of(root), [(f"## {escape(name)}", lists[name]) for name in lists]
    if words is not None:
        if words < (least := _count(head)):
            raise HiersumError(f"The title and summary alone take {least} words; raise --words.")
        sections = _within(sections, words - least)
    blocks = ("\n".join([heading, "", *lines]) for heading, lines in sections if lines)
    return "\n\n".join([head, *blocks]) + "\n"


def head_of(root: Topic) -> str:
    return f"# {escape(root.name)}\n\n> {escape(root.gist)}"


def _item(page: Page | Unplaced, note: str) -> str:
    return f"- {link(page.title, page.url)}" + (f": {escape(note)}" if note else "")


def _within(sections: list[Section], budget: int) -> list[Section]:
    """Each section's first item, then each one's second, and so on, while they fit."""
    kept: list[Section] = [(heading, []) for heading, _ in sections]
    for turn in zip_longest(*(lines for _, lines in sections)):
        for (heading, lines), line in zip(kept, turn, strict=True):
            if line and (cost := _count(line if lines else f"{heading} {line}")) <= budget:
                lines.append(line)
                budget -= cost
    listed, links = (sum(len(lines) for _, lines in some) for some in (kept, sections))
    if listed < links:
        log.warning("The word budget has room for %s of %s links.", f"{listed:,}", f"{links:,}")
    return kept


def _count(text: str) -> int:
    return len(WORD.findall(text))
