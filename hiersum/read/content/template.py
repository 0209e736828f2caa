"""What a site repeats from page to page, and in which places."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct

from hiersum.read.content.titles import TitleRules
from hiersum.read.formats.keys import block_key, place_of, text_of
from hiersum.read.formats.parse import Survey

MIN_PAGES, MIN_SHARE = 3, 0.1
"""A block on so many of a host's pages is repeated. Lower, and a series loses its shared terms."""
NEARLY_ALL = 0.8
"""Of the pages that have a place. Lower, and the commonest price is taken for template."""
MIN_SECTION = 10
"""Pages that make a section with a template of its own. Fewer may be versions of one page."""


class Template(Struct, frozen=True):
    repeated: frozenset[int] = frozenset()
    """The keys of the blocks that many pages have."""
    fixed: frozenset[int] = frozenset()
    """Of those, the ones whose place holds the same on every page, as a footer does."""
    named: dict[str, str] = {}
    """The keys of the headings that are another page's title, each with that page's URL.

    They are strings, since only those can be packed in a fixed order.
    """


def template_of(pages: Sequence[Survey], titles: TitleRules) -> Template:
    """A host's template, with those of its languages and of a part that has a look of its own."""
    least = 2 if len(pages) == 2 else max(MIN_PAGES, MIN_SHARE * len(pages))
    whole, counts = _find_template([page.keys for page in pages], least)
    widespread = {key for key in whole.fixed if counts[key] > len(pages) / 2}
    parts = defaultdict(list)
    for page in pages:
        parts[page.language, page.keys.isdisjoint(widespread)].append(page.keys)
    small = [part for part in parts.values() if MIN_SECTION <= len(part) < NEARLY_ALL * len(pages)]
    fixed = whole.fixed.union(*(_find_template(part, least)[0].fixed for part in small))
    return Template(whole.repeated | fixed, fixed, _named_pages(pages, titles))


def _named_pages(pages: Sequence[Survey], titles: TitleRules) -> dict[str, str]:
    urls = {text_of(block_key(titles.own_title(page), "heading", 0)): page.url for page in pages}
    pairs = ((key, page.url) for page in pages for key in page.subheadings)
    return {
        str(key): urls[text_of(key)] for key, own in pairs if urls.get(text_of(key), own) != own
    }


def _find_template(pages: Sequence[Collection[int]], least: float) -> tuple[Template, Counter[int]]:
    """From the block keys of each page; and how many have each. `least` of them repeat it."""
    counts: Counter[int] = Counter()
    with_place: Counter[int] = Counter()
    in_place: Counter[int] = Counter()
    for keys in pages:
        places = list(map(place_of, keys))
        counts.update(keys)
        in_place.update(places)
        with_place.update(set(places))
    common = {key: count for key, count in counts.items() if count >= min(least, MIN_SECTION)}
    steady = [key for key, n in common.items() if n >= NEARLY_ALL * with_place[place_of(key)]]
    steady_in_place: Counter[int] = Counter()
    for key in steady:
        steady_in_place[place_of(key)] += counts[key]
    fixed = frozenset(
        key
        for key in steady
        if counts[key] > NEARLY_ALL * len(pages)
        or steady_in_place[place_of(key)] > in_place[place_of(key)] / 2
    )
    repeated = fixed.union(key for key, count in common.items() if count >= least)
    return Template(repeated, fixed), counts


def stands_apart(page: Survey, template: Template) -> bool:
    """Whether the page has menus and the like, but none that its siblings share."""
    return page.has_boilerplate and page.keys.isdisjoint(template.repeated)
