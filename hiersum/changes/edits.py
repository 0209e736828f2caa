"""From all the differences of a site to its edits: each page's own, and those that many share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field

from msgspec.structs import replace

from hiersum.changes.deltas import FOR_OTHERS, MAX_VALUE_WORDS, Delta
from hiersum.changes.diffs import Edit, diff_length, edit_of, shared_of
from hiersum.changes.kinds import is_sentence, words_in
from hiersum.changes.links import leads_elsewhere
from hiersum.changes.marks import TOKEN, differing
from hiersum.changes.noise import MIN_PAGES, Noise, is_turnover, key_of
from hiersum.changes.pages import Comparison
from hiersum.changes.records import Difference, SharedChanges

SHARED_SHARE, ALWAYS_SHARED = 0.1, 100
"""One change to this share of a site's pages, or to so many, is told once. Lower, and a sentence
that was put on a few pages hides which; higher, and a new notice fills the report."""
NEARLY_ALL = 0.8
"""A price or a status stays each page's own, unless this share of its holders changed alike."""
MIRRORED = 0.5
"""A link or an entry only mirrors its page if that page's edit has this share of its new words.
Lower, and a link's own rewording is lost; higher, and an abridged excerpt is an edit."""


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
    shares: bool = True
    """Whether what many pages have in common is told once for all."""


def edits_in(
    comparisons: Callable[[], Iterable[Comparison]], site: SiteContext
) -> tuple[dict[str, Edit], SharedChanges]:
    """The comparisons are gone through three times, so that they need not be held unpacked."""
    written = (page for page in comparisons() if page.url not in site.listings)
    classifier = Classifier(
        Noise(((page.url, _relinked(page, site)) for page in written), site.holders), site
    )
    sharing: dict[int, list[str]] = defaultdict(list)
    shared, edited, sources = {}, set(), {}
    for page in comparisons():
        own, common = classifier.classify(page)
        for key, delta in {key_of(delta): delta for delta in common}.items():
            shared[key] = delta
            sharing[key].append(page.url)
        if own:
            edited.add(page.url)
        if page.url in classifier.noise.targets:
            told = (delta for delta in own + common if delta.form not in FOR_OTHERS)
            texts = (text for delta in told for text in (delta.was, delta.now))
            sources[page.url] = _tokens_of(*texts, *page.titles * bool(own))

    edits, most = {}, diff_length(len(edited))
    for page in comparisons():
        if page.url in edited:
            own = [delta for delta in classifier.classify(page)[0] if not _mirrors(delta, sources)]
            if own:
                edits[page.url] = edit_of(page, own, most)
    return edits, shared_of([(shared[key], urls) for key, urls in sharing.items()])


def _relinked(page: Comparison, site: SiteContext) -> Iterator[Delta]:
    """The page's differences at today's addresses, but for links that only have a new spelling."""
    for delta in page.deltas:
        relinks = tuple(link for link in delta.relinks if leads_elsewhere(link, site.addresses))
        was, now = (site.addresses.get(url, url) for url in delta.targets)
        if relinks or delta.kind != "trivial":
            is_respelt = delta.relinks and not relinks
            under = site.addresses.get(delta.under, delta.under)
            targets = now if is_respelt else was, now
            yield replace(delta, relinks=relinks, targets=targets, under=under)


def _mirrors(delta: Delta, sources: Mapping[str, Set[str]]) -> bool:
    """Whether it only repeats an edit of its target. `sources` has the words of those edits."""
    if delta.relinks or not (words := sources.get(delta.targets[1] or delta.targets[0])):
        return False
    changed = _tokens_of(*differing(Difference(delta.was, delta.now)))
    return delta.form == "card" or len(changed & words) >= MIRRORED * len(changed)


def _tokens_of(*texts: str | None) -> set[str]:
    return {t for text in texts for t in TOKEN.findall((text or "").lower()) if t[0].isalnum()}


@dataclass(frozen=True)
class Classifier:
    noise: Noise
    site: SiteContext

    def classify(self, page: Comparison) -> tuple[list[Delta], list[Delta]]:
        """The page's own edits, and those that it shares with many. The rest is noise."""
        deltas = [delta for delta in _relinked(page, self.site) if not self.noise.explains(delta)]
        # A list that has taken in a new page has also dropped its oldest, which is no edit either.
        feeds = {delta.place for delta in deltas if is_turnover(delta) and self.follows_site(delta)}
        deltas = [delta for delta in deltas if not (is_turnover(delta) and delta.place in feeds)]
        own, shared = [], []
        for delta in deltas:
            if self.noise.is_excerpt(delta):
                continue
            if page.url not in self.site.listings and self.is_shared(delta):
                shared.append(delta)
            elif self.is_own(delta, page):
                own.append(delta)
        return own, shared

    def follows_site(self, delta: Delta) -> bool:
        return not self.site.come_or_gone.isdisjoint(delta.targets)

    def is_shared(self, delta: Delta) -> bool:
        if delta.form == "card" or not self.site.shares:
            return False
        least = float(min(MIN_PAGES, max(2, self.site.size)))
        if delta.is_own:
            least = max(least, min(SHARED_SHARE * self.site.size, ALWAYS_SHARED))
        if delta.kind == "offer" and len(words_in(delta.text)) <= MAX_VALUE_WORDS:
            least = max(least, NEARLY_ALL * self.site.holders.get(delta.place, self.site.size))
        return self.noise.pages_with(delta) >= least

    def is_own(self, delta: Delta, page: Comparison) -> bool:
        if page.url in self.site.listings:
            is_prose = delta.form == "text" and is_sentence(delta.text)
            return delta.is_intro and delta.is_own and is_prose and delta.kind != "figure"
        if delta.form == "title":
            return page.titles[0] != page.titles[1]
        return delta.is_own or delta.kind == "offer"
