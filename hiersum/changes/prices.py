"""Telling a price from any other figure. A new one is never noise, and is told first."""

import re

SIGNS = r"[$¢-¥\u20a0-\u20c0฿֏؋﷼円元원]"
CODES = (
    "usd|eur|gbp|chf|jpy|cny|rmb|inr|aud|cad|nzd|sek|nok|dkk|pln|czk|huf|ron|rub|uah|brl|mxn|zar"
    r"|krw|sgd|hkd|idr|aed|kr|zł|kč|lei|rs|rp|rm|tl|руб\w*|грн|dollars?|dólares|pounds?|pence"
    "|euros?|cents?|francs?|franken|pesos?|reais|rupees?|kron[eo]r|yen|yuan|złotych"
)
CALLED_PRICE = "price|costs?|fee|preis|prix|precio|preço|prezzo|prijs|pris|cena|цена|価格|价格"
# Edges of a word that also hold in scripts without spaces, and next to a figure.
START, END = r"(?<![a-zà-žа-я])", r"(?![a-zà-žа-я])"
NUMBER = r"\d{1,12}(?:[.,'’ ]\d{1,3}){0,4}"
CURRENCY = rf"(?:{SIGNS}|{START}(?:{CODES}){END})"
PRICE = re.compile(
    rf"{CURRENCY}\.? ?{NUMBER}"
    rf"|(?<![\d.,]){NUMBER}(?:[.,:]-)? ?[万千]?{CURRENCY}"
    rf"|{START}(?:{CALLED_PRICE})\W{{0,3}}{NUMBER}"
    # A style sheet may add the sign, so two decimals with no unit count too.
    r"|(?<![\d.,])[1-9]\d*[.,](?:\d\d(?![.,]?\d| ?(?:m?s|sec\w*|k|[kmg]b|°\w?)\b| ?%)|-)"
)
DIGIT = re.compile(r"\d")


def changes_price(was: str | None, now: str | None) -> bool:
    """Whether a price has changed, come or gone."""
    return prices_in(was or "") != prices_in(now or "")


def prices_in(text: str) -> list[str]:
    return PRICE.findall(text.lower()) if DIGIT.search(text) else []
