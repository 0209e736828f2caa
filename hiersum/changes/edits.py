"""From all the differences of a site to its edits: each page's own, and those that many share."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Literal

from hiersum.changes.contexts import is_price_line, is_value
from hiersum.changes.deltas import FOR_OTHERS, Delta
from hiersum.changes.diffs import Edit, SetAsideTally, diff_length, edit_of, shared_of
from hiersum.changes.marks import FIGURE, differing, is_sentence, words_in
from hiersum.changes.noise import LineHistory, after_runs, leads_elsewhere, line_keys, varies
from hiersum.changes.pages import Comparison
from hiersum.changes.prices import prices_in
from hiersum.changes.records import NoiseReason, SetAside, SharedChanges
from hiersum.language.cues import cue_pattern
from hiersum.model.content import Block
from hiersum.urls import matches

MIN_PAGES = 4
"""What happens on fewer pages is not the template's doing. Lower, and a few edits hide their
pages; higher, and a small site's new footer is lost."""
SHARED_SHARE, ALWAYS_SHARED = 0.1, 100
"""One change to this share of a site's pages, or to so many, is told once. Lower, and a sentence
that was put on a few pages hides which; higher, and a new notice fills the report."""
NEARLY_ALL = 0.8
"""A price or a status stays each page's own, unless this share of its holders changed alike."""
REDRAWN = 0.5
"""Links are drawn anew in a place if they changed on this share of the pages that have it."""
MIRRORED = 0.5
"""A link or an entry only mirrors its page if that page's edit has this share of its new words.
Lower, and a link's own rewording is lost; higher, and an abridged excerpt is an edit."""

Verdict = Literal["own", "shared"] | NoiseReason


@dataclass(frozen=True)
class SiteContext:
    """What else is known of the site."""

    size: int
    holders: Mapping[int, int] = field(default_factory=dict)
    """How many of its pages have main text in each place."""
    listings: Set[str] = frozenset()
    come_or_gone: Set[str] = frozenset()
    addresses: Mapping[str, str] = field(default_factory=dict)
    """Today's URL for each page that has moved, and for each alias."""
    history: LineHistory = field(default_factory=dict)
    amounts: Callable[[str], Set[float] | None] = lambda url: None
    """Those of the prices on a page, or None if it was not crawled."""
    omit: Sequence[str] = ()
    shares: bool = True
    """Whether what many pages have in common is told once for all."""


@dataclass(frozen=True)
class Edits:
    pages: Mapping[str, Edit] = field(default_factory=dict)
    """By today's URL."""
    shared: SharedChanges = field(default_factory=SharedChanges)
    set_aside: tuple[SetAside, ...] = ()
    history: LineHistory = field(default_factory=dict)
    """For the next run."""
    former_urls: Mapping[str, str] = field(default_factory=dict)
    """For each page at a new address, its old one."""
    former_texts: Mapping[str, tuple[Sequence[Block], str]] = field(default_factory=dict)
    """The main text and the language of each removed page."""
    left_out: Set[str] = frozenset()
    """The bodies that came or went only since one of the two crawls left them out."""
    is_redrawn: bool = False
    """Whether some pages were not compared, since we began or ceased to draw them in a browser."""

    @property
    def rewritten(self) -> set[str]:
        return {url for url, edit in self.pages.items() if edit.is_rewrite}


def edits_in(comparisons: Callable[[], Iterable[Comparison]], site: SiteContext) -> Edits:
    """The comparisons are gone through three times, so that they need not be held unpacked."""
    judge, set_aside = _Judge(comparisons(), site), SetAsideTally()
    sharing: dict[int, dict[str, None]] = defaultdict(dict)
    shared, edited, sources, changed = {}, set(), {}, {}
    for page in comparisons():
        told = []
        for delta, verdict in judge.verdicts(page):
            if verdict in ("own", "shared", "varies") and (keys := _line_keys(page, delta)):
                changed[keys[1]] = keys[0]
            if verdict == "shared":
                shared[delta.key], sharing[delta.key][page.url] = delta, None
            elif verdict == "own":
                edited.add(page.url)
            else:
                set_aside.add(verdict, page.url, delta)
                continue
            told += [delta.was, delta.now] * (delta.form not in FOR_OTHERS)
        if page.url in judge.targets:
            sources[page.url] = _words_of(*told, *page.titles * (page.url in edited))

    edits, most = {}, diff_length(len(edited))
    for page in (page for page in comparisons() if page.url in edited):
        own = []
        for delta in (delta for delta, verdict in judge.verdicts(page) if verdict == "own"):
            if _mirrors(delta, sources):
                set_aside.add("other_pages", page.url, delta)
            else:
                own.append(delta)
        if own:
            edits[page.url] = edit_of(page, own, most)
    common = shared_of([(shared[key], list(urls)) for key, urls in sharing.items()])
    return Edits(edits, common, set_aside.result(), after_runs(site.history, 1, changed))


def _line_keys(page: Comparison, delta: Delta) -> tuple[int, int] | None:
    """A price is news however often it changes."""
    if not (delta.was and delta.now) or delta.offer == "price":
        return None
    where = f"{page.url} {delta.form} {'' if delta.is_moved else delta.context}"
    return line_keys(where, delta.was, delta.now, delta.is_alike)


def _mirrors(delta: Delta, sources: Mapping[str, Set[str]]) -> bool:
    """Whether it only repeats an edit of its target. `sources` has the words of those edits."""
    words = sources.get(delta.targets[1] or delta.targets[0])
    if delta.relinks or delta.is_moved or not words:
        return False
    changed = _words_of(*differing(delta.was, delta.now))
    return len(changed & words) >= MIRRORED * len(changed)


def _words_of(*texts: str | None) -> set[str]:
    return {word for text in texts for word in words_in(text or "", figures=True)}


def _is_turnover(delta: Delta) -> bool:
    """Whether a link or an entry has come, gone or been given to another page."""
    return delta.form in ("link", "entry") and delta.targets[0] != delta.targets[1]


def _is_card_price(delta: Delta) -> bool:
    """Whether a price has come or gone with a card or an entry for another page."""
    is_price = delta.offer == "price" and delta.is_own and is_price_line(delta.text)
    return is_price and delta.targets[0] != delta.targets[1]


def _is_redrawn(delta: Delta) -> bool:
    """The same, or whether only the queries of its links are new."""
    paths = [(link.was.partition("?")[0], link.now.partition("?")[0]) for link in delta.relinks]
    requeried = delta.was == delta.now and bool(paths) and all(a == b for a, b in paths)
    return _is_turnover(delta) or requeried


class _Judge:
    """It weighs each difference against those of all other pages."""

    def __init__(self, pages: Iterable[Comparison], site: SiteContext) -> None:
        self.site = site
        # The pages with each change, and the pairs of a page and a change to its main text.
        self.alike: Counter[int] = Counter()
        self.owned: set[int] = set()
        # The pages with a change in each place, and those whose links there were drawn anew.
        self.changed: Counter[int] = Counter()
        self.redrawn: Counter[int] = Counter()
        # The pages on which cards with prices came or went in each place.
        self.restocked: Counter[int] = Counter()
        # The pages that some link, entry or card speaks for.
        self.targets: set[str] = set()
        for page in pages:
            every = list(self.readdressed(page))
            self.restocked.update({delta.place for delta in every if _is_card_price(delta)})
            deltas = [delta for delta in every if not delta.noise]
            self.targets.update(url for delta in deltas for url in delta.targets)
            if page.url not in site.listings:
                self.alike.update({delta.key for delta in deltas if delta.form != "card"})
                self.owned.update(hash((page.url, d.key)) for d in deltas if d.is_own)
                self.changed.update({delta.place for delta in deltas})
                self.redrawn.update({delta.place for delta in deltas if _is_redrawn(delta)})

    def readdressed(self, page: Comparison) -> Iterator[Delta]:
        """The page's differences, with the links that really lead elsewhere today."""
        today = self.site.addresses
        for delta in page.deltas:
            was, now = (today.get(url, url) for url in delta.targets)
            delta.targets, delta.under = (was, now), today.get(delta.under, delta.under)
            if self.site.omit and any(matches(url, self.site.omit) for url in (was, now) if url):
                continue
            if relinks := delta.relinks:
                delta.relinks = tuple(r for r in relinks if leads_elsewhere(r.was, r.now, today))
            if relinks and not delta.relinks:
                delta.targets = now, now
            elif relinks and delta.is_own and delta.noise in ("spelling", "counter"):
                delta.noise = None
            yield delta

    def verdicts(self, page: Comparison) -> Iterator[tuple[Delta, Verdict]]:
        deltas, new = list(self.readdressed(page)), self.site.come_or_gone
        # A list that has taken in a new page has also dropped its oldest.
        feeds = {d.place for d in deltas if _is_turnover(d) and not new.isdisjoint(d.targets)}
        offers = {delta.targets for delta in deltas if self.is_only_price(delta, page)}
        for delta in deltas:
            if delta.targets in offers:
                yield delta, "own"
            elif delta.noise:
                yield delta, delta.noise
            elif (_is_turnover(delta) and delta.place in feeds) or self.is_of_others(delta, page):
                yield delta, "other_pages"
            elif (keys := self.site.history and _line_keys(page, delta)) and varies(
                self.site.history, keys[0]
            ):
                yield delta, "varies"
            elif page.url not in self.site.listings and self.is_shared(delta):
                yield delta, "shared"
            else:
                yield delta, "own" if self.is_own(delta, page) else "template"

    def is_only_price(self, delta: Delta, page: Comparison) -> bool:
        """Whether its card is an offer and no teaser, since the linked page lacks the price."""
        if not _is_card_price(delta) or self.restocked[delta.place] >= MIN_PAGES:
            return False
        amounts = self.site.amounts(delta.targets[1] or delta.targets[0])
        if amounts is None:
            return page.url not in self.site.listings
        return amounts.isdisjoint(amount for amount, _ in prices_in(delta.text))

    def is_of_others(self, delta: Delta, page: Comparison) -> bool:
        """Whether it is an excerpt of another page, a link drawn by lot, or a listing's entry."""
        pages, holders = self.redrawn[delta.place], self.site.holders.get(delta.place, 0)
        if _is_redrawn(delta) and pages >= max(MIN_PAGES, REDRAWN * holders):
            return self.alike[delta.key] < REDRAWN * pages
        if delta.under and hash((delta.under, delta.key)) in self.owned:
            return True
        if page.url not in self.site.listings or delta.is_moved:
            return False
        if delta.offer and delta.was and delta.now and delta.targets[0] == delta.targets[1]:
            return False
        if any(delta.targets) or self.alike[delta.key]:
            return True
        # As pages come and go, a listing shifts its entries and counts them anew.
        is_count = FIGURE.sub("", delta.was or "") == FIGURE.sub("", delta.now or "")
        is_prose = is_sentence(delta.text) and (delta.is_intro or delta.is_alike) and not is_count
        return bool(self.site.come_or_gone) and not is_prose

    def is_shared(self, delta: Delta) -> bool:
        if delta.form == "card" or not self.site.shares:
            return False
        least = float(min(MIN_PAGES, max(2, self.site.size)))
        if delta.is_own:
            least = max(least, min(SHARED_SHARE * self.site.size, ALWAYS_SHARED))
        if delta.offer and is_value(delta.text):
            least = max(least, NEARLY_ALL * self.site.holders.get(delta.place, self.site.size))
        return self.alike[delta.key] >= least

    def is_own(self, delta: Delta, page: Comparison) -> bool:
        if delta.form == "title":
            return page.titles[0] != page.titles[1]
        # Beside the main text, a correction or a notice is this page's, unless all pages have one.
        is_local = not delta.is_aside or self.changed[delta.place] < MIN_PAGES
        is_offer = bool(delta.offer and delta.was and delta.now)
        is_notice = bool(cue_pattern("changes.notices", page.language).search(delta.text))
        is_told = delta.is_alike or (is_notice and not (delta.was and delta.now))
        return delta.is_own or is_offer or (is_told and is_local)
