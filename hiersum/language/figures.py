"""Raised and lowered figures in plain text, so that none joins its neighbour: 10⁹ is not 109."""

import re
from unicodedata import normalize

_PLAIN, RAISED, LOWERED = "0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎"
_RAISE, _LOWER = str.maketrans(_PLAIN, RAISED), str.maketrans(_PLAIN, LOWERED)
_FIGURES = re.compile(rf"[{re.escape(_PLAIN)}, ]+")
_ENDING = re.compile(r"(?i:st|nd|rd|th|(?:[èe]r|[èe]?[rm]e|lle|[eoa])s?|tm)|\W+|[ºª]|[.,€]\d\d")
"""What is raised only for its looks: 1st, 1er, Mme, ®, and the $ and .99 of a price."""
_UP, _DOWN, _CURRENCY = f"[{RAISED[:10]}]", f"[{LOWERED[:10]}]", r"(?:[$£€¥₹]|CHF|EUR|USD|kr\b|zł)"
_FRACTION = re.compile(rf"(?<!{_UP})({_UP}{{1,3}})(?: ?[/⁄] ?({_DOWN}+)|⁄(\d+))")
_VULGAR = {normalize("NFKC", sign): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
PRICE = re.compile(r"[$£€¥₹₩₽]\s?\d|\d\s?(?:[$£€¥円元₽]|kr\b|zł)")
_AMOUNT = r"\d(?:[\d.,]{0,12}\d)?"
_CENTS = re.compile(
    rf"({_CURRENCY} ?)?(?<![\d.,])({_AMOUNT})([.,]?) ?({_UP}{{2}})(?!{_UP})(?(1)|(?= ?{_CURRENCY}))"
)


def raised(text: str) -> str:
    """Unicode's raised figures where it has them, and else a caret: 10⁹, x^n, e^(2x)."""
    if _ENDING.fullmatch(core := text.strip()) and core not in ("+", "-", "−"):
        return text
    return _shifted(text, _RAISE, "^")


def lowered(text: str) -> str:
    """As in H₂O, x_i and V_(max)."""
    return _shifted(text, _LOWER, "_") if any(map(str.isalnum, text)) else text


def _shifted(text: str, table: dict[int, int], sign: str) -> str:
    core = text.strip()
    if not core or _FIGURES.fullmatch(core):
        return text.translate(table)
    return text.replace(core, sign + (core if len(core) == 1 else f"({core})"))


def settled(line: str) -> str:
    """With fractions and prices as they are typed: 1¹/₂ is 1½, and €4⁹⁹ is €4.99."""
    return _CENTS.sub(_price, _FRACTION.sub(_fraction, line))


def _fraction(found: re.Match[str]) -> str:
    typed = normalize("NFKC", f"{found[1]}⁄{found[2] or found[3]}")
    follows_digit = found.string[found.start() - 1 : found.start()].isdecimal()
    return _VULGAR.get(typed) or " " * follows_digit + typed.replace("⁄", "/")


def _price(found: re.Match[str]) -> str:
    currency, amount, point, cents = found.groups("")
    if re.search(r"[.,]\d\d?$", amount):  # It has its cents, so this is a note's mark.
        return found[0]
    point = point or ("," if "." in amount else ".")
    return f"{currency}{amount}{point}{normalize('NFKC', cents)}"
