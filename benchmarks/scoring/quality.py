"""A tree against the hierarchy that the site's authors made, and against the site's text."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean

import lxml.html

from scoring.tree import Topic, file_of, files_under, letters, quotes, walk

Gold = Mapping[str, list[str]]
"""For each file, the titles of the authors' topics that hold it, from the top down."""

MIN_TOPIC_PAGES = 3
GOOD_MATCH = 0.5
CJK = "\u3040-\u30ff\u4e00-\u9fff"
FILLER_STEMS = {"the", "and", "for", "with", "from", "other", "using", "guide", "docum"}


@dataclass(frozen=True)
class Match:
    """One of the authors' topics, and how well the closest topic of the tree fits it."""

    size: int
    f1: float
    names_agree: bool


def f1(root: Topic, gold: Gold) -> float:
    """The mean F1 of the best match for each of the authors' topics, weighted by size."""
    matches = best_matches(root, gold)
    return fmean([match.f1 for match in matches], [match.size for match in matches])


def named(root: Topic, gold: Gold) -> float:
    """The share of good matches whose name has a word in common with the authors' title."""
    agreed = [match.names_agree for match in best_matches(root, gold) if match.f1 >= GOOD_MATCH]
    return fmean(agreed) if agreed else 0.0


def placed(root: Topic, gold: Gold) -> float:
    """The share of the pages that sit in some topic below the root."""
    files = {file for child in root["children"] for file in files_under(child)}
    return len(files & gold.keys()) / len(gold)


def grounded(root: Topic, site: Path) -> float:
    """The share of quotes that stand word for word on the page they cite, one of their topic's."""
    page_text = cache(page_letters)
    found = []
    for topic, _ in walk(root):
        own = set(files_under(topic))
        for quote in quotes(topic):
            file, text = file_of(quote["url"]), letters(quote["text"])
            found.append(file in own and text != "" and text in page_text(site / file))
    return fmean(found)


def best_matches(root: Topic, gold: Gold) -> list[Match]:
    """One for each of the authors' topics, at any level, from 3 pages to half the site."""
    topics = [(gold.keys() & set(files_under(topic)), topic["name"]) for topic, _ in walk(root)]
    matches = []
    for pages, title in authors_topics(gold).items():
        if MIN_TOPIC_PAGES <= len(pages) <= len(gold) / 2:
            scores = [2 * len(pages & own) / (len(pages) + len(own)) for own, _ in topics]
            _, name = topics[scores.index(max(scores))]
            matches.append(Match(len(pages), max(scores), bool(stems(name) & stems(title))))
    return matches


def authors_topics(gold: Gold) -> dict[frozenset[str], str]:
    """Titles by their pages, so that a topic and its only subtopic count once."""
    members = defaultdict(set)
    for page, chain in gold.items():
        for level in range(len(chain)):
            members[tuple(chain[: level + 1])].add(page)
    return {frozenset(pages): chain[-1] for chain, pages in members.items()}


def stems(text: str) -> set[str]:
    """The first five letters of each word, and pairs of characters where there are no spaces."""
    words = re.findall(rf"[^\W\d_{CJK}]{{3,}}", text.casefold())
    pairs = re.findall(rf"(?=([{CJK}]{{2}}))", text)
    return ({word[:5].rstrip("s") for word in words} - FILLER_STEMS) | set(pairs)


def page_letters(path: Path) -> str:
    root = lxml.html.parse(path, lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)).getroot()
    return letters(root.text_content() + " ".join(root.xpath("//@alt")))
