"""Cards: the stretches of a page that only present another page of its site."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from posixpath import splitext

from hiersum.changes.marks import is_sentence
from hiersum.changes.passages import Passage
from hiersum.urls import host_of

PAGE_ENDINGS = frozenset({"", ".html", ".htm", ".xhtml", ".php", ".asp", ".aspx", ".jsp", ".md"})
MAX_REACH = 4
"""How many passages a link that is no heading can present. More takes in the page's own text."""
MAX_KICKER = 80
"""A longer line above a card's title is not a part of the card. Higher, and it takes in the
page's own text; lower, and a card's byline is an edit."""


@lru_cache(maxsize=1 << 14)  # Menus repeat their links on every page.
def _host_of_page(url: str) -> str | None:
    """None for a file."""
    ending = splitext(url.partition("?")[0])[1].lower()
    return None if ending not in PAGE_ENDINGS and ending[1:2].isalpha() else host_of(url)


def target_of(passage: Passage, page: str) -> str:
    """The other page of this site that a bare link, or an entry of a list or table, stands for."""
    words, url = passage.links[0] if passage.links else ("", page)
    if url == page or _host_of_page(url) != host_of(page):
        return ""
    names_it = passage.text.startswith(words) or 3 * len(words) >= len(passage.text)
    is_entry = passage.is_bare or (
        names_it and (passage.is_listed or not is_sentence(passage.text))
    )
    return url if is_entry else ""


def mark_cards(passages: Sequence[Passage], page: str) -> None:
    """A card is a bare link to a page, and the text around it that stands only by such links."""
    heads = {n: url for n, p in enumerate(passages) if p.is_bare and (url := target_of(p, page))}
    after = {n: list(_passages_after(passages, n, heads)) for n in heads}
    alike = Counter(passages[n].block.place for n in heads if after[n])
    series = {n for n in heads if alike[passages[n].block.place] > 1}
    # Alone, only a subheading over a few lines is surely a card: not an author's or site's name.
    lone = {n for n in heads if passages[n].block.level > 1 and len(after[n]) <= MAX_REACH}
    cards = series | lone
    near = {m: n for n in heads for m in _passages_before(passages, n, heads)}
    near |= {m: n for n in heads for m in after[n] if n in cards or len(after[n]) < MAX_REACH}
    elsewhere = {p.block.place for n, p in enumerate(passages) if n not in near and n not in heads}
    # Where no markup sets cards apart, each is taken to be as long as the shortest.
    titles = [n for n in cards if passages[n].block.level]
    shortest = min(len(after[n]) for n in titles) if len(titles) > 1 else 1
    certain = {m for n in titles for m in after[n][:shortest]}
    under = ""
    for n, passage in enumerate(passages):
        passage.under = under = heads[n] if n in heads and passage.block.level > 1 else under
        if n in certain or (n in near and passage.block.place not in elsewhere):
            passage.beside = heads[near[n]]
            passage.card = passage.beside if near[n] in cards else ""
    for n in _index_headings(passages, heads):
        passages[n].beside = heads[n + 1]


def _index_headings(passages: Sequence[Passage], heads: Container[int]) -> Iterator[int]:
    """The subheadings over nothing but links to pages, as the letters of an index are."""
    has_text = False
    for n in reversed(range(len(passages))):
        if n not in heads and passages[n].block.level:
            if n + 1 in heads and not has_text and passages[n].block.level > 1:
                yield n
            has_text = False
        elif n not in heads and not passages[n].block.aside:
            has_text = True


def _passages_after(passages: Sequence[Passage], head: int, heads: Container[int]) -> Iterator[int]:
    """A heading presents its section, and any other link the next few passages."""
    title = passages[head].block
    end = len(passages) if title.level else head + 1 + MAX_REACH
    for n in range(head + 1, min(end, len(passages))):
        block = passages[n].block
        is_next = n in heads and (block.level or not title.level)
        is_past = block.level and (block.level <= title.level or not title.level)
        if is_next or is_past or block.aside != title.aside:
            return
        if n not in heads:
            yield n


def _passages_before(
    passages: Sequence[Passage], head: int, heads: Container[int]
) -> Iterable[int]:
    """What a link such as "Read more" closes, or the short lines, such as a date, above a title."""
    reach = range(head - 1, max(head - 1 - MAX_REACH, -1), -1)
    above = list(takewhile(lambda n: n not in heads, reach))
    title = next((n for n in above if passages[n].block.level), None)
    if title is not None and passages[title].block.level > 1 and not passages[head].block.level:
        return range(title, head)
    return takewhile(lambda n: n != title and len(passages[n].text) <= MAX_KICKER, above)
