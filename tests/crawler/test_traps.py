import calendar
import secrets
from datetime import date, timedelta

import pytest
from web import Site, crawl, moved, page, word

MONTHS = "leden únor březen duben květen červen červenec srpen září říjen listopad prosinec"


def diary(asked):
    """Days, weeks and years, forwards and backwards."""
    day = date.fromisoformat(asked.path.removeprefix("/diary/").replace("/", "-"))
    steps = (day + timedelta(days) for days in (-365, -7, -1, 1, 7, 365))
    text = f"Nothing on {calendar.day_name[day.weekday()]}, {day:%d %B %Y}."
    event = ["/fair"] if day == date(2031, 3, 4) else []
    return page(text, *(f"/diary/{step:%Y/%m/%d}" for step in steps), *event)


def foreign_months(asked):
    month = int(asked.path.partition("=")[2])
    return page(f"{MONTHS.split()[month % 12]} {month // 12}: nic", f"?m={month + 1}")


def with_visitor_ids(asked):
    name = asked.path.partition("?")[0].rpartition("/")[2]
    links = (f"/shop/{word(n)}?guest={secrets.token_hex(4)}" for n in range(12))
    return page(f"We sell {name}.", *links)


def anything(asked):
    if asked.path.startswith("/diary/"):
        return diary(asked)
    if asked.path.startswith("/hits/"):
        following = f"/hits/{int(asked.path[6:]) + 1}"
        return page(f"Nothing yet. You are visitor {secrets.randbelow(10**8)}.", following)
    if asked.path.startswith("/shop/"):
        return with_visitor_ids(asked)
    if asked.path.startswith("/maze/"):
        return page(f"You are at {asked.path}", "left/", "right/")
    if asked.path.startswith("/crumbs/"):
        return page(" > ".join(asked.path.split("/")), "in/")
    return moved("/sorry")


@pytest.fixture(scope="module")
def visited(tmp_path_factory):
    starts = "/diary/2031/03/01", "/cz?m=24000", "/shop/qb", "/maze/", "/crumbs/", "/log?p=0"
    routes = {
        "/": page("Welcome.", *starts, "/lost", "/grow?a=1", "/rain/0", "/hits/0"),
        **{
            f"/rain/{n}": page(f"Week {n} had {n * 7 + 90} mm.", f"/rain/{min(n + 1, 59)}")
            for n in range(60)
        },
        "/fair": page("The fair has a tug of war."),
        "/sorry": page("There is no such page."),
        "/cz": foreign_months,
        "/grow": lambda asked: page("Filters.", asked.path + "&a=1"),
        **{
            f"/log?p={n}": page(f"We picked {word(n)}.", f"?p={min(n + 1, 99)}") for n in range(100)
        },
        "*": anything,
    }
    with Site(routes) as site:
        yield crawl(tmp_path_factory.mktemp("traps"), site.url), site


@pytest.mark.parametrize(
    ("trap", "most"),
    [
        ("/diary/", 250),
        ("/cz", 40),
        ("/shop/", 450),
        ("/maze/", 20),
        ("/crumbs/", 10),
        ("/grow", 5),
        ("/hits/", 45),
    ],
)
def test_an_endless_series_is_left(visited, trap, most):
    crawled, site = visited
    assert 1 < len(site.asked(trap)) <= most
    assert "endless series" in {why for url, why in crawled.reasons.items() if trap in url}


def test_real_pages_among_them_are_held_once(visited):
    crawled, _ = visited
    assert len(crawled.holding("We picked")) == 100
    assert len(crawled.holding("Week")) == 60
    assert len(crawled.holding("We sell")) == 12
    assert crawled.holding("tug of war") == ["/fair"]


def test_a_redirect_to_the_apology_is_a_broken_link(visited):
    crawled, _ = visited
    assert crawled.skipped["/lost"].state == "failed"
    assert not crawled.holding("no such page")
