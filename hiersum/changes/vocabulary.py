"""Patterns for ages, dates and counters. They decide where too few pages change to teach us."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from hiersum.changes.prices import END, NUMBER, START


def _any_of(words: str) -> str:
    """A pattern for any of these, in which an underscore stands for a space."""
    return "(?:" + "|".join(words.split()).replace("_", " ") + ")"


STOCK = re.compile(
    START
    + _any_of(
        r"stock\b sold_out (?:un)?available ships\b deliver lager\b vorrät verfügbar lieferbar "
        "ausverkauft disponi[bv] épuisé agotad existencias quedan estoque esgotad esaurit voorraad "
        "dostępn наличи 在庫 残り 库存 재고"
    )
    + r"|\d (?:left|remaining)"
)
COUNTED = _any_of(
    "views? reads visit(?:or)?s? hits comments? repl(?:y|ies) responses? likes? shares? votes? "
    "downloads? followers? reviews? ratings? aufrufe? besucher kommentare? bewertung(?:en)? "
    "vues? commentaires? visites? visitas? vistas? comentarios? visualizaç\\w+ comentários? "
    "visualizzazioni comment[io] reacties? weergaven wyświetle\\w+ komentarz\\w* просмотр\\w* "
    "комментари\\w+ 回視聴 回閲覧 件のコメント 閲覧数 いいね "
    "次浏览 次阅读 阅读 浏览量? 条评论 조회수? min(?:ute)?s?_read"
)
COUNT = rf"(?:{NUMBER} ?[km万]?|no)"
COUNTER = re.compile(
    rf"{START}(?:{COUNT} ?{COUNTED}{END}|{COUNTED}\W{{1,3}}{COUNT}{END}"
    rf"|(?:viewed|read|downloaded) {COUNT} times)"
)
UPDATED = re.compile(
    "©|"
    + _any_of(
        "copyright updated? modified edited generated built reviewed retrieved accessed "
        "aktualis geändert stand: mise?_à_jour modifi[éc] actualiza atualiza aggiorna bijgewerkt "
        "обновлен 更新 수정"
    )
)
CHECKSUM = re.compile(r"\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}(?:-[0-9a-f]{4,})*\b")
ROUGHLY = _any_of("about almost over less_than a_few a_couple_of about_an? less_than_an?")
JUST_NOW = _any_of("just_now (?:a_)?moments?_ago gerade_eben à_l.instant ahora_mismo たった今 刚刚")
MONTHS = "january february march april may june july august september october november december"
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
RECENT = ("0 day ago", "1 day ago", "2 day ago", "1 week ago", "1 month ago")


class Calendar(NamedTuple):
    """The ways of a language, and of English, which themes often leave untranslated."""

    age: re.Pattern[str]
    """As in "3 days ago" and "yesterday"."""
    years: re.Pattern[str]
    """An age in years, which prose also gives."""
    date: re.Pattern[str]


@cache
def calendar(language: str) -> Calendar:
    sources = [_locale(code) for code in dict.fromkeys([language.partition("+")[0], "en"])]

    def words(names: str) -> str:
        return _longest_first(w for s in sources for name in names.split() for w in s.get(name, ()))

    def age(units: str) -> str:
        # CLDR's own phrases have the inflected forms, which the lists of words may lack.
        phrases = (
            phrase.replace("++", "+").replace("*+", "*")
            for source in sources
            for unit in units.split()
            for phrase in source.get("relative-type-regex", {}).get(rf"\1 {unit} ago", ())
        )
        ago, unit = words("ago"), words(units)
        forms = [
            rf"(?:{ROUGHLY} )?(?:\d+ ?|\w+ )?{unit}\.? ?{ago}",
            rf"{ago} (?:\w+ ){{0,2}}\d*{unit}",
        ]
        return "|".join([*forms, *sorted(phrases, key=len, reverse=True)])

    recent = (w for s in sources for day in RECENT for w in s.get("relative-type", {}).get(day, ()))
    ages = f"{JUST_NOW}|{age('year month week day hour minute second')}|{_longest_first(recent)}"
    month, day, year = words(MONTHS), r"\d\d?(?:st|nd|rd|th|er|\.)?", r"(?:19|20)\d\d"
    of = r"[.,]? (?:de |of )?"
    forms = [
        rf"{year} ?[-/.年년] ?\d\d? ?[-/.月월] ?\d\d?[日일]?",
        r"\d\d?[-/.] ?\d\d?[-/.] ?(?:19|20)?\d\d",
        rf"(?:{day}{of}{month}|{month}{of}{day}(?!\d))(?:{of}{year})?",
        rf"(?:{day} \w+{of}|{month}{of})?{year}",
    ]
    clock = r"(?:\W{0,3}\w{0,3} ?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)?"
    date = rf"(?:{words(WEEKDAYS)}\.?,? )?(?:{'|'.join(forms)}){clock}|\d\d?:\d\d:\d\d"
    return Calendar(
        age=re.compile(rf"{START}(?:{ages}){END}{clock}"),
        years=re.compile(age("year")),
        date=re.compile(rf"{START}(?<!\d)(?:(?:on|am|le|el|il) )?(?:{date})(?!\d)"),
    )


def _locale(code: str) -> dict[str, Any]:
    """A language's words for time, from the Unicode CLDR. Empty if it has none there."""
    with suppress(ModuleNotFoundError):
        return dict(import_module(f"dateparser.data.date_translation_data.{code}").info)
    return {}


def _longest_first(words: Iterable[str]) -> str:
    ordered = sorted({word.lower() for word in words}, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, ordered))})"
