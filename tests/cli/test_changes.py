"""hiersum changes."""

import json
import os
import shutil

import pytest
from orchard import THEMES, Orchard
from sites import article, themed
from support import ROOT, command

import hiersum

EARLY = "Squirrels take whatever is left on the branch."
LATE = "Wasps arrive as soon as the first skin splits."
BACK = "Netting keeps the pigeons off the young shoots."


def priced(plot, key):
    text = f"<p>A plot costs £{plot} a year.</p><p>The deposit for the gate key is £{key}.</p>"
    return {"pear-7.html": article("pear", 7, after=text)}


def since(orchard, span):
    return json.loads(
        command("changes", orchard.workspace, "--since", span, "--format=json").stdout
    )


@pytest.fixture(scope="module")
def orchard(tmp_path_factory):
    """Three runs. One page comes with the second and goes with the third, and one the reverse."""
    orchard = Orchard(tmp_path_factory.mktemp("changes"), themed(THEMES) | priced(31, 4))
    orchard.append("hazel-1.html", EARLY)
    orchard.write({"passing.html": article("plum", 50)} | priced(31, 5))
    orchard.remove(["hazel-2.html"])
    orchard.run()
    orchard.write({"hazel-2.html": article("hazel", 2)} | priced(47, 6))
    orchard.append("hazel-2.html", BACK)
    orchard.append("plum-1.html", LATE)
    orchard.remove(["passing.html"])
    orchard.write(themed({"quince": 3}))
    orchard.run()
    return orchard


def test_the_latest_run_is_told_topic_by_topic(orchard):
    text = command("changes", orchard.workspace).stdout
    assert text.startswith("Since run 2: 4 pages added, 1 page removed, 2 pages edited, ")
    [plum] = (part for part in text.split("\n\n") if LATE in part)
    assert plum.splitlines()[0].endswith(orchard.homes()["plum-1.html"])
    assert orchard.base + "plum-1.html" in plum
    assert "\nBookkeeping: 1 change to topics\n" in text
    assert "New: " in command("changes", orchard.workspace, "--all").stdout
    assert EARLY not in text
    assert "was:  A plot costs £[-31-] a year.\n      now:  A plot costs £{+47+} a year.\n" in text


def test_json_is_the_file_of_the_run(orchard):
    shown = command("changes", orchard.workspace, "--format", "json").stdout
    assert json.loads(shown) == orchard.changes


@pytest.mark.parametrize("span", [1, "7D", "2001-03-01"])
def test_since_gives_the_net_change_over_several_runs(orchard, span):
    changes = since(orchard, span)
    assert (changes["since"], changes["run"]) == (1, 3)
    found = orchard.changed_pages(changes)
    assert {kind: sorted(found[kind]) for kind in found.keys() - {"moved"}} == {
        "added": list(themed({"quince": 3})),
        "edited": ["hazel-1.html", "hazel-2.html", "pear-7.html", "plum-1.html"],
    }
    diffs = [[(d["was"], d["now"]) for d in page["diff"]] for page in changes["pages"]["edited"]]
    assert diffs[0] == [
        ("A plot costs £31 a year.", "A plot costs £47 a year."),
        ("The deposit for the gate key is £4.", "The deposit for the gate key is £6."),
    ]
    assert sorted(diffs[1:]) == [[(None, text)] for text in (BACK, EARLY, LATE)]


def test_changes_outlive_quiet_runs_and_their_pages(orchard, tmp_path):
    folder = shutil.copytree(orchard.workspace, tmp_path / "workspace")
    hiersum.run(folder, keep=1)
    assert "see --since 2." in command("changes", folder).stdout
    for format in ("text", "markdown", "html"):
        shown = command("changes", folder, "--since", 1, "--format", format).stdout
        assert "Since run 1: 3 pages added, 3 pages edited" in shown
        assert all(text in shown for text in (EARLY, LATE, "47"))


def test_a_span_across_an_upgrade_tells_the_sites_changes_alone(tmp_path):
    folder = shutil.copytree(ROOT / "tests/released/format-1/workspace", tmp_path / "workspace")
    then = json.loads((folder / "changes.json").read_bytes())["pages"]
    hiersum.build(folder)
    now = json.loads(command("changes", folder, "--since=1", "--format=json").stdout)
    assert (now["since"], now["run"]) == (1, 3)
    for kind, pages in now["pages"].items():
        kept = [page["url"] for page in then[kind] if "flour" not in page["url"]]  # It is omitted.
        assert sorted(page["url"] for page in pages) == kept
    assert "left for a whole day" in str([page["diff"] for page in now["pages"]["edited"]])


def test_since_the_latest_run_nothing_has_changed(orchard):
    for span in (3, "2999-01-01"):
        shown = command("changes", orchard.workspace, "--since", span).stdout
        assert shown == "Since run 3: no changes.\n"


@pytest.mark.parametrize("span", ["2026-13-01", "last week", "", "9" * 30 + "d"])
def test_what_is_no_span_is_wrong_usage(orchard, span):
    refusal = command("changes", orchard.workspace, "--since", span, code=2).stderr
    assert f"'{span}' is no run, date or span" in refusal


@pytest.mark.parametrize("span", ["9", "0", "-1"])
def test_a_run_that_is_not_there_gets_one_line(orchard, span):
    [line] = command("changes", orchard.workspace, "--since", span, code=1).stderr.splitlines()
    assert span in line


def test_moved_pages_are_named_and_json_is_utf_8_in_any_locale(tmp_path):
    orchard = Orchard(tmp_path, themed({"pear": 6, "plümm": 6}))
    plum = orchard.homes()["pl%C3%BCmm-0.html"]
    orchard.write({"plümm-0.html": article("pear", 50)})
    orchard.run()
    pear = orchard.homes()["pl%C3%BCmm-0.html"]
    shown = command("changes", orchard.workspace, "--all").stdout
    assert f"mm-0.html  from {plum} to {pear}\n" in shown
    legacy = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "Plümm" in command("changes", orchard.workspace, "--format=JSON", env=legacy).stdout
