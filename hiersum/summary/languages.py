"""The few words of a name that do not come from the site."""

import re
from collections.abc import Sequence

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

JOINING = {
    "ca": (" i ", " i més"),
    "cs": (" a ", " a další"),
    "da": (" og ", " og mere"),
    "de": (" und ", " und mehr"),
    "en": (" and ", " and more"),
    "es": (" y ", " y más"),
    "fi": (" ja ", " ja muuta"),
    "fr": (" et ", " et autres"),
    "id": (" dan ", " dan lainnya"),
    "it": (" e ", " e altro"),
    "ja": ("と", "ほか"),
    "ko": (", ", " 외"),
    "nl": (" en ", " en meer"),
    "pl": (" i ", " i inne"),
    "pt": (" e ", " e mais"),
    "ru": (" и ", " и другое"),
    "sv": (" och ", " med mera"),
    "tr": (" ve ", " ve diğerleri"),
    "uk": (" і ", " та інше"),
    "zh": ("与", "等"),
}
"""Each language's "and", and its "and more"."""
NEUTRAL = (" & ", "…")
PUNCTUATION = re.compile(r"[—–,:(、，?&]")


def joined(parts: Sequence[str], language: str) -> str:
    return JOINING.get(language, NEUTRAL)[0].join(parts)


def and_more(phrase: str, language: str) -> str:
    return phrase + JOINING.get(language, NEUTRAL)[1]


def is_compound(phrase: str, language: str) -> bool:
    """Whether it has parts already, so that with another it would make a list."""
    return JOINING.get(language, NEUTRAL)[0] in phrase or bool(PUNCTUATION.search(phrase))
