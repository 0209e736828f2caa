"""The site's name, and its pages' titles without it."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from urllib.parse import unquote

from msgspec import Struct

from hiersum.language.cues import cues
from hiersum.language.languages import stop_words
from hiersum.language.terms import words
from hiersum.model.units import MAX_NAME, MAX_NAME_WORDS, fits_name
from hiersum.plain import plain
from hiersum.read.formats.parse import Survey
from hiersum.urls import common_path, host_of

SEPARATOR = re.compile(
    r"""\s[^\w\s&+=%$£€#@*"'“”‘’,;?!.()\[\]]{1,3}\s | :\s | \s?[|｜]\s?   # any mark between spaces
    | (?<=[\u3000-\u9fff])\s?[-_–—]{1,2}\s? | [-_–—](?=[\u3000-\u9fff])     # where there are none
    | \s(?=\([^()]*\w[^()]*(?:\([^()]*\))?\)$)""",
    re.VERBOSE,
)
PAUSE = re.compile(r"\s[-–—|(]|[:,;]\s|[、：（]")
MAX_AFFIX = 200
"""Characters at either end of a title in which a name is sought. More cost their square."""
MIN_SHARE = 0.3
"""Of the titles, that must hold the site's name. Lower, and a series is taken for the site."""
MIN_PART = 5
"""Titles that must hold a folder's name. Fewer, and "- Part 2" is taken for one."""
MIN_FRAMED = 3
"""Titles that must add the same words to their pages' headings, for those to be a name."""
MAX_NAMES = 3
"""Declared names that are cut from titles. Each costs a pass over every title."""
MIN_LANGUAGE_SHARE = 0.1
"""Of the pages, for a language's titles to be tested. Lower, and a few stray words decide."""
HOME = re.compile(r"/(?:index\.\w+)?")
FOLDER = re.compile(r"(?:\w+:/)?/[^/]+(?=/)")
SECTION_NUMBER = re.compile(
    r"""^(?:
    [^\W\d]+\ (?:\d+|[IVXLC]+|[A-Z])(?:\.\d+)*[.:]\s+    # Chapter 2. or Part IV.
    |第\s*[\d一二三四五六七八九十]+\s*[章部節节][\s.:：、]*
    |(?:付録|附录)\s*[A-Z][\s.]+
    |(?:[A-Z]\.)?\d{1,3}(?:\.\d+)*[.)]\s+
    |(?:[A-Z]|\d{1,2})(?:\.\d+)+\s+
    )(?=\S)""",
    re.VERBOSE,
)


def site_name(pages: Sequence[Survey]) -> str:
    """What the pages call their site, or else its first page's title, or else its address."""
    if not pages:
        return ""
    declared, count = Counter(page.site_name for page in pages).most_common(1)[0]
    if declared and count >= MIN_SHARE * len(pages):
        return declared
    if affix := _site_affix([page.title for page in pages]):
        return _unbracketed(affix)
    title, count = Counter(page.title for page in pages).most_common(1)[0]
    if count > max(1, len(pages) / 2) and _is_name(title):
        return title
    folder = _root(pages)
    homes = (page for page in pages if _is_home(page, folder))
    home = next(homes, pages[0] if len(pages) == 1 else None)
    if home and _is_name(home.title):
        return home.title
    host = re.sub(r":\d+$", "", host_of(pages[0].url))
    return host or plain(unquote(folder.rpartition("/")[2])) or "Pages"


def _is_name(title: str) -> bool:
    return bool(title) and title.lower() not in cues("read.untitled")


class TitleRules(Struct, frozen=True):
    names: tuple[str, ...] = ()
    """What the site calls itself."""
    shared: frozenset[str] = frozenset()
    """A title that most pages have is nobody's own."""
    parts: dict[str, str] = {}
    """The folders that end their titles with a name of their own."""
    frames: frozenset[tuple[str, str]] = frozenset()
    """What several titles put before and after their pages' headings."""

    def own_title(self, page: Survey) -> str:
        """The title without the name of the site, or of its part."""
        if not page.keys:
            return page.title
        title = "" if page.title in self.shared else page.title
        if (name := title.rstrip(" :|-")) in self.names:  # A theme left the mark after no title.
            return name
        for name in self.names:
            title = _without_affix(title, name)
        for folder, name in self.parts.items() if title == page.title else ():
            if page.url.startswith(f"{folder}/") and title.endswith(name):
                return _unbracketed(name) if _is_home(page, folder) else _without_affix(title, name)
        framed = (heading for heading, frame in _frames(title, page) if frame in self.frames)
        return next(framed, title)


def title_rules(pages: Sequence[Survey]) -> TitleRules:
    titles = [page.title for page in pages]
    most = max(2, MIN_SHARE * len(titles))
    shared = frozenset(title for title, count in Counter(titles).items() if count > most)
    declared = Counter(page.site_name for page in pages if page.site_name).most_common(MAX_NAMES)
    names = [_site_affix(titles), *(name for name, _ in declared), *_home_names(pages)]
    whole = TitleRules(tuple(dict.fromkeys(filter(None, names))), shared)
    own = {page.url: whole.own_title(page) for page in pages}
    parts = {
        folder: name
        for folder, part in _top_folders(pages).items()
        if (name := _name_of_part([page for page in part if own[page.url] == page.title]))
    }
    framed = {(title, f) for page in pages for title, f in _frames(own[page.url], page)}
    counts = Counter(frame for _, frame in framed)
    common = frozenset(frame for frame, count in counts.items() if count >= MIN_FRAMED)
    return TitleRules(whole.names, shared, parts, common)


def _home_names(pages: Sequence[Survey]) -> list[str]:
    """The home page's title, where other titles end in it."""
    folder = _root(pages)
    homes = [page.title for page in pages if _is_home(page, folder) and page.title][:1]
    names = [name for title in homes for name in SEPARATOR.split(title[:MAX_AFFIX])[:1]]
    return [n for n in names if any(p.title.endswith(n) and p.title != n for p in pages)]


def _frames(title: str, page: Survey) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each heading that marks set off in the title, and what stands before and after it."""
    for heading in sorted(page.headings, key=len, reverse=True):
        before, found, after = title.partition(heading)
        if not (found and (before or after)) or len(before + after) > MAX_AFFIX:
            continue
        opens = not before or any(cut.end() == len(before) for cut in _cuts(title))
        closes = not after or any(cut.start() == len(before + heading) for cut in _cuts(title))
        if opens and closes and not after.startswith(" ("):
            yield heading, (before, after)


def _cuts(title: str) -> list[re.Match[str]]:
    """The marks near either end of a title."""
    if len(title) <= 2 * MAX_AFFIX:
        return list(SEPARATOR.finditer(title))
    opening = SEPARATOR.finditer(title, 0, MAX_AFFIX)
    return [*opening, *SEPARATOR.finditer(title, len(title) - MAX_AFFIX)]


def _root(pages: Sequence[Survey]) -> str:
    """The folder that holds them all."""
    return common_path([page.url.rpartition("/")[0] for page in pages])


def _top_folders(pages: Sequence[Survey]) -> dict[str, list[Survey]]:
    """The pages in each folder, or host, right below their root."""
    top = _root(pages)
    folders = defaultdict(list)
    for page in pages:
        if folder := FOLDER.match(page.url, len(top)):
            folders[top + folder[0]].append(page)
    return folders


def _name_of_part(pages: Sequence[Survey]) -> str:
    name = _site_affix([page.title for page in pages])
    named = sum(page.title.endswith(name) for page in pages)
    return name if named >= max(MIN_PART, len(pages) / 2) else ""


def _is_home(page: Survey, folder: str) -> bool:
    return bool(HOME.fullmatch(page.url.removeprefix(folder)))


def _unbracketed(affix: str) -> str:
    return affix[1:-1] if affix.startswith("(") else affix


def title_languages(pages: Sequence[Survey]) -> dict[str, str]:
    """For each language of pages, that of their titles, which translators tend to do first."""
    counts = Counter(page.language for page in pages)
    common = sorted(code for code in counts if counts[code] >= MIN_LANGUAGE_SHARE * len(pages))
    found = {code: code for code in counts}
    for own, other in permutations(common, 2):
        used = words(" ".join(page.title for page in pages if page.language == own).lower())
        ours, theirs = (sum(map(stop_words(code).__contains__, used)) for code in (own, other))
        if theirs > 2 * ours + 2:
            found[own] = f"{other}+{own}"
    return found


def _site_affix(titles: Sequence[str]) -> str:
    """What many titles end or begin with, set off by a mark or by brackets."""
    counts: Counter[str] = Counter()
    for title in titles:
        marks, size = _cuts(title), len(title)
        endings = {title[cut.end() :] for cut in marks if size - cut.end() <= MAX_AFFIX}
        counts.update(endings | {title[: cut.start()] for cut in marks if cut.start() <= MAX_AFFIX})
    del counts[""]
    most = max(counts.values(), default=0)
    if most < max(2, MIN_SHARE * len(titles)):
        return ""
    common = (affix for affix, count in counts.items() if count >= 0.9 * most)
    return max(common, key=lambda affix: (len(affix), affix))


def _without_affix(title: str, affix: str) -> str:
    """A motto or a page's number that follows the name goes with it."""
    marks = _cuts(title) if affix in title else []
    ends = {len(title), *(cut.start() for cut in marks)}
    if title.endswith(affix):
        ends = {len(title)}
    for cut in marks:
        if cut.start() and title.startswith(affix, cut.end()) and cut.end() + len(affix) in ends:
            return title[: cut.start()]
    openings = (cut for cut in marks if cut.start() == len(affix) and title.startswith(affix))
    return next((title[cut.end() :] for cut in openings), title)


def without_number(title: str) -> str:
    return SECTION_NUMBER.sub("", title)


def name_in(title: str) -> str:
    """A title, or its longest opening part, that is short enough to be a name; or else ""."""
    title = without_number(title)
    pauses = PAUSE.finditer(title, 0, MAX_AFFIX)
    ends = [len(title), *reversed([cut.start() for cut in pauses])]
    names = (title[:end].rstrip(" .:…") for end in ends)
    return next((name for name in names if fits_name(name) and _is_balanced(name)), "")


def cut_to_name(title: str) -> str:
    """As `name_in`, but cut between words where the title has no pause."""
    return name_in(title) or textwrap.wrap(" ".join(title.split()[:MAX_NAME_WORDS]), MAX_NAME)[0]


def _is_balanced(text: str) -> bool:
    return text.count("(") == text.count(")")
