"""Telling a price from any other figure. A new one is never noise, and is told first."""

import re
from dataclasses import dataclass
from functools import cache

from hiersum.language.cues import cue_pattern

DIGIT = re.compile(r"\d")
_SIGNS = r"(?:us|[acr])?\$|[¢-¥\u20a0-\u20c0฿֏؋﷼円元원]"
_CODES = (
    "usd|eur|gbp|chf|jpy|cny|rmb|inr|aud|cad|nzd|sek|nok|dkk|pln|czk|huf|ron|rub|uah|brl|mxn|zar"
    "|krw|sgd|hkd|idr|aed|kr|zł|kč|lei|rs|rp|rm|tl|грн"
)
_AMOUNT = r"(?>\d{1,12}(?:,\d\d(?=,\d))*(?:[.,'’ ]\d{3}(?!\d)){0,4}(?:[.,]\d{1,6})?[万千]?)"
_DECIMALS = re.compile(r"(?:(?<=^0)[.,]\d+|[.,](?!\d{3}$)\d+)$")


@dataclass(frozen=True)
class Price:
    """An amount is None where the price came or went. The currency is as the page writes it."""

    was: float | None
    now: float | None
    currency: str | None


def price_change(was: str | None, now: str | None) -> Price | None:
    """The first price that has changed, come or gone."""
    old, new = prices_in(was or ""), prices_in(now or "")
    if old == new:
        return None
    while old and new and old[0] == new[0]:
        del old[0], new[0]
    while old and new and old[-1] == new[-1]:
        del old[-1], new[-1]
    return Price(old[0][0] if old else None, new[0][0] if new else None, (new or old)[0][1])


def prices_in(text: str) -> list[tuple[float, str | None]]:
    found = _pattern().finditer(text) if DIGIT.search(text) else ()
    return [(_amount(match["amount"]), match["before"] or match["after"]) for match in found]


def _amount(text: str) -> float:
    figure = text.rstrip("万千")
    decimals = _DECIMALS.search(figure)
    whole = re.sub(r"\D", "", figure[: decimals.start()] if decimals else figure)
    amount = float(f"{whole}.{decimals[0][1:] if decimals else 0}")
    return amount * {"万": 10_000, "千": 1000}.get(text[-1], 1)


@cache
def _pattern() -> re.Pattern[str]:
    names, called, sums = (
        cue_pattern(f"changes.{cue}").pattern for cue in ("currencies", "price", "no_price")
    )
    currency = rf"{_SIGNS}|(?<![a-zà-žа-я])(?:{_CODES})(?![a-zà-žа-я])|{names}"
    # A style sheet may add the sign, so a line or a cell such as "4.99" counts too.
    bare = r"(?:^|(?<=\| ))(?=[1-9]\d*[.,](?:\d[059]|-)(?:$| \|))"
    return re.compile(
        rf"(?:(?P<before>{currency})\.? ?|(?P<called>{called}\W{{0,3}}?|{bare}))?"
        rf"(?<![\d.,])(?P<amount>{_AMOUNT})(?! ?(?:{sums}|%))"
        rf"(?(before)|(?:(?:[.,:][-–])? ?(?P<after>{currency})|(?(called)(?! ?[^\W\d])|(?!))))",
        re.IGNORECASE,
    )
