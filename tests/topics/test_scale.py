"""Sites that are large or deep."""

import pytest
from made import arranged, check_limits, own, post, posts
from sites import SITE

from hiersum.model.content import Crumb
from hiersum.model.work import Executor
from hiersum.topics import affinity, cells, regrouping


def backwards(function, items):
    """Like workers that finish in another order."""
    return reversed([function(item) for item in reversed(list(items))])


def test_cells_and_blocks_find_the_themes_whoever_does_the_work(monkeypatch):
    monkeypatch.setattr(affinity, "MAX_EXACT", 100)
    monkeypatch.setattr(cells, "CELLS", 84)
    monkeypatch.setattr(cells, "BLOCK", 120)
    monkeypatch.setattr(regrouping, "MAX_FINE", 60)
    sizes, search = [], affinity.walk_overlap
    monkeypatch.setattr(affinity, "walk_overlap", lambda f: sizes.append(len(f)) or search(f))
    pages = posts({f"theme{letter}": 50 for letter in "abcdefgh"})
    root = arranged(pages).root
    assert max(sizes) <= 120
    assert sum(sizes[1:]) == len(pages)
    assert [len({path[:6] for path in own(child.urls)}) for child in root.children] == [1] * 8
    check_limits(root, pages)
    assert arranged(pages, executor=Executor(backwards)).root.urls == root.urls


def link_in_a_chain(number, step):
    parent = Crumb(f"{SITE}{number + step}", "Up")
    return post(str(number), f"theme{number // 40}", breadcrumbs=(parent,))


DEEP = {
    "each names the one before": lambda n: link_in_a_chain(n, -1),
    "each names the next": lambda n: link_in_a_chain(n, 1),
    "each in the folder of the last": lambda n: post("a/" * n, f"theme{n // 40}"),
    "each in one more category": lambda n: post(
        str(n), f"theme{n // 40}", [f"C{k}" for k in range(n // 10)]
    ),
}


@pytest.mark.parametrize("form", DEEP)
def test_600_levels_give_a_tree_within_the_limits(form):
    pages = list(map(DEEP[form], range(600)))
    check_limits(arranged(pages).root, pages)
