"""An update changes only what its pages touch, and compares only what it must."""

import random

import pytest
from made import arranged, check_limits, listing, own, post, posts
from sites import SITE

from hiersum.model.content import Crumb, Traits
from hiersum.model.group import Group
from hiersum.topics import affinity
from hiersum.topics.arrange import Past

THEMES = {f"theme{letter}": 25 for letter in "abcdefghij"}
PAGES = [p for theme in THEMES for p in posts({theme: 25}, categories=[theme] * (theme < "themed"))]
PAGES += [listing(f"category/theme{letter}/", "", []) for letter in "abc"]


def stored(group):
    children = list(map(stored, group.children))
    return Group(group.own, children, id=group.id, url=group.url, settled=True)


def after(last, pages, partial, **past):
    past = Past(stored(last.root), last.next_id, last.churn, binding=True, partial=partial, **past)
    return arranged(pages, past)


def homes(found):
    return {url.removeprefix(SITE): group.id for url, group in found.root.homes().items()}


@pytest.fixture(scope="module")
def first():
    return arranged(PAGES)


@pytest.fixture(params=[True, False], ids=["partial", "full"])
def partial(request):
    return request.param


@pytest.fixture
def compared(monkeypatch):
    """The size of each set of pages whose neighbours were searched."""
    sizes, search = [], affinity.walk_overlap
    monkeypatch.setattr(affinity, "walk_overlap", lambda f: sizes.append(len(f)) or search(f))
    return sizes


def test_with_the_same_pages_nothing_is_compared_or_moved(first, partial, compared):
    assert after(first, PAGES, partial).root.urls == first.root.urls
    assert not compared


def test_new_pages_join_their_category_or_their_like(first, partial, compared):
    new = [post("filed", "themej", ["themea"]), post("unfiled", "themeh")]
    now, before = homes(after(first, PAGES + new, partial)), homes(first)
    assert before.items() <= now.items()
    assert now["filed"] == before["themea-0"]
    assert now["unfiled"] in {id for path, id in before.items() if path.startswith("themeh")}
    assert (max(compared) < 0.7 * len(PAGES)) == partial


def test_a_new_category_is_a_new_topic(first, partial):
    new = posts({"quince": 4}, categories=["Quince"])
    found = after(first, PAGES + new, partial)
    assert homes(first).items() <= homes(found).items()
    assert [own(sorted(g.urls)) for g in found.root.walk() if g.heading == "Quince"] == [own(new)]


def test_a_tree_that_breaks_the_limits_is_left_alone_where_it_is_not_touched(partial):
    pages = posts(dict.fromkeys(list(THEMES)[:4], 8))
    singles = [Group([page.url], id=f"t{n + 10}") for n, page in enumerate(pages[8:])]
    parents = [Group([], singles[n : n + 8], id=f"t{n + 50}") for n in (0, 8, 16)]
    touched = Group([page.url for page in pages[:8]], id="t1")
    past = Past(stored(Group([], [touched, *parents], id="t0")), 99, binding=True, partial=partial)
    same = arranged(pages, past)
    assert homes(same) == {own([url])[0]: g.id for url, g in past.root.homes().items()}
    later = after(same, [*pages, post("new", "themea")], partial)
    assert homes(later) == homes(same) | {"new": "t1"}


def test_documents_that_are_gained_move_no_page(first, partial):
    pdf = {"traits": Traits("document")}
    book = posts(
        {"themea": 20}, "book.pdf#{number}", breadcrumbs=(Crumb(SITE + "book.pdf", "B"),), **pdf
    )
    leaflets = posts(dict.fromkeys(THEMES, 8), "{theme}-{number}.pdf", **pdf)
    found = after(first, PAGES + book + leaflets, partial)
    assert homes(first).items() <= homes(found).items()
    assert len({homes(found)[path] for path in own(book)}) == 1
    assert not found.churn


@pytest.mark.parametrize("seed", range(2))
def test_the_limits_hold_through_partial_updates(seed):
    chance, every = random.Random(seed), [page for page in PAGES if page.kind == "content"]
    every += posts({"themea": 40}, "more-{number}", categories=["themea"])
    found = arranged(present := chance.sample(every, 120))
    for _ in range(4):
        absent = [page for page in every if page not in present]
        present = chance.sample(present, len(present) - 10) + chance.sample(absent, 25)
        found = after(found, present, True, rewritten={present[0].url})
        check_limits(found.root, present)
