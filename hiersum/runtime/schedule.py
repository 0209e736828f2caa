"""When the next run is due. Nothing here reads a clock: the time is handed in."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, tzinfo

from cronsim import CronSim, CronSimError
from tzlocal import get_localzone

from hiersum.errors import HiersumError

Schedule = Callable[[datetime], datetime]
"""Told when a run started, it gives the time of the next, in UTC."""

SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
NICKNAMES = {
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
    "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * 0",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@hourly": "0 * * * *",
}
SPAN = re.compile(r"(\d+(?:\.\d+)?) *([smhdw]) *")


def chosen(interval: str | None, times: str | None) -> Schedule:
    """From the settings `every` and `cron`."""
    if interval and not times:
        return every(interval)
    if times and not interval:
        try:
            return cron(times, get_localzone())
        except LookupError as error:
            raise HiersumError("The time zone is unknown; set TZ, as in Europe/Berlin.") from error
    raise HiersumError("Give either --every or --cron.")


def every(text: str) -> Schedule:
    """An interval of elapsed time, such as 6h or 1h30m, whatever the clocks on the wall do."""
    if not 1 <= (seconds := seconds_in(text)) <= 366 * SECONDS["d"]:
        raise HiersumError(f"'{text}' is no interval from 1s to 366d; write it like 30m, 6h or 1d.")
    return lambda started: started.astimezone(UTC) + timedelta(seconds=seconds)


def seconds_in(text: str) -> float:
    """The length of a span such as 7d or 1h30m, or 0 if it is none."""
    spans = text.strip().lower()
    seconds = sum(float(count) * SECONDS[unit] for count, unit in SPAN.findall(spans))
    return 0 if SPAN.sub("", spans) else seconds


def cron(expression: str, zone: tzinfo) -> Schedule:
    """Times on the wall in this zone, with daylight saving as Debian's cron handles it."""
    if (name := expression.strip().lower()) == "@reboot":
        raise HiersumError("'@reboot' is no cron schedule that repeats; use 'hiersum run' for it.")
    fields = NICKNAMES.get(name, expression)

    def next_run(started: datetime) -> datetime:
        times = (due.astimezone(UTC) for due in CronSim(fields, started.astimezone(zone)))
        # In an hour that comes twice, the next time on the wall may have passed already.
        return next(due for due in times if due > started)

    try:
        next_run(datetime(2000, 1, 1, tzinfo=UTC))
    except (CronSimError, StopIteration) as error:
        cause = str(error).lower() or "it never matches"
        raise HiersumError(
            f"'{expression}' is no cron schedule ({cause}); write it like '0 3 * * *'."
        ) from error
    return next_run
