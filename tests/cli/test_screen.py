"""The tree that a run prints fits one screen."""

import pytest

from hiersum.cli.show import print_screenful
from hiersum.model.tree import Quote, Topic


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
