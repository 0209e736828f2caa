"""The site's name, and its pages' titles without it."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations
from urllib.parse import unquote

from msgspec import Struct

from hiersum.model.units import MAX_NAME, MAX_NAME_WORDS, fits_name
from hiersum.plain import plain
from hiersum.text.language.languages import stop_words
from hiersum.text.language.terms import words
from hiersum.text.readers.parse import Survey
from hiersum.urls import common_path, host_of

SEPARATOR = re.compile(r"\s+(?:[-–—|·•»«:/]|::)\s+|:\s+|\s*｜\s*|\s+(?=\([^()]*(?:\([^()]*\))?\)$)")
PAUSE = re.compile(r"\s+[-–—|(]|[:,;]\s|[、：（]")
MIN_SHARE = 0.3
MIN_PART = 5
MIN_LANGUAGE_SHARE = 0.1
HOME = re.compile(r"/(?:index\.\w+)?")
FOLDER = re.compile(r"(?:\w+:/)?/[^/]+(?=/)")
NO_NAMES = frozenset({"", "contents", "home", "home page", "index", "untitled", "welcome"})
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
    if affix := site_affix([page.title for page in pages]):
        return unbracketed(affix)
    title, count = Counter(page.title for page in pages).most_common(1)[0]
    if count > max(1, len(pages) / 2) and title.lower() not in NO_NAMES:
        return title
    folder = common_path([page.url.rpartition("/")[0] for page in pages])
    homes = (page for page in pages if is_home(page, folder))
    home = next(homes, pages[0] if len(pages) == 1 else None)
    if home and home.title.lower() not in NO_NAMES:
        return home.title
    host = re.sub(r":\d+$", "", host_of(pages[0].url))
    return host or plain(unquote(folder.rpartition("/")[2])) or "Pages"


class TitleRules(Struct, frozen=True):
    affix: str = ""
    shared: frozenset[str] = frozenset()
    """A title that most pages have is nobody's own."""
    parts: dict[str, str] = {}
    """The folders that end their titles with a name of their own."""

    def own_title(self, page: Survey) -> str:
        """The title without the site's name."""
        title = "" if page.title in self.shared else without_affix(page.title, self.affix)
        for folder, name in self.parts.items() if title == page.title else ():
            if page.url.startswith(f"{folder}/") and title.endswith(name):
                return unbracketed(name) if is_home(page, folder) else without_affix(title, name)
        return title


def title_rules(pages: Sequence[Survey]) -> TitleRules:
    titles = [page.title for page in pages]
    most = max(2, MIN_SHARE * len(titles))
    shared = frozenset(title for title, count in Counter(titles).items() if count > most)
    whole = TitleRules(site_affix(titles), shared)
    parts = {
        folder: name
        for folder, part in top_folders(pages).items()
        if (name := name_of_part([page for page in part if whole.own_title(page) == page.title]))
    }
    return TitleRules(whole.affix, shared, parts)


def top_folders(pages: Sequence[Survey]) -> dict[str, list[Survey]]:
    """The pages in each folder, or host, right below the one that holds them all."""
    top = common_path([page.url.rpartition("/")[0] for page in pages] or [""])
    folders = defaultdict(list)
    for page in pages:
        if folder := FOLDER.match(page.url, len(top)):
            folders[top + folder[0]].append(page)
    return folders


def name_of_part(pages: Sequence[Survey]) -> str:
    name = site_affix([page.title for page in pages])
    named = sum(page.title.endswith(name) for page in pages)
    return name if named >= max(MIN_PART, len(pages) / 2) else ""


def is_home(page: Survey, folder: str) -> bool:
    return bool(HOME.fullmatch(page.url.removeprefix(folder)))


def unbracketed(affix: str) -> str:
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


def site_affix(titles: Sequence[str]) -> str:
    """What many titles end or begin with, set off by a dash, a bar or brackets."""
    counts: Counter[str] = Counter()
    for title in titles:
        cuts = list(SEPARATOR.finditer(title))
        counts.update({title[cut.end() :] for cut in cuts} | {title[: cut.start()] for cut in cuts})
    most = max(counts.values(), default=0)
    if most < max(2, MIN_SHARE * len(titles)):
        return ""
    common = (affix for affix, count in counts.items() if count >= 0.9 * most)
    return max(common, key=lambda affix: (len(affix), affix))


def without_affix(title: str, affix: str) -> str:
    for cut in SEPARATOR.finditer(title):
        if title[cut.end() :] == affix:
            return title[: cut.start()]
        if title[: cut.start()] == affix:
            return title[cut.end() :]
    return title


def without_number(title: str) -> str:
    return SECTION_NUMBER.sub("", title)


def name_in(title: str) -> str:
    """A title, or its longest opening part, that is short enough to be a name; or else ""."""
    title = without_number(title)
    ends = [len(title), *reversed([cut.start() for cut in PAUSE.finditer(title)])]
    names = (title[:end].rstrip(" .:…") for end in ends)
    return next((name for name in names if fits_name(name) and is_balanced(name)), "")


def cut_to_name(title: str) -> str:
    """As `name_in`, but cut between words where the title has no pause."""
    return name_in(title) or textwrap.wrap(" ".join(title.split()[:MAX_NAME_WORDS]), MAX_NAME)[0]


def is_balanced(text: str) -> bool:
    return text.count("(") == text.count(")")
