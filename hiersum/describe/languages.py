"""The few words of a name that do not come from the site."""

import re
from collections.abc import Sequence
from typing import NamedTuple

LANGUAGE_NAMES = {
    "ar": "العربية",
    "bg": "Български",
    "ca": "Català",
    "cs": "Čeština",
    "da": "Dansk",
    "de": "Deutsch",
    "el": "Ελληνικά",
    "en": "English",
    "es": "Español",
    "fa": "فارسی",
    "fi": "Suomi",
    "fr": "Français",
    "he": "עברית",
    "hi": "हिन्दी",
    "hr": "Hrvatski",
    "hu": "Magyar",
    "id": "Bahasa Indonesia",
    "it": "Italiano",
    "ja": "日本語",
    "ko": "한국어",
    "nb": "Norsk",
    "nl": "Nederlands",
    "no": "Norsk",
    "pl": "Polski",
    "pt": "Português",
    "ro": "Română",
    "ru": "Русский",
    "sk": "Slovenčina",
    "sv": "Svenska",
    "th": "ไทย",
    "tr": "Türkçe",
    "uk": "Українська",
    "vi": "Tiếng Việt",
    "zh": "中文",
}
"""What languages call themselves, for branches of translations. Any other goes by its code."""


class Wording(NamedTuple):
    joint: str
    more: str
    others: str


WORDINGS = {
    "ca": Wording(" i ", " i més", "Altres pàgines"),
    "cs": Wording(" a ", " a další", "Ostatní stránky"),
    "da": Wording(" og ", " og mere", "Andre sider"),
    "de": Wording(" und ", " und mehr", "Weitere Seiten"),
    "en": Wording(" and ", " and more", "Other pages"),
    "es": Wording(" y ", " y más", "Otras páginas"),
    "fi": Wording(" ja ", " ja muuta", "Muut sivut"),
    "fr": Wording(" et ", " et autres", "Autres pages"),
    "id": Wording(" dan ", " dan lainnya", "Halaman lain"),
    "it": Wording(" e ", " e altro", "Altre pagine"),
    "ja": Wording("と", "ほか", "その他のページ"),
    "ko": Wording(", ", " 외", "기타 페이지"),
    "nl": Wording(" en ", " en meer", "Overige pagina's"),
    "pl": Wording(" i ", " i inne", "Inne strony"),
    "pt": Wording(" e ", " e mais", "Outras páginas"),
    "ru": Wording(" и ", " и другое", "Другие страницы"),
    "sv": Wording(" och ", " med mera", "Övriga sidor"),
    "tr": Wording(" ve ", " ve diğerleri", "Diğer sayfalar"),
    "uk": Wording(" і ", " та інше", "Інші сторінки"),
    "zh": Wording("与", "等", "其他页面"),
}
"""Each language's "and", "and more" and "Other pages"."""
NEUTRAL = Wording(" & ", "…", "")
PUNCTUATION = re.compile(r"[—–,:(、，?&]")


def joined(parts: Sequence[str], language: str) -> str:
    return WORDINGS.get(language, NEUTRAL).joint.join(parts)


def and_more(phrase: str, language: str) -> str:
    return phrase + WORDINGS.get(language, NEUTRAL).more


def other_pages(language: str) -> str:
    return WORDINGS.get(language, NEUTRAL).others


def is_compound(phrase: str, language: str) -> bool:
    """Whether it has parts already, so that with another it would make a list."""
    return WORDINGS.get(language, NEUTRAL).joint in phrase or bool(PUNCTUATION.search(phrase))
