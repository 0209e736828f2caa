"""The pages that speak for a topic: its hub, and for the root also the "about" page."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from hiersum.language.cues import cue_pattern
from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.units import Sentence
from hiersum.urls import stem

MAX_TEASED = 60
"""So many of a hub's links are searched for its sentences. A longer list quotes nothing."""


def hub_shares(group: Group, pages: Mapping[str, Content]) -> dict[str, float]:
    """The pages that head a group and its parts, with the share of it that each heads."""
    size = group.size
    heads = ((_hub_of(part, pages), part) for part in (group, *group.children))
    return {url: part.size / size for url, part in heads if url}


def speaking_pages(group: Group, name: str, pages: Mapping[str, Content], root: Group) -> list[str]:
    """Its hub, and the page that bears its name or, for the root, that tells about the site."""
    hub = _hub_of(group, pages)
    about = next((u for u in group.own if pages[u].title.casefold() == name.casefold()), None)
    if group is root:
        urls = group.urls
        # Where the home page has no text, any other page has the menu.
        linked = _about_pages(pages[hub or urls[0]], group.heading)
        about = next(filter(set(urls).__contains__, linked), None)
    return list(filter(None, dict.fromkeys((hub, about))))


def is_teaser(sentence: Sentence, pages: Mapping[str, Content]) -> bool:
    """Whether a hub has it from a page that it links to, as a blog's home page has."""
    said, hub = " ".join(sentence.terms), pages[sentence.url]
    if sentence.role == "text" and hub.traits.has_entries and not hub.traits.prose:
        return sentence.stands_alone
    linked = (pages.get(url) for url in hub.text_links[:MAX_TEASED] if url != hub.url)
    return any(page and page.kind == "content" and said in page.terms for page in linked)


def _hub_of(group: Group, pages: Mapping[str, Content]) -> str | None:
    """A pinned page is an anchor too, and heads nothing."""
    return next(
        (url for url in group.anchors if url == group.url or pages[url].kind == "hub"), None
    )


def _about_pages(page: Content, site_name: str) -> Iterator[str]:
    """The pages that a page's links call "About", by their words or their addresses."""
    for url, text in zip(page.links, page.link_texts, strict=False):
        slug = unquote(stem(url)).rpartition("/")[2]
        names = (text, slug.partition(".")[0])
        if any(is_about(name.lower().replace(site_name.lower(), "site")) for name in names):
            yield url


def is_about(name: str) -> bool:
    words = re.sub(r"[\W_]+", " ", name.lower()).strip()
    return bool(cue_pattern("quotes.about_pages").fullmatch(words))
