"""The few words of a name or an overview that do not come from the site."""

import re
from collections.abc import Sequence

from hiersum.language.cues import own_cues
from hiersum.language.languages import UNSPACED_LANGUAGES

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


def joint(language: str) -> str:
    word = _word("joint", language, "&")
    return word if language in UNSPACED_LANGUAGES and word != "&" else f" {word} "


def listed(parts: Sequence[str], language: str) -> str:
    """As "cakes, pies and tarts". Where a part has an "and" of its own, commas alone serve."""
    comma, last = "、" if language in ("ja", "zh") else ", ", joint(language)
    if len(parts) < 2 or any(last in part for part in parts):
        return comma.join(parts)
    return joined([comma.join(parts[:-1]), parts[-1]], language)


def joined(parts: Sequence[str], language: str) -> str:
    text = joint(language).join(parts)
    return re.sub(r" y (?=h?[ií][^aeo])", " e ", text) if language == "es" else text


def years(first: str, last: str, language: str) -> str:
    word = _word("span", language, "")
    return (f" {word} " if word else "–").join(dict.fromkeys((first[:4], last[:4])))


def other_pages(language: str) -> str:
    return _word("other", language, "Other pages")


def _word(name: str, language: str, default: str) -> str:
    return min(own_cues(f"names.{name}", language.partition("+")[0]), default=default)
