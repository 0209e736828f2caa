"""What is compared, and the result, field for field as its JSON has it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from hiersum.model.tree import Topic
from hiersum.urls import is_web, origin


@dataclass(frozen=True)
class Page:
    url: str
    title: str
    texts: Sequence[str] = ()
    """Of the blocks of its main text."""
    language: str = "en"
    is_listing: bool = False


@dataclass(frozen=True)
class Site:
    pages: Sequence[Page]
    root: Topic
    topic_paths: Mapping[str, str]
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Its redirects and copies, each with the page that it stands for."""
    served: Sequence[str] = ()
    """Other URLs that it answers itself, such as copies and pages that were left out."""
    folder: str = ""
    """The URL of the folder that holds it, if it was read from files."""

    def path(self, url: str) -> str:
        """All that follows the host, or the folder."""
        return "/" + url.removeprefix(origin(url) if is_web(url) else f"{self.folder}/")

    def address(self, url: str) -> str:
        """The same for /a, /a/ and /a/index.html, which servers take for one page."""
        return unquote(re.sub(r"/(index\.html?)?(?=[?#]|$)", "", self.path(url), count=1))


@dataclass(frozen=True)
class Pair:
    old: str
    new: Sequence[str]
    """Its successors, the target of a redirect first. A page that was split has several."""
    sure: bool
    candidates: Sequence[str]
    """Other pages that may be its successor, where that is not sure."""
    lost: Sequence[str]


@dataclass(frozen=True)
class TopicName:
    id: str
    path: str


@dataclass(frozen=True)
class Topics:
    only_old: Sequence[TopicName]
    only_new: Sequence[TopicName]


@dataclass(frozen=True)
class Comparison:
    format: int = field(default=1, kw_only=True)
    pages: Sequence[Pair]
    added: Sequence[str]
    topics: Topics
