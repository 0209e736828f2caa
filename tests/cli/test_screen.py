"""The tree that a run prints fits one screen."""

from dataclasses import replace

import pytest

from hiersum.cli.show import print_screenful, print_topic
from hiersum.model.tree import Overview, Page, Quote, Topic


def topic(name, children=()):
    size = sum(child.size for child in children) or 2
    return Topic(name, name, Quote("A label. " * 30, ""), (), (), size, (), tuple(children), None)


@pytest.mark.parametrize(
    ("widths", "lines", "opened"),
    [([2, 3], 8, 2), ([3, 4] + [2] * 10, 20, 2), ([12] * 12, 13, 0), ([0] * 200, 21, 0)],
)
def test_as_much_is_shown_as_there_is_room_for(monkeypatch, capsys, widths, lines, opened):
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setenv("COLUMNS", "80")
    children = [
        topic(f"t{n}", [topic(f"t{n}.{k}") for k in range(w)]) for n, w in enumerate(widths)
    ]
    print_screenful(topic("root", children), other_lines=4)
    shown = capsys.readouterr().out.splitlines()
    assert (len(shown), sum(".0 (" in line for line in shown)) == (lines, opened)
    assert max(map(len, shown)) <= 80
    assert ("181 more" in shown[-1]) == (len(widths) == 200)


def test_a_topic_shows_its_overview_examples_and_the_newest_of_all_its_pages(capsys):
    def year(number):
        pages = [Page(f"/{number}/{n}", f"Post {n}", f"{number}-0{n}-01") for n in (1, 2, 3)]
        label = Quote("It rained.", pages[0].url, example=True)
        return replace(topic(str(number)), pages=tuple(pages), size=3, label=label)

    years = [year(2020), year(2021)]
    diary = replace(topic("Diary", years), label=years[0].label, overview=Overview("Rain (6)"))
    print_topic(diary, 1)
    shown = capsys.readouterr().out
    assert shown.startswith("Diary (Diary, 6 pages)\nRain (6)\n")
    assert "2020 (2020, 3 pages)  For example: Post 1\n" in shown
    assert "Examples\n  It rained.\n    From Post 1  /2020/1\n" in shown
    newest = [line.split()[0] for line in shown.partition("Newest\n")[2].splitlines()]
    assert newest == ["2021-03-01", "2021-02-01", "2021-01-01", "2020-03-01", "2020-02-01"]
