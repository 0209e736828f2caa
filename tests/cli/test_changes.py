"""hiersum changes."""

import json
import os

import pytest
from orchard import Orchard
from sites import article, themed
from support import command

EARLY = "Squirrels take whatever is left on the branch."
LATE = "Wasps arrive as soon as the first skin splits."


@pytest.fixture(scope="module")
def orchard(tmp_path_factory):
    """Three runs. One page comes with the second and goes with the third."""
    orchard = Orchard(tmp_path_factory.mktemp("changes"))
    orchard.append("hazel-1.html", EARLY)
    orchard.write({"passing.html": article("pear", 50)})
    orchard.run()
    orchard.append("plum-1.html", LATE)
    orchard.remove(["passing.html"])
    orchard.write(themed({"quince": 3}))
    orchard.run()
    return orchard


def test_the_latest_run_is_told_topic_by_topic(orchard):
    text = command("changes", orchard.workspace).stdout
    assert text.startswith(
        "Since run 2: 3 pages added, 1 page removed, 1 page edited, 1 topic new.\n"
    )
    [plum] = (part for part in text.split("\n\n") if LATE in part)
    assert plum.splitlines()[0].endswith(orchard.homes()["plum-1.html"])
    assert orchard.base + "plum-1.html" in plum
    assert "New: Quince" in text
    assert EARLY not in text


def test_json_is_the_file_of_the_run(orchard):
    shown = command("changes", orchard.workspace, "--format", "json").stdout
    assert json.loads(shown) == orchard.changes


def test_since_gives_the_net_change_over_several_runs(orchard):
    shown = command("changes", orchard.workspace, "--since", 1, "--format", "json").stdout
    changes = json.loads(shown)
    assert (changes["since"], changes["run"]) == (1, 3)
    assert orchard.changed_pages(changes) == {
        "added": list(themed({"quince": 3})),
        "edited": ["hazel-1.html", "plum-1.html"],
    }
    assert EARLY in shown
    assert LATE in shown


def test_since_the_latest_run_nothing_has_changed(orchard):
    shown = command("changes", orchard.workspace, "--since", 3).stdout
    assert shown == "Since run 3: no changes.\n"


def test_a_run_that_is_not_kept_gets_one_line(orchard):
    [line] = command("changes", orchard.workspace, "--since", 9, code=1).stderr.splitlines()
    assert "run 9" in line


def test_moved_pages_are_named_and_json_is_utf_8_in_any_locale(tmp_path):
    orchard = Orchard(tmp_path, themed({"pear": 6, "plümm": 6}))
    pear, plum = orchard.topic_of("pear").id, orchard.homes()["pl%C3%BCmm-0.html"]
    orchard.configure(pin={orchard.base + "pl%C3%BCmm-0.html": pear})
    orchard.run()
    assert f"mm-0.html  from {plum} to {pear}\n" in command("changes", orchard.workspace).stdout
    legacy = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "Plümm" in command("changes", orchard.workspace, "--format=JSON", env=legacy).stdout
