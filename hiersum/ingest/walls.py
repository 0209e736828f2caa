"""A wall: one answer in place of most of a site's pages, as from a login or a firewall."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import inf

from hiersum.ingest.comparison import Comparison
from hiersum.ingest.outage import IF_REAL, MIN_PAGES
from hiersum.model.crawl import Body
from hiersum.model.frontier import GONE, Resource
from hiersum.model.reasons import Reason
from hiersum.read.formats import HTML_TYPES, media_type
from hiersum.read.formats.html_preparse import preparsed
from hiersum.store.aliases import ends_of
from hiersum.store.content import read_bodies
from hiersum.store.frontier import Frontier
from hiersum.urls import is_web, without_route

SAMPLE = 40
"""How many changed pages are read again, in both versions. More only makes a redesign slower."""
COMMON_SHARE = 1 / 3
"""A word on this share of them is no page's own. Higher, and a wall of two notices goes unseen."""
MAX_OWN_WORDS = 3
"""A notice has no more words of its own: parts of an id, say. Higher, and short pages count."""

TURNED_AWAY = {
    Reason.OFF_SITE: "now lead off the site",
    Reason.SOFT_404: "now get the answer for a missing page",
    Reason.NO_TEXT: "now have no text",
    Reason.REDIRECT_LOOP: "now redirect in a loop",
    Reason.NOT_A_PAGE: "are now answered with something that is no page",
}


def wall(frontier: Frontier, sites: Mapping[str, Comparison], same_sources: bool) -> str | None:
    """Why this crawl must not stand, if a site turned away most of our requests for its pages."""
    for name, site in sites.items():
        # A quick run asks for many more lists than their share, and those are often public.
        least = max(MIN_PAGES, (site.asked - site.lists) // 2 + 1)
        if not is_web(name) or len(site.changed) < least:
            continue
        sample = site.changed[:SAMPLE]  # They come in the order of their hashes.
        causes = Counter(_causes_of(sample, frontier, site.was_crawled and same_sources))
        if (count := round(len(site.changed) * causes.total() / len(sample))) >= least:
            return (
                f"{'About ' if sample != site.changed else ''}{count:,} of {site.asked:,} pages of "
                f"{name} {causes.most_common(1)[0][0]}, as behind an expired login or a firewall, "
                f"so the last crawl stands. Renew the login with --header, or try later; {IF_REAL}"
            )
    return None


def _causes_of(sample: Sequence[Resource], frontier: Frontier, all_due: bool) -> Iterator[str]:
    """For each of these former pages that we were turned away from, how."""
    ends, read = ends_of(frontier.pages), []
    for old in sample:
        if not (new := frontier.pages.get(old.url)):
            if all_due and not _has_moved(old, frontier):
                yield "lie outside where the start URL now leads"
        elif new.status in GONE:
            continue
        elif (end := frontier.pages.get(ends.get(old.url, "")) or new).reason == Reason.HTTP_ERROR:
            if (end.status or 0) < 500 and end.status != old.status:
                yield f"are now answered with {end.why}"
        elif end.reason in TURNED_AWAY:
            yield TURNED_AWAY[end.reason]
        elif end.version and end.state != "kept":
            read.append((old, end))
        elif end.target and not end.is_indexed:
            yield f"now lead to {end.target.partition('?')[0]}"
    before, now = (_own_words([pair[side] for pair in read], frontier) for side in (0, 1))
    for (old, end), had, has in zip(read, before, now, strict=True):
        if has <= MAX_OWN_WORDS and 2 * has < had:
            is_here = end.url == old.url
            yield "now show one notice" if is_here else f"now lead to {end.url.partition('?')[0]}"


def _has_moved(old: Resource, frontier: Frontier) -> bool:
    """Whether a page of its text, or of its name, is held elsewhere."""
    name = "/" + without_route(old.url).rstrip("/").rpartition("/")[2]
    return any(
        page.text_hash == old.text_hash or page.url.endswith((name, f"{name}/"))
        for page in frontier.pages.values()
        if page.fresh
    )


def _own_words(pages: Sequence[Resource], frontier: Frontier) -> list[float]:
    """How many words each page has that most of the others lack. A document is all its own."""
    bodies = (next(read_bodies(frontier.store, [page.version or ""])) for page in pages)
    words = [_words_of(b) if media_type(b.content_type) in HTML_TYPES else None for b in bodies]
    spread = Counter(word for each in words for word in each or ())
    common = {word for word, n in spread.items() if n >= max(3, COMMON_SHARE * len(pages))}
    return [inf if each is None else len(each - common) for each in words]


def _words_of(body: Body) -> set[str]:
    """Without those of its title, which a notice for members leaves standing."""
    page, _ = preparsed(body)
    return _words_in(" ".join(page.pieces)) - _words_in(page.firsts.get("title", ""))


def _words_in(text: str) -> set[str]:
    """Without the numbers, ids and addresses in which notices differ."""
    text = re.sub("[!-~]+", lambda run: " " if "/" in run[0] else run[0], text.lower())
    return set(filter(str.isalpha, re.findall(r"\w+", text)))
