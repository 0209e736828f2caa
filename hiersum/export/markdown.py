"""CommonMark: a heading for each topic, with its summary, keywords and pages."""

import re
from collections.abc import Iterator

from hiersum.export.publication import Publication
from hiersum.model.tree import Topic
from hiersum.model.wording import href
from hiersum.plain import plain

DEEPEST_HEADING = 6
ENTITY = re.compile(r"&(?=#?\w+;)")
MARKUP = re.compile(
    r"""[\\`*\[\]<#|~$]                 # with GitHub's tables, strikethrough and formulas
    | (?<![^\W_])_ | _(?![^\W_])        # an underscore inside a word means nothing
    | ^[-+>]                            # what would open a list or a quotation
    """,
    re.VERBOSE,
)
LIST_NUMBER = re.compile(r"^\d+(?=[.)]( |$))")


def render(publication: Publication) -> str:
    tree = publication.tree
    blocks = list(_section(tree.root, 1))
    if tree.unplaced:
        items = (f"- {link(page.title, page.url)}: {escape(page.reason)}" for page in tree.unplaced)
        blocks += ["## Unplaced pages", "\n".join(items)]
    return "\n\n".join(blocks) + "\n"


def _section(topic: Topic, level: int) -> Iterator[str]:
    yield f"{'#' * min(level, DEEPEST_HEADING)} {escape(topic.name)}"
    quotes = (f"> {escape(quote.text)} ({link('source', quote.url)})" for quote in topic.summary)
    yield "\n>\n".join(quotes)
    if topic.keywords:
        yield f"Keywords: {escape(', '.join(topic.keywords))}"
    if topic.pages:
        yield "\n".join(f"- {link(page.title, page.url)}" for page in topic.pages)
    for child in topic.children:
        yield from _section(child, level + 1)


def link(title: str, url: str) -> str:
    text, target = escape(title) or escape(url), href(url)
    if target is None:
        return text
    # The parser of llms.txt ends a link's parts at the first bracket, escaped or not.
    text = text.replace("\\]", "&#93;")
    target = ENTITY.sub("&amp;", target).replace("(", "%28").replace(")", "%29")
    return f"[{text}]({target})"


def escape(text: str) -> str:
    """One line that reads as this text wherever it stands."""
    line = MARKUP.sub(r"\\\g<0>", ENTITY.sub("&amp;", plain(text)))
    return LIST_NUMBER.sub(r"\g<0>\\", line)
