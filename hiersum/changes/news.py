"""The changes of one site as pieces of news, each a line of text with a weight."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from math import log2
from textwrap import shorten

from hiersum.changes.contexts import is_value
from hiersum.changes.marks import FIGURE, is_sentence, marked_texts
from hiersum.changes.records import BETWEEN_CELLS, Changes, Difference, NewsKind, PageChange
from hiersum.changes.scope import kinds_of
from hiersum.changes.weights import LINE, OFFER, PAGE, SENTENCE, TERM, weight
from hiersum.language.cues import cue_pattern
from hiersum.language.sentences import sentences
from hiersum.language.terms import terms
from hiersum.matching import candidates, dice
from hiersum.model.units import Sentence
from hiersum.model.wording import counted

MAX_QUOTED, MAX_TITLE, NEAR = 120, 50, 35
"""Characters of a quoted sentence, of a title, and of what is kept beside a change."""
MAX_NAMED = 3
"""So many pages on one subject, or more in one topic, are one piece of news, naming so many."""
SAME_SUBJECT = 0.25
"""The share of their terms by which two new pages are on one subject. Lower, and one hides the
other; higher, and a launch is told once for each of its pages."""
POLICY = 15
"""What an edit's weight gains on a page of terms, which brings a rewording just to be notable."""

Summarize = Callable[[Sequence[Sentence], int], Sequence[Sentence]]
"""It gives the best so many of some pages' sentences."""


@dataclass(frozen=True)
class News:
    kind: NewsKind
    text: str
    urls: tuple[str, ...]
    topic: str | None
    score: float
    diff: tuple[Difference, ...] = ()
    """The was and now that it tells of."""


def news_in(
    changes: Changes,
    language: str = "en",
    site: str = "",
    summarize: Summarize = lambda found, most: found[:most],
    kinds: Collection[str] = (),
) -> list[News]:
    """The weightiest first. What is of several kinds has one of `kinds`, if it can."""
    if changes.since is None:
        return []
    pages, names = changes.pages, {topic.id: topic.name for topic in changes.topics.changed}
    edited = [
        n for p in (*pages.edited, *pages.relocated) for n in _edits(p, language, site, kinds)
    ]
    new, gone = ([p for p in kind if not p.bookkeeping] for kind in (pages.new, pages.gone))
    found = [
        *_without_repeats(edited),
        *(_arrival(group, names, language, summarize) for group in _groups(new, language)),
        *(_removal(group, names) for group in _groups(gone, language)),
    ]
    for entry in changes.shared.diff:
        text = _about(_name_of(entry, f"on {counted(entry.pages, 'page')}"), _told(entry))
        score = weight(entry, language) + log2(entry.pages)
        found.append(News(_kind_of(entry, kinds), text, entry.urls, None, score, (entry,)))
    if moved := [page for page in pages.relocated if not page.bookkeeping]:
        text = f"{counted(len(moved), 'page')} at a new address: {_titles(moved)}"
        found.append(replace(_of_pages("text", text, moved), score=LINE))
    return sorted(found, key=lambda news: -news.score)


def _kind_of(entry: Difference, wanted: Collection[str]) -> NewsKind:
    return min(kinds_of(entry), key=lambda kind: kind not in wanted)


def _edits(page: PageChange, language: str, site: str, kinds: Collection[str]) -> Iterator[News]:
    """Each price and each changed term is a piece of news. The rest of a page's edits are one."""
    title = "" if page.title in site else _short(page.title, MAX_TITLE)
    rest = [entry for entry in page.diff or () if not entry.price]

    def news(text: str, score: float, *diff: Difference) -> News:
        kind = _kind_of(diff[0], kinds) if diff else "text"
        return News(kind, text, (page.url,), page.topic, score, diff)

    for entry in (entry for entry in page.diff or () if entry.price):
        score = weight(entry, language)
        if (kind := kinds_of(entry)[0]) == "price":
            yield news(_about(_name_of(entry, title), _told(entry)), score, entry)
            continue
        # The other lines of a plan come and go with its price.
        own = [e for e in rest if entry.context and entry.context in (e.context, e.was, e.now)]
        own = [e for e in own if (e.was is None, e.now is None) == (kind == "new", kind != "new")]
        rest = [e for e in rest if e not in own]
        verb, price = (
            ("New", _sides(entry)[1]) if kind == "new" else ("Withdrawn", _sides(entry)[0])
        )
        offer = ", ".join(filter(None, (_name_of(entry, ""), price))) + f" ({title})" * bool(title)
        quote = next((e.now for e in own if e.now and not is_value(e.now)), "")
        yield news(_quoting(f"{verb}: {offer}", quote), score, entry, *own)

    weighed = sorted(((weight(e, language), e) for e in rest), key=lambda pair: -pair[0])
    told = [pair for pair in weighed if pair[0] >= TERM][:MAX_NAMED] or weighed[:1]
    more = len(rest) - len(told) + (page.omitted or 0)
    policy = POLICY * bool(cue_pattern("changes.policies", language).search(page.title))
    for score, entry in told:
        text = _about(_name_of(entry, title), _told(entry))
        text += f" (and {counted(more, 'more change')})" * bool(more)
        # Many rewordings add up to something, and on a page of terms one does.
        size = 2 * log2(1 + more) * (score < TERM)
        yield news(text, score + (size + policy) * (score >= SENTENCE), entry)
        more = 0
    if more:
        yield news(_about(title, "edited"), SENTENCE)


def _name_of(entry: Difference, title: str) -> str:
    context = _short(entry.context or "", MAX_TITLE)
    return f"{context} ({title})" if context and title else context or title


def _without_repeats(found: Sequence[News]) -> Iterator[News]:
    """One sentence that was changed on several pages, whatever its figures, is told once."""
    alike: dict[object, list[News]] = defaultdict(list)
    for number, news in enumerate(found):
        texts = [FIGURE.sub("0", text or "") for e in news.diff for text in (e.was, e.now)]
        alike[tuple(texts) if news.kind == "text" and texts else number].append(news)
    for first, *others in alike.values():
        urls = tuple(dict.fromkeys(url for news in (first, *others) for url in news.urls))
        if len(urls) == 1:
            yield from (first, *others)
        else:
            text = f"{first.text} (and likewise on {counted(len(urls) - 1, 'more page')})"
            diff = tuple(entry for news in (first, *others) for entry in news.diff)
            yield replace(first, text=text, urls=urls, diff=diff)


def _groups(pages: Sequence[PageChange], language: str) -> Iterator[list[PageChange]]:
    """Several pages on one subject, or else many of one topic. A few offers each stand alone."""
    plain = [page for page in pages if page.summary and not page.offer]
    words = [{*terms(" ".join((page.title, *(page.summary or ()))), language)} for page in plain]
    leaders: dict[int, int] = {}
    for i, j in sorted(candidates(words, words)):
        if i <= j and leaders.get(i, i) == i and dice(words[i], words[j]) >= SAME_SUBJECT:
            leaders.setdefault(j, i)
    sizes = Counter(leaders.values())
    subjects = {plain[j].url: i for j, i in leaders.items() if sizes[i] >= MAX_NAMED}
    groups: dict[object, list[PageChange]] = defaultdict(list)
    for page in pages:
        home = page.topic or page.former_topic, bool(page.offer)
        groups[subjects.get(page.url, home)].append(page)
    for group in groups.values():
        is_one = group[0].url in subjects or len(group) > MAX_NAMED
        yield from [group] if is_one else ([page] for page in group)


def _arrival(
    pages: Sequence[PageChange], names: dict[str, str], language: str, summarize: Summarize
) -> News:
    found = [s for page in pages for s in sentences(page.summary or (), page.url, language)]
    best = summarize(found, 1) if len(pages) > 1 and found else found
    if len(pages) > 1:
        line = f"{len(pages):,} new pages{_topic_of(pages, names, 'in')}: {_titles(pages)}"
    else:
        line = f"New: {_titles(pages)}"
    quote = next((s.text for s in best if s.text not in (pages[0].title, pages[0].offer)), "")
    return _of_pages("new", _quoting(line, quote), pages)


def _removal(pages: Sequence[PageChange], names: dict[str, str]) -> News:
    verb = "Withdrawn" if pages[0].offer else "Removed"
    if len(pages) > 1:
        verb = f"{len(pages):,} pages removed{_topic_of(pages, names, 'from')}"
    return _of_pages("removed", f"{verb}: {_titles(pages)}", pages)


def _of_pages(kind: NewsKind, text: str, pages: Sequence[PageChange]) -> News:
    score = ((OFFER + PAGE) / 2 if pages[0].offer else PAGE) + log2(len(pages))
    topic = pages[0].topic or pages[0].former_topic
    return News(kind, text, tuple(page.url for page in pages), topic, score)


def _topic_of(pages: Sequence[PageChange], names: dict[str, str], preposition: str) -> str:
    [topic, *others] = {page.topic or page.former_topic for page in pages}
    return f" {preposition} {names[topic]}" if topic in names and topic and not others else ""


def _titles(pages: Sequence[PageChange]) -> str:
    def named(page: PageChange) -> str:
        title = _short(page.title or page.url, MAX_QUOTED if len(pages) == 1 else NEAR)
        return f"{title} ({_short(page.offer, MAX_TITLE)})" if page.offer else title

    return "; ".join(map(named, pages[:MAX_NAMED])) + "; …" * (len(pages) > MAX_NAMED)


def _told(entry: Difference) -> str:
    was, now = _sides(entry)
    if not (was and now):
        return f"{'added' if now else 'removed'} “{_short(was or now, MAX_QUOTED)}”"
    quote = "“{}”" if is_sentence(now) else "{}"
    return " → ".join(quote.format(_near_changes(*sides)) for sides in ((was, now), (now, was)))


def _near_changes(text: str, other: str) -> str:
    """Long stretches before the first change, and after the last, are cut."""
    pieces, shown = marked_texts(text, other)[0], text
    head = 0 if pieces[0].differs else len(pieces[0].text)
    tail = 0 if pieces[-1].differs or len(pieces) == 1 else len(pieces[-1].text)
    if tail > 2 * NEAR and (end := text.find(" ", len(text) - tail + NEAR)) > 0:
        shown = text[:end] + "…"
    if head > 2 * NEAR and (start := text.rfind(" ", 0, head - NEAR)) > 0:
        shown = "…" + shown[start + 1 :]
    return _short(shown, MAX_QUOTED)


def _sides(entry: Difference) -> tuple[str, str]:
    """Without the names that its context gives and, of a price, the cells that are as they were."""
    was, now = entry.was or "", entry.now or ""
    old, new = was.split(BETWEEN_CELLS), now.split(BETWEEN_CELLS)
    known = {cell for cell in old[:-1] + new[:-1] if cell in (entry.context or "")}
    if was and now:
        same = (a for a, b in zip(old, new, strict=False) if a == b)
        known = {*same} if entry.price else known.intersection(same) if old[0] == new[0] else set()
    left, come = (BETWEEN_CELLS.join(c for c in side if c not in known) for side in (old, new))
    return (left, come) if left or come else (was, now)


def _about(name: str, text: str) -> str:
    return f"{name}: {text}" if name else text


def _quoting(line: str, quote: str) -> str:
    return f"{line} — “{_short(quote, MAX_QUOTED)}”" if quote else line


def _short(text: str, most: int) -> str:
    """A text without spaces has no words to be cut at."""
    cut = shorten(text, most, placeholder="…", break_on_hyphens=False)
    return cut if len(cut) > most // 2 or len(text) <= most else text[: most - 1] + "…"
