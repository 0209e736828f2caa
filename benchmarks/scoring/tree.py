"""Reading the topics of a tree.json."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote, urlsplit

Topic = Mapping[str, Any]


def file_of(url: str) -> str:
    """The file behind a URL, in a folder served at the root of its host."""
    path = unquote(urlsplit(url).path)
    return (f"{path}index.html" if path.endswith("/") else path).lstrip("/")


def walk(topic: Topic, depth: int = 0) -> Iterator[tuple[Topic, int]]:
    yield topic, depth
    for child in topic["children"]:
        yield from walk(child, depth + 1)


def files_under(topic: Topic) -> list[str]:
    return [file_of(page["url"]) for below, _ in walk(topic) for page in below["pages"]]


def quotes(topic: Topic) -> list[Mapping[str, str]]:
    return [topic["label"], *topic["summary"]]


def letters(text: str) -> str:
    """Parsers differ in where they put spaces and punctuation, so texts are compared without."""
    return re.sub(r"[\W_]+", "", text)
