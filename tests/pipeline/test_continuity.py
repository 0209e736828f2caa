"""A tree stays put from run to run."""

import random

import pytest
from orchard import THEMES, Orchard
from sites import SITE, article, branches, paths, summarize, themed

import hiersum
from hiersum.jobs.run import run
from hiersum.options import Invocation


def test_an_unchanged_site_is_not_rebuilt(orchard):
    def stages(**options):
        seen = set()
        invocation = Invocation(progress=lambda stage, *_: seen.add(stage), **options)
        run([str(orchard.workspace)], None, {}, invocation)
        return seen - {"Reading files"}  # A file that was saved a moment ago is opened again.

    assert not stages()
    assert "Grouping" in stages(fresh=True)
    assert not stages()
    assert hiersum.load(orchard.workspace).root == orchard.first.root


def test_ids_names_and_places_outlast_small_changes(orchard):
    homes, names = orchard.homes(), orchard.names()
    orchard.write({"plum-new.html": article("plum", 50)})
    orchard.remove(["pear-3.html"])
    orchard.append("hazel-1.html", "Squirrels take whatever is left on the branch.")
    orchard.run()
    assert orchard.names() == names
    del homes["pear-3.html"]
    assert homes.items() <= orchard.homes().items()
    assert "plum-new.html" in paths(orchard.topic_of("plum"), orchard.base)


def test_a_new_subject_gets_a_topic_and_no_old_page_moves(orchard):
    homes, names = orchard.homes(), orchard.names()
    orchard.write(themed({"quince": 5}))
    orchard.run()
    born = orchard.topic_of("quince")
    assert homes.items() <= orchard.homes().items()
    assert orchard.names() == names | {born.id: "Quince"}
    assert orchard.changes["topics"]["new"] == [{"id": born.id, "name": "Quince"}]


@pytest.mark.parametrize("options", [{}, {"fresh": True}, {"method": "paper"}], ids=str)
def test_an_id_is_never_given_to_another_topic(orchard, options):
    used, retired = set(orchard.names()), orchard.topic_of("hazel").id
    orchard.remove(themed({"hazel": 8}))
    orchard.run(**options)
    assert retired in [topic["id"] for topic in orchard.changes["topics"]["gone"]]
    used |= set(orchard.names())
    orchard.write(themed({"quince": 8}))
    orchard.run(**options)
    assert used.isdisjoint(topic.id for topic in orchard.topic_of("quince").walk())


def test_a_topic_that_is_away_for_a_run_comes_back_with_its_id_and_name(orchard):
    orchard.configure(rename={orchard.topic_of("hazel").id: "Nuts"})
    orchard.run()
    homes, names = orchard.homes(), orchard.names()
    orchard.remove(themed({"hazel": 8}))
    orchard.run()
    assert "Nuts" not in orchard.names().values()
    orchard.write(themed({"hazel": 8}))
    orchard.run()
    assert (orchard.homes(), orchard.names()) == (homes, names)


def test_a_subject_that_replaces_another_does_not_inherit_its_id_or_name(orchard):
    used = set(orchard.names())
    orchard.write({f"hazel-{n}.html": article("quince", n) for n in range(8)})
    orchard.run()
    assert orchard.topic_of("hazel").name == "Quince"
    assert orchard.topic_of("hazel").id not in used


def test_a_page_that_changes_its_subject_moves(orchard):
    orchard.write({"pear-2.html": article("plum", 50)})
    orchard.run()
    assert orchard.changed_pages() == {"edited": ["pear-2.html"], "moved": ["pear-2.html"]}
    [plum] = (topic for topic in orchard.tree.root.children if topic.name == "Plum")
    assert "pear-2.html" in paths(plum, orchard.base)


def test_a_topic_that_only_grows_keeps_its_id(tmp_path):
    orchard = Orchard(tmp_path, themed({"pear": 5, "plum": 7, "hazel": 7}))
    pear, plum = orchard.topic_of("pear").id, orchard.topic_of("plum").id
    for size in (8, 14, 22, 34):
        orchard.write(themed({"pear": size}))
        orchard.run()
    assert orchard.topic_of("plum").id == plum
    assert orchard.topic_of("pear").id == pear


def test_fresh_gives_the_tree_of_a_first_run(orchard):
    def form(topic, base):
        return topic.name, sorted(paths(topic, base)), [form(c, base) for c in topic.children]

    site = themed(THEMES | {"pear": 14})
    orchard.write(site)
    carried_on = form(orchard.run().root, orchard.base)
    fresh = form(orchard.run(fresh=True).root, orchard.base)
    assert fresh == form(summarize(site).root, SITE) != carried_on


def test_another_kind_of_outline_leaves_the_topics_alone(orchard):
    tree = orchard.run(units="plain", linkage="complete")
    assert (tree.run.units, tree.run.linkage) == ("plain", "complete")
    assert branches(tree.root) == branches(orchard.first.root)
    assert tree.root != orchard.first.root
    assert orchard.changed_pages() == {}


def test_a_site_that_is_suddenly_empty_leaves_the_last_tree(orchard):
    orchard.write(dict.fromkeys(themed(THEMES), "<script>load()</script>"))
    with pytest.raises(hiersum.HiersumError):
        orchard.run()
    assert hiersum.load(orchard.workspace).root == orchard.first.root
    orchard.write(themed(THEMES))
    assert orchard.run().root == orchard.first.root
    assert orchard.changed_pages() == {}


@pytest.mark.parametrize("seed", range(3))
def test_the_limits_and_the_account_hold_through_random_changes(tmp_path, seed):
    chance = random.Random(seed)
    themes = ["pear", "plum", "hazel", "quince", "medlar", "fig"]
    every = themed({theme: chance.choice([4, 12, 40]) for theme in themes})
    present = set(chance.sample(sorted(every), 20))
    orchard, held = Orchard(tmp_path, {path: every[path] for path in present}), {}
    for _ in range(5):
        homes, ids = orchard.homes(), set(orchard.names())
        for topic in orchard.tree.root.walk():
            held.setdefault(topic.id, set()).update(paths(topic, orchard.base))
        removed = chance.sample(sorted(present), chance.randrange(len(present) // 2))
        absent = sorted(every.keys() - present)
        added = chance.sample(absent, chance.randint(0, len(absent)))
        present = present.difference(removed).union(added)
        orchard.remove(removed)
        orchard.write({path: every[path] for path in added})
        orchard.run()

        moved = [path for path, id in orchard.homes().items() if homes.get(path, id) != id]
        expected = {"added": added, "removed": removed, "moved": moved}
        reported = {kind: sorted(p) for kind, p in orchard.changed_pages().items()}
        assert reported == {kind: sorted(p) for kind, p in expected.items() if p}
        topics, now = orchard.changes["topics"], set(orchard.names())
        assert {topic["id"] for topic in topics["new"]} == now - ids
        assert {topic["id"] for topic in topics["gone"]} == ids - now
        # An id only comes back with some of its pages.
        for topic in orchard.tree.root.walk():
            assert topic.id not in now - ids or not paths(topic, orchard.base).isdisjoint(
                held.get(topic.id, every)
            )
