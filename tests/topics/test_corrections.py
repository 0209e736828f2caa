"""A correction moves what it names and nothing else, and deleting it undoes that."""

import random
from dataclasses import replace

import pytest
from made import arranged, listing, posts
from sites import SITE

from hiersum.errors import HiersumError
from hiersum.model.group import Group
from hiersum.model.tree import Page, Quote, Topic
from hiersum.options import NewTopic
from hiersum.topics.absence import drop_empty
from hiersum.topics.past import Past, groups_of, nodes_in

THEMES = {f"theme{letter}": 14 for letter in "abcdef"}
PAGES = posts(THEMES) + posts({"themeg": 6, "themeh": 6}, categories=["Both"])


def published(group):
    pages, children = [Page(url, "") for url in group.own], map(published, group.children)
    return Topic(group.id, "", Quote("", ""), (), (), 0, pages, list(children), None, group.url)


def after(last, pages=PAGES, fresh=False, partial=False, **corrections):
    root, memory = published(last.root), last.memory
    own, shown = groups_of(root, memory.uncorrected, {}), groups_of(root, {}, {})
    ways = {"binding": not fresh, "partial": partial, "published": shown, "memory": memory}
    return arranged(pages, Past(own, last.next_id, last.churn, **ways), **corrections)


def homes(found):
    return {url: group.id for url, group in found.root.homes().items()}


def parents(found):
    return {child.id: group.id for group in found.root.walk() for child in group.children}


def topic_of(found, theme):
    wanted = {url for url in found.root.urls if theme in url}
    return next(group for group in found.root.walk() if set(group.urls) == wanted)


@pytest.fixture(scope="module")
def first():
    return arranged(PAGES)


def random_corrections(chance, found):
    ids = [*parents(found), "mine"]
    leaves = [group.id for group in found.root.walk() if not group.children]
    moved, merged = chance.sample(leaves, 2)
    others = [id for id in ids if id not in (moved, merged)]
    globs = [page.url for page in chance.sample(PAGES, 3)] + [f"*-{chance.randrange(6)}"]
    return {
        "add": {"mine": NewTopic("Mine", chance.choice(["t0", *others[:-1]]))},
        "move": {moved: chance.choice(others)},
        "merge": {merged: chance.choice(others)},
        "pin": {glob: chance.choice(ids) for glob in globs},
    }


@pytest.mark.parametrize("seed", range(8))
def test_random_corrections_move_what_they_name_and_are_undone(first, seed):
    chance = random.Random(seed)
    said, fresh = random_corrections(chance, first), seed % 2
    *_, glob = pins = said["pin"]
    wanted = homes(first) | {url: pins[glob] for url in homes(first) if url.endswith(glob[1:])}
    wanted = {url: pins.get(url, id) for url, id in wanted.items()}
    wanted = {url: said["merge"].get(id, id) for url, id in wanted.items()}
    above = parents(first) | {"mine": said["add"]["mine"].under} | said["move"]

    found = after(first, fresh=fresh, **said)
    assert homes(found) == wanted
    assert parents(found).items() <= above.items()
    assert all(group.size for group in found.root.walk())
    moved = {url for url, _ in homes(first).items() ^ wanted.items()}
    assert set(found.corrected) == moved | (parents(first).keys() ^ parents(found).keys())
    again = after(found, fresh=not fresh, **said)
    assert (homes(again), again.corrected) == (wanted, ())
    undone = after(again)
    assert dict(nodes_in(undone.root)) == dict(nodes_in(first.root))
    assert undone.corrected == found.corrected


@pytest.mark.parametrize("seed", range(3))
def test_our_own_tree_grows_as_if_there_were_no_corrections(first, seed):
    said = random_corrections(random.Random(seed), first)
    grown = PAGES[1:] + posts({"themeb": 2, "quince": 5}, "new-{theme}-{number}x")
    undone = after(after(after(first, **said), grown, **said), grown)
    assert homes(undone) == homes(after(first, grown))


@pytest.mark.parametrize("partial", [True, False])
def test_a_new_page_joins_the_users_topic_that_holds_its_like(first, partial):
    said = {"add": {"mine": NewTopic("Mine")}, "pin": {"themea-*": "mine"}}
    grown = PAGES + posts({"themea": 2, "themeb": 2}, "new{number}.{theme}")
    found = after(after(first, **said), grown, partial=partial, **said)
    for later in (found, after(found, grown, fresh=True, **said)):
        mine = {url for url, id in homes(later).items() if id == "mine"}
        assert mine == {page.url for page in grown if "themea" in page.url}
    assert "mine" not in homes(after(found, grown, add=said["add"])).values()


def test_a_topic_that_a_correction_names_outlasts_a_grouping_that_would_not_make_it(first):
    mixed, part = [page.url for page in PAGES[:70:3]], topic_of(first, "themef")
    root = first.root.restricted(set(first.root.urls) - {*mixed, *part.urls})
    drop_empty(root)
    root.children.append(Group(mixed, [part], id="t90"))
    found = after(replace(first, root=root), fresh=True, rename={"t90": "Mine"})
    assert {url for url, id in homes(found).items() if id == "t90"} == set(mixed)
    assert parents(found)[part.id] == "t90"
    assert sorted(found.root.urls) == sorted(first.root.urls)
    assert "t90" not in parents(after(replace(first, root=root), fresh=True))


def test_a_topic_may_be_merged_into_one_below_it_and_two_may_change_places(first):
    one, other = (topic_of(first, theme).id for theme in ("themea", "themeb"))
    found = after(first, move={one: other}, merge={other: one})
    assert (
        topic_of(first, "themea").size * 2 == next(g for g in found.root.walk() if g.id == one).size
    )
    assert parents(found)[one] == parents(first)[other]
    inner = next(id for id, parent in parents(first).items() if parent != "t0")
    outer = parents(first)[inner]
    assert parents(after(first, move={outer: inner, inner: "t0"}))[outer] == inner


def test_a_wildcard_takes_no_listing_and_the_longest_glob_wins(first):
    pins = {"*": "t1", "themea-1*": "t2", SITE + "themea-10": "t3", "named/index.html": "t2"}
    found = homes(
        after(first, [*PAGES, listing("all/", "", []), listing("named/", "", [])], pin=pins)
    )
    paths = "all/", "named/", "themea-0", "themea-1", "themea-10"
    assert [found.get(SITE + path) for path in paths] == [None, "t2", "t1", "t2", "t3"]


@pytest.mark.parametrize(
    ("said", "message"),
    [
        ({"move": {"t1": "t2", "t2": "t1"}}, "move.t2 cannot hold: it makes a circle, t2 under t1"),
        ({"move": {"t1": "t1"}}, "move.t1 .* circle"),
        ({"merge": {"t1": "t2", "t2": "t1"}}, "merge.t2 .* circle"),
        ({"add": {"a": NewTopic("A", "b"), "b": NewTopic("B", "a")}}, "add.b .* circle"),
        ({"move": {"t0": "t1"}}, "move.t0 .* root"),
        ({"merge": {"t1": "t99"}}, "merge.t1 .* no topic t99"),
        ({"add": {"a": NewTopic("A", "t99")}}, "add.a .* no topic t99"),
    ],
)
def test_what_cannot_hold_is_refused_by_name(first, said, message):
    with pytest.raises(HiersumError, match=message):
        after(first, **said)


def test_a_topic_whose_own_pages_are_gone_keeps_what_the_user_gave_it(first):
    gone, pinned = topic_of(first, "themea").id, SITE + "themeb-0"
    rest = [page for page in PAGES if "themea" not in page.url]
    found = after(after(first, pin={pinned: gone}), rest, pin={pinned: gone})
    assert homes(found)[pinned] == gone
    with pytest.raises(HiersumError, match=f"no topic {gone}"):
        after(after(first, rest), rest, move={gone: "t0"})


@pytest.mark.parametrize("way", [{}, {"partial": True}, {"fresh": True}], ids=str)
@pytest.mark.parametrize("left", [0, 1, 9])
def test_pages_that_come_back_find_their_topic_in_its_place(first, way, left):
    night = after(first, PAGES[14 - left :])
    back = after(after(night, PAGES[14 - left :]), **way)
    assert (homes(back), parents(back)) == (homes(first), parents(first))
    assert not back.memory.absences
