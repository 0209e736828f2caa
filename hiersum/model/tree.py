"""The tree of topics, field for field as tree.json holds it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import nlargest
from html import escape
from typing import Any, Literal

import msgspec

from hiersum.model.crawl import CrawlStats
from hiersum.model.reasons import Reason
from hiersum.model.wording import counted, href
from hiersum.plain import plain

Author = Literal["hiersum", "user", "model"]
NEWEST = 5
"""The latest pages that a dated topic lists."""


class Exported:
    def to_dict(self) -> dict[str, Any]:
        """This object as the dicts, lists and scalars of its JSON."""
        return msgspec.json.decode(msgspec.json.encode(self), type=dict[str, Any])


@dataclass(frozen=True)
class Quote:
    """One unbroken piece of a page, word for word."""

    text: str
    url: str
    anchor: str | msgspec.UnsetType = field(default=msgspec.UNSET, kw_only=True)
    """Only in a PDF: the fragment that opens it where the quotation stands, as in "page=12"."""
    description: bool | msgspec.UnsetType = field(default=msgspec.UNSET, kw_only=True)
    """Only if it stands in the page's <meta> description, where a reader does not see it."""
    example: bool | msgspec.UnsetType = field(default=msgspec.UNSET, kw_only=True)
    """Only on a label that speaks for its own page, and not for the topic."""

    @property
    def link(self) -> str:
        return f"{self.url.partition('#')[0]}#{self.anchor}" if self.anchor else self.url


@dataclass(frozen=True)
class Page:
    url: str
    title: str
    published: str | None = None
    modified: str | None = None

    @property
    def date(self) -> str:
        """The day on which it was published, or else last changed, if it tells either."""
        return (self.published or self.modified or "")[:10]


@dataclass(frozen=True)
class Unplaced:
    url: str
    title: str
    reason: str
    code: str = ""

    @classmethod
    def of(cls, url: str, title: str, reason: Reason, detail: str | None = None) -> Unplaced:
        return cls(url, title, detail or reason.words, reason.value)


@dataclass(frozen=True)
class Outline:
    """A node of a hierarchy of text units, labelled with its centroid unit."""

    text: str
    url: str
    size: int
    similarity: float
    children: tuple[Outline, ...] = ()


@dataclass(frozen=True)
class Merge:
    """A node of a whole hierarchy of text units. A leaf is a unit with its copies."""

    id: int
    parent: int | None
    text: str
    url: str
    size: int
    similarity: float


@dataclass(frozen=True)
class Subject:
    """Something that a topic is about, and the pages that it is true of."""

    text: str
    urls: tuple[str, ...]


@dataclass(frozen=True)
class Overview:
    """What a topic holds as a whole. It is composed, never quoted."""

    text: str = ""
    subjects: tuple[Subject, ...] = ()
    first: str | None = None
    last: str | None = None
    """The dates of its oldest and its newest page."""
    written_by: Author = "hiersum"
    sources: tuple[str, ...] = ()
    """The pages that a model wrote `text` from."""


@dataclass(frozen=True)
class Topic(Exported):
    id: str
    name: str
    label: Quote
    summary: tuple[Quote, ...]
    keywords: tuple[str, ...]
    size: int
    pages: tuple[Page, ...]
    children: tuple[Topic, ...]
    outline: Outline | None
    url: str | None = None
    """The hub or listing that heads it."""
    named_by: Author = "hiersum"
    overview: Overview = Overview()

    def walk(self) -> Iterator[Topic]:
        """This topic and all below it, parents first."""
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def quotations(self) -> list[Quote]:
        """Its label, and the rest of its summary."""
        return [self.label, *(quote for quote in self.summary if quote.text != self.label.text)]

    @property
    def gist(self) -> str:
        """One line for under its name: its overview, and its label if that speaks for it."""
        overview, label = self.overview.text, self.label
        if not label.example:
            return f"{overview} — {label.text}" if overview else label.text
        return overview or f"For example: {titles_in(self).get(label.url) or label.text}"

    def __repr__(self) -> str:
        return f"<Topic {self.id} {self.name!r}: {counted(self.size, 'page')}>"

    def _repr_html_(self) -> str:
        return _notebook_outline(self, "open")


@dataclass(frozen=True)
class Run:
    """How a tree came about. Times are ISO 8601, in UTC."""

    id: int
    started: str
    finished: str
    sources: tuple[str, ...]
    method: str
    linkage: str
    units: str
    language: str
    crawl: CrawlStats
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tree(Exported):
    format: int = field(default=1, kw_only=True)
    run: Run
    root: Topic
    unplaced: tuple[Unplaced, ...]

    def __repr__(self) -> str:
        pages, topics = self.root.size, sum(1 for _ in self.root.walk())
        return f"<Tree {self.root.name!r}: {counted(pages, 'page')}, {counted(topics, 'topic')}>"

    def _repr_html_(self) -> str:
        return self.root._repr_html_()


def urls_in(topic: Topic) -> set[str]:
    return {page.url for below in topic.walk() for page in below.pages}


def titles_in(topic: Topic) -> dict[str, str]:
    return {page.url: page.title for below in topic.walk() for page in below.pages}


def newest_in(topic: Topic) -> list[Page]:
    """The latest pages in and below a topic, if most of them are dated."""
    dated = [page for below in topic.walk() for page in below.pages if page.date]
    return nlargest(NEWEST, dated, key=lambda p: p.date) if len(dated) > topic.size / 2 else []


def _notebook_outline(topic: Topic, state: str = "") -> str:
    """Nested <details>, which fold with no script and so work in an untrusted notebook too."""
    pages = "".join(f"<li>{_notebook_link(page)}</li>" for page in topic.pages)
    # Jupyter would typeset the text between two dollar signs, but for these classes.
    return (
        f'<details class="tex2jax_ignore mathjax_ignore" {state}>'
        f"<summary><b>{escape(plain(topic.name))}</b> "
        f"<small>{escape(topic.id)}, {counted(topic.size, 'page')}</small></summary>"
        f'<div style="margin-left: 1.5em"><p>{escape(plain(topic.gist))}</p>'
        f"{''.join(map(_notebook_outline, topic.children))}<ul>{pages}</ul></div></details>"
    )


def _notebook_link(page: Page) -> str:
    title, url = escape(plain(page.title or page.url)), href(page.url)
    return f'<a href="{escape(url)}">{title}</a>' if url else title
