"""The changes of several runs, joined, and those of a part of the tree."""

import random
from dataclasses import replace
from itertools import count, pairwise

from trees import SITE, TIME, garden

from hiersum.changes.records import (
    Changes,
    Difference,
    PageChange,
    PageChanges,
    SharedChanges,
    SharedDifference,
    TopicChanges,
    TopicNews,
    TopicRef,
)
from hiersum.changes.scope import within, without
from hiersum.changes.span import Span, composed
from hiersum.changes.trees import page_changes


def between(run, old, new):
    """The changes between two sites, each a mapping from a page's number to (URL, topic, text)."""
    was, now = ({url: ("Title", topic) for url, topic, _ in s.values()} for s in (old, new))
    both = old.keys() & new.keys()
    diffs = {new[n][0]: (Difference(old[n][2], new[n][2]),) for n in both if old[n][2] != new[n][2]}
    moved = {new[n][0]: old[n][0] for n in both if old[n][0] != new[n][0]}
    pages = page_changes(was, now, diffs.keys(), moved)

    def told(found):
        return tuple(
            replace(p, diff=diffs[p.url], omitted=0) if p.url in diffs else p for p in found
        )

    return Changes(
        run, run - 1, TIME, replace(pages, added=told(pages.added), edited=told(pages.edited))
    )


def test_joined_runs_tell_what_one_comparison_would():
    chance, numbers = random.Random(0), count()
    for _ in range(40):
        sites = [{}]
        for _ in range(6):
            site = {n: page for n, page in sites[-1].items() if chance.random() > 0.1}
            for n, (url, topic, text) in site.items():
                fresh = f"{n}/{chance.randrange(2)}", chance.choice("ab"), chance.choice("xyz")
                site[n] = tuple(
                    b if chance.random() < 0.3 else a
                    for a, b in zip((url, topic, text), fresh, strict=True)
                )
            sites.append(site | {(n := next(numbers)): (f"{n}/0", "a", "x") for _ in range(4)})
        runs = [between(run, *pair) for run, pair in enumerate(pairwise(sites[1:]), 2)]
        joined, direct = Span(runs).changes(runs[-1], {}), between(6, sites[1], sites[-1])
        assert (joined.since, joined.run) == (1, 6)
        for kind, pages in vars(direct.pages).items():
            assert set(getattr(joined.pages, kind)) == set(pages)


def test_a_quiet_night_leaves_the_order_as_it_was():
    diffs = {"t2": (Difference("a", "b"),), "t1": (Difference("c", "d"), Difference("e", "f"))}
    pages = tuple(PageChange(id, "", id, id, diff=diff, omitted=0) for id, diff in diffs.items())
    news = tuple(TopicNews(id, "Name", (), (), (id,), ()) for id in diffs)
    week = Changes(2, 1, TIME, PageChanges(edited=pages), TopicChanges(changed=news))
    night = Changes(3, 2, TIME)
    assert Span([week, night]).changes(night, {}) == replace(week, run=3)


def test_what_was_undone_is_left_out():
    earlier = [
        Difference(None, "a"),
        Difference("b", None),
        Difference("c", "d"),
        Difference(None, "e"),
    ]
    later = [
        Difference("a", None),
        Difference(None, "b"),
        Difference("d", None),
        Difference("e", "f"),
    ]
    assert composed(earlier, later) == [Difference("c", None), Difference(None, "f")]


def test_a_topic_that_came_and_went_is_not_told():
    first = TopicChanges(new=(TopicRef("t5", "Wasps"),), gone=(TopicRef("t7", "Wax", "t6"),))
    second = TopicChanges(gone=(TopicRef("t5", "Wasps", "t0"), TopicRef("t6", "Comb", "t1")))
    runs = [Changes(2, 1, TIME, topics=first), Changes(3, 2, TIME, topics=second)]
    gone = TopicRef("t7", "Wax", "t1"), TopicRef("t6", "Comb", "t1")
    assert Span(runs).changes(runs[1], {}).topics == TopicChanges(gone=gone)


def test_a_part_of_the_tree_has_its_own_changes_under_the_topics_that_it_shows():
    root = garden().tree.root
    bees, honey, flour, wax = root.children[0], f"{SITE}t3/0.html", f"{SITE}t2/0.html", f"{SITE}wax"
    changes = Changes(
        2,
        1,
        TIME,
        PageChanges(
            removed=(PageChange(wax, "Wax", None, "t9"),),
            edited=(PageChange(honey, "", "t3", "t3"), PageChange(flour, "", "t2", "t2")),
        ),
        TopicChanges(
            gone=(TopicRef("t9", "Wax", "t1"),),
            changed=(
                TopicNews("t9", "Wax", (), (wax,), (), ()),
                TopicNews("t2", "Bread", (), (), (flour,), ()),
                TopicNews("t3", "Honey", (), (), (honey,), ()),
            ),
        ),
        SharedChanges(
            (SharedDifference("a", "b", 2, (honey, flour)), SharedDifference("c", "d", 1, (flour,)))
        ),
    )
    part = within(changes, root, bees)
    assert [(t.id, t.removed, t.edited) for t in part.topics.changed] == [
        ("t1", (wax,), ()),
        ("t3", (), (honey,)),
    ]
    assert part.shared.diff == (SharedDifference("a", "b", 1, (honey,)),)
    assert str(part) == "1 page removed, 1 page edited, 1 change to shared text, 1 topic gone"
    cut = within(without(changes, [wax]), root, replace(bees, children=()))
    assert cut.topics == TopicChanges(changed=(TopicNews("t1", "Bees", (), (), (honey,), ()),))
    assert cut.pages == PageChanges(edited=(PageChange(honey, "", "t1", "t1"),))
