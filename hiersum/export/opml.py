"""OPML 2.0 (opml.org/spec2.opml), for outliners and mind maps."""

from collections.abc import Iterable
from datetime import datetime
from email.utils import format_datetime
from xml.etree.ElementTree import Element

from hiersum.export.publication import Publication
from hiersum.export.xml import add, document
from hiersum.model.tree import Page, Topic, Unplaced
from hiersum.model.wording import href


def render(publication: Publication) -> str:
    tree = publication.tree
    opml = Element("opml", version="2.0")
    head, body = add(opml, "head"), add(opml, "body")
    add(head, "title", tree.root.name)
    add(head, "dateCreated", format_datetime(datetime.fromisoformat(tree.run.finished), True))
    _add_topic(body, tree.root)
    if tree.unplaced:
        _add_pages(add(body, "outline", text="Unplaced pages"), tree.unplaced)
    return document(opml)


def _add_topic(parent: Element, topic: Topic) -> None:
    note = " ".join(
        filter(None, (topic.overview.text, *(quote.text for quote in topic.quotations)))
    )
    outline = add(parent, "outline", text=topic.name, _note=note)
    _add_pages(outline, topic.pages)
    for child in topic.children:
        _add_topic(outline, child)


def _add_pages(parent: Element, pages: Iterable[Page | Unplaced]) -> None:
    for page in pages:
        link = {"type": "link", "url": url} if (url := href(page.url)) else {}
        add(parent, "outline", text=page.title or page.url, **link)
