"""Cards: the stretches of a page that only present another page of its site."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from posixpath import splitext

from hiersum.text.comparison.passages import Passage
from hiersum.urls import host_of

PAGE_ENDINGS = frozenset({"", ".html", ".htm", ".xhtml", ".php", ".asp", ".aspx", ".jsp", ".md"})
MAX_AFTER_LINK = 4
"""How many passages a link that is no heading can present. More takes in the page's own text."""
MAX_BEFORE, MAX_KICKER = 3, 80
"""How many passages, of how many characters, may precede a card's title, as its date does."""


def leads_to_page(url: str, page: str) -> bool:
    """Whether a link leads to another page of this site, and not to a file or another site."""
    ending = splitext(url.partition("?")[0])[1].lower()
    is_file = ending not in PAGE_ENDINGS and ending[1:2].isalpha()
    return url != page and host_of(url) == host_of(page) and not is_file


def target_of(passage: Passage, page: str) -> str:
    """The page that a bare link, or an entry of a list or table, stands for."""
    if not passage.links or not leads_to_page((link := passage.links[0])[1], page):
        return ""
    is_entry = passage.is_row or passage.block.kind == "item"
    names_it = passage.text.startswith(link[0]) or 3 * len(link[0]) >= len(passage.text)
    return link[1] if passage.is_bare or (is_entry and names_it) else ""


def mark_cards(passages: Sequence[Passage], page: str) -> None:
    """A card is a bare link to a page, and the text around it that stands only by such links."""
    heads = {n: url for n, p in enumerate(passages) if p.is_bare and (url := target_of(p, page))}
    after = {n: list(followers(passages, n, heads)) for n in heads}
    alike = Counter(passages[n].block.place for n in heads if after[n])
    series = {n for n in heads if alike[passages[n].block.place] > 1}
    # Alone, only a subheading over a few lines is a card: not an author's name, nor the site's.
    lone = {n for n in heads if passages[n].block.level > 1 and len(after[n]) <= MAX_AFTER_LINK}
    cards = sorted(series | lone)
    near = {m: heads[n] for n in cards for m in forerunners(passages, n) if m not in heads}
    near |= {m: heads[n] for n in cards for m in after[n]}
    elsewhere = {p.block.place for n, p in enumerate(passages) if n not in near and n not in heads}
    # Where no markup sets cards apart, each is taken to be as long as the shortest.
    titles = [n for n in cards if passages[n].block.kind == "heading"]
    shortest = min(len(after[n]) for n in titles) if len(titles) > 1 else 1
    certain = {m for n in titles for m in after[n][:shortest]}
    for n, url in near.items():
        if n in certain or passages[n].block.place not in elsewhere:
            passages[n].card = url
    under = ""
    for n, passage in enumerate(passages):
        if n in heads and passage.block.level > 1:
            under = heads[n]
        passage.under = under


def followers(passages: Sequence[Passage], head: int, heads: Container[int]) -> Iterator[int]:
    """A heading presents its section, and any other link the next few passages."""
    title = passages[head].block
    end = len(passages) if title.level else head + 1 + MAX_AFTER_LINK
    for n in range(head + 1, min(end, len(passages))):
        block = passages[n].block
        is_next = n in heads and (block.level or not title.level)
        is_past = block.level and (block.level <= title.level or not title.level)
        if is_next or is_past or block.aside != title.aside:
            return
        if n not in heads:
            yield n


def forerunners(passages: Sequence[Passage], head: int) -> Iterator[int]:
    for n in range(head - 1, max(head - 1 - MAX_BEFORE, -1), -1):
        if len(passages[n].text) > MAX_KICKER or passages[n].block.kind == "heading":
            return
        yield n
