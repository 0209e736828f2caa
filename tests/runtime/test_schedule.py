import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from hiersum.errors import HiersumError
from hiersum.runtime.schedule import cron, every

# In 2026 its clocks go from 02:00 to 03:00 on 29 March, and from 03:00 to 02:00 on 25 October.
BERLIN = ZoneInfo("Europe/Berlin")


def following(schedule, start, count):
    times = [datetime.fromisoformat(start)]
    for _ in range(count):
        times.append(schedule(times[-1]))
    return [time.astimezone(BERLIN).strftime("%d %H:%M%z") for time in times[1:]]


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("6h", 21_600), ("90s", 90), ("1h30m", 5400), (" 1.5 H ", 5400), ("1w 1d", 691_200)],
)
def test_intervals(text, seconds):
    start = datetime(2026, 1, 1, tzinfo=UTC)
    assert every(text)(start) - start == timedelta(seconds=seconds)


@pytest.mark.parametrize(
    "text", ["", "6", "h", "0s", "-1h", "1,5h", "1month", "5ms", "400d", "99999999w" * 20]
)
def test_bad_intervals(text):
    with pytest.raises(HiersumError, match="no interval"):
        every(text)


@pytest.mark.parametrize(
    "text", ["", "@reboot", "@fortnightly", "0 3 * *", "61 * * * *", "0 0 30 2 *"]
)
def test_bad_cron_schedules(text):
    with pytest.raises(HiersumError, match="no cron schedule"):
        cron(text, UTC)


@pytest.mark.parametrize(
    ("name", "due"),
    [
        ("@hourly", "2026-03-04 06:00"),
        (" @Daily ", "2026-03-05 00:00"),
        ("@midnight", "2026-03-05 00:00"),
        ("@weekly", "2026-03-08 00:00"),
        ("@monthly", "2026-04-01 00:00"),
        ("@yearly", "2027-01-01 00:00"),
        ("@annually", "2027-01-01 00:00"),
        ("0 3 * jun MON", "2026-06-01 03:00"),
    ],
)
def test_the_names_that_cron_takes(name, due):
    wednesday = datetime(2026, 3, 4, 5, 30, tzinfo=UTC)
    assert cron(name, UTC)(wednesday) == datetime.fromisoformat(f"{due}Z")


def test_an_interval_is_elapsed_time():
    evening = datetime(2026, 3, 28, 22, tzinfo=BERLIN)
    assert every("6h")(evening).astimezone(BERLIN).hour == 5


def test_a_time_that_is_skipped_runs_after_the_gap():
    times = following(cron("30 2 * * *", BERLIN), "2026-03-28T00:00+01:00", 3)
    assert times == ["28 02:30+0100", "29 03:00+0200", "30 02:30+0200"]


def test_a_time_that_comes_twice_runs_once():
    nightly = cron("30 2 * * *", BERLIN)
    assert following(nightly, "2026-10-25T00:00+02:00", 2) == ["25 02:30+0200", "26 02:30+0100"]
    assert following(nightly, "2026-10-25T02:10+01:00", 1) == ["26 02:30+0100"]


def test_an_hourly_schedule_runs_in_both_of_the_hours():
    times = following(cron("0 * * * *", BERLIN), "2026-10-25T01:30+02:00", 3)
    assert times == ["25 02:00+0200", "25 02:00+0100", "25 03:00+0100"]


def test_a_daily_run_is_never_past_and_never_left_out():
    chance = random.Random(1)
    for _ in range(300):
        change = chance.choice(
            [datetime(2026, 3, 29, tzinfo=UTC), datetime(2026, 10, 25, tzinfo=UTC)]
        )
        now = change + timedelta(hours=chance.uniform(-3, 4))
        due = cron(f"{chance.randrange(60)} {chance.randrange(5)} * * *", BERLIN)(now)
        assert timedelta() < due - now <= timedelta(hours=25)
