"""CommonMark: a heading for each topic, with its overview, summary, keywords and pages."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote as percent_encoded

from hiersum.export.publication import Publication
from hiersum.model.tree import Page, Quote, Topic, titles_in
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
    blocks = list(_section(tree.root, 1, titles_in(tree.root)))
    if tree.unplaced:
        items = (f"- {link(page.title, page.url)}: {escape(page.reason)}" for page in tree.unplaced)
        blocks += ["## Unplaced pages", "\n".join(items)]
    return "\n\n".join(blocks) + "\n"


def _section(topic: Topic, level: int, titles: Mapping[str, str]) -> Iterator[str]:
    yield f"{'#' * min(level, DEEPEST_HEADING)} {escape(topic.name)}"
    if overview := escape(topic.overview.text):
        used = ", ".join(link(titles.get(url, ""), url) for url in topic.overview.sources)
        yield f"{overview} (written by a model from {used})" if used else overview
    if topic.label.example:
        yield "Examples:"
    yield "\n>\n".join(f"> {escape(q.text)} ({_source(q, titles)})" for q in topic.quotations)
    if topic.keywords:
        yield f"Keywords: {escape(', '.join(topic.keywords))}"
    if topic.pages:
        yield "\n".join(map(_item, topic.pages))
    for child in topic.children:
        yield from _section(child, level + 1, titles)


def _item(page: Page) -> str:
    return f"- {link(page.title, page.url)}" + (f" ({page.date})" if page.date else "")


def _source(quote: Quote, titles: Mapping[str, str]) -> str:
    """A link that opens at the quotation, by a text fragment where it has no anchor."""
    title = titles.get(quote.url) or "source"
    if quote.description:
        return f"the description of {link(title, quote.url)}"
    if quote.anchor or "#" in quote.url:
        return link(title, quote.link)
    return link(title, f"{quote.url}#:~:text={percent_encoded(quote.text, '').replace('-', '%2D')}")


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
