"""Dates as pages write them. One that could be read in two ways is not read."""

import re
from contextlib import suppress
from datetime import date, datetime

MONTH_NAMES = (
    "january januar jänner janvier enero gennaio janeiro januari января stycznia",
    "february februar février febrero febbraio fevereiro februari февраля lutego",
    "march märz mars marzo março maart марта marca",
    "april avril abril aprile апреля kwietnia",
    "may mai mayo maggio maio mei maj мая maja",
    "june juni juin junio giugno junho июня czerwca",
    "july juli juillet julio luglio julho июля lipca",
    "august août agosto augustus augusti августа sierpnia",
    "september septembre septiembre settembre setembro сентября września",
    "october oktober octobre octubre ottobre outubro октября października",
    "november novembre noviembre novembro ноября listopada",
    "december dezember décembre diciembre dicembre dezembro декабря grudnia",
)
MONTHS = {
    name[:length]: month
    for month, names in enumerate(MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, None)
    if name[:length] != "jui"  # June or July.
}
YEAR, DAY, NAME = r"(?P<year>(?:19|20)\d\d)", r"(?P<day>\d\d?)", r"(?P<month>[^\W\d]{3,12})\.?"
FORMS = tuple(
    re.compile(rf"(?<![\w/]){form}(?!\d)")
    for form in (
        rf"{YEAR}(?:[-/.]| ?[年년] ?)(?P<month>\d\d?)(?:[-/.]| ?[月월] ?){DAY}",
        rf"{DAY}(?:st|nd|rd|th|er|\.|º)?[ -](?:de |of )?{NAME},?[ -](?:del? )?{YEAR}",
        rf"{NAME} {DAY}(?:st|nd|rd|th)?,? {YEAR}",
        rf"{YEAR} {NAME} {DAY}",
        rf"{DAY}\.(?P<month>\d\d?)\.{YEAR}",
        rf"(?P<day>1[3-9]|[23]\d)/(?P<month>\d\d?)/{YEAR}",
        rf"(?P<month>\d\d?)/(?P<day>1[3-9]|[23]\d)/{YEAR}",
    )
)
ANY_YEAR = re.compile(r"(?:19|20)\d\d")
PLACEHOLDERS = ("0001-", "1970-01-01")
"""What programs write for a date that they do not have."""


def iso_date(value: str) -> str | None:
    """A date for machines in ISO 8601, with its time if it has one; or else as `dates_in`."""
    value = value.strip()
    if value.startswith(PLACEHOLDERS):
        return None
    with suppress(ValueError):
        if re.match(r"\d{4}-\d\d-\d\d[T ]\d", value):
            moment = datetime.fromisoformat(value).isoformat(timespec="seconds")
            return moment.replace("+00:00", "Z") if value.endswith("Z") else moment
    return next((day for _, _, day in dates_in(value)), None)


def dates_in(text: str) -> list[tuple[int, int, str]]:
    """The start, end and ISO form of each date, in reading order."""
    found = []
    for form in FORMS if ANY_YEAR.search(text) else ():
        for match in form.finditer(text):
            name = match["month"].lower()
            with suppress(ValueError):
                month = MONTHS.get(name) or int(name)
                day = date(int(match["year"]), month, int(match["day"]))
                found.append((*match.span(), day.isoformat()))
    return sorted(found)
