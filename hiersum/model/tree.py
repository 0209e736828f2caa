"""The tree of topics, field for field as tree.json holds it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from hiersum.model.crawl import Account


class Exported:
    def to_dict(self) -> dict[str, Any]:
        """This object as the dicts, lists and scalars of its JSON."""
        return msgspec.json.decode(msgspec.json.encode(self), type=dict[str, Any])


@dataclass(frozen=True)
class Quote:
    """One unbroken piece of a page, word for word."""

    text: str
    url: str


@dataclass(frozen=True)
class Page:
    url: str
    title: str


@dataclass(frozen=True)
class Unplaced:
    url: str
    title: str
    reason: str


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

    def walk(self) -> Iterator[Topic]:
        """This topic and all below it, parents first."""
        yield self
        for child in self.children:
            yield from child.walk()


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
    crawl: Account
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tree(Exported):
    format: int = field(default=1, kw_only=True)
    run: Run
    root: Topic
    unplaced: tuple[Unplaced, ...]
