"""What each page of a made-up site becomes in its redesign."""

import csv
import json
import random

import lxml.html
import pytest
from sites import FRAMES, article, page, save, vocabulary
from support import command

from hiersum.compare import Page, Site
from hiersum.compare.pairing import pair_pages
from hiersum.meaning import embedder


def paragraphs(theme, seed=0, count=8):
    dice, words = random.Random(f"{theme}{seed}"), vocabulary(theme, 30)
    return [
        " ".join(frame.format(*dice.choices(words, k=5)) for frame in dice.choices(FRAMES, k=2))
        for _ in range(count)
    ]


def paired(old, new):
    """From texts by path, each old path's successors and whether they are sure."""
    sites = [
        Site([Page(f"http://{host}/{p}", f"{host} {p}", t) for p, t in pages.items()], None, {})
        for host, pages in (("old.test", old), ("new.test", new))
    ]
    matches = pair_pages(*sites, embedder()).matches
    return {
        path: (sorted([*new][n] for n in match.successors), match.is_sure)
        for path, match in zip(old, matches, strict=True)
    }


def test_pages_are_known_whatever_was_done_to_them():
    names = "moved", "trimmed", "rewritten", "split", "merged", "absorbed", "deleted"
    old = {name: paragraphs(name) for name in names}
    new = {
        "a": old["moved"],
        "b": old["trimmed"][::3],
        "c": paragraphs("rewritten", seed=1),
        "d": old["split"][:4],
        "e": old["split"][4:],
        "f": old["merged"] + old["absorbed"],
        "g": paragraphs("fresh"),
    }
    assert paired(old, new) == {
        "moved": (["a"], True),
        "trimmed": (["b"], True),
        "rewritten": (["c"], True),
        "split": (["d", "e"], True),
        "merged": (["f"], True),
        "absorbed": (["f"], True),
        "deleted": ([], False),
    }


def test_a_deleted_product_does_not_take_its_twins_successor():
    text = paragraphs("clamp")
    small, large = [*text, "It fits a rope of 4 mm."], [*text, "It fits a cable of 12 mm."]
    found = paired({"small": small, "large": large}, {"item": large})
    assert found["small"] == ([], False)
    assert found["large"][0] == ["item"]


def test_text_outweighs_an_address_that_was_given_to_another_page():
    one, two = paragraphs("one"), paragraphs("two")
    assert paired({"1": one, "2": two}, {"1": two, "2": one}) == {
        "1": (["2"], True),
        "2": (["1"], True),
    }


FEE = "The fee for a plot is {} euros a year."
HOSTILE = "=Keep <script>alert(1)</script> out of every single shed."


@pytest.fixture(scope="module")
def workspaces(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compare")
    hostile = HOSTILE.replace("<", "&lt;")
    old = {f"{t}/{n}.html": article(t, n) for t in ("bees", "hens") for n in range(8)}
    new = {f"{t}/post-{n}/index.html": article(t, n) for t in ("bees", "soil") for n in range(8)}
    old["rules.html"] = page("Rules", hostile, *paragraphs("rules"), FEE.format(10))
    new["terms.html"] = page("Terms", *paragraphs("rules"), FEE.format(20))
    for name, site in (("old", old), ("new", new)):
        save(site, folder / name)
        command("run", folder / name, "-o", folder / f"{name}.ws")
    return folder / "old.ws", folder / "new.ws"


def compared(workspaces, format):
    return command("compare", *workspaces, "--format", format).stdout


def test_json_tells_what_moved_what_was_lost_and_what_only_one_site_has(workspaces):
    found = json.loads(compared(workspaces, "json"))
    assert [*found] == ["format", "pages", "added", "topics"]
    old, new = (folder.with_suffix("").as_uri() for folder in workspaces)
    assert found["pages"][-1] == {
        "old": f"{old}/rules.html",
        "new": [f"{new}/terms.html"],
        "sure": True,
        "candidates": [],
        "lost": [HOSTILE, FEE.format(10)],
    }
    assert [each["new"] for each in found["pages"][:16]] == [
        *([f"{new}/bees/post-{n}/index.html"] for n in range(8)),
        *[[]] * 8,
    ]
    assert len(found["added"]) == 8
    own = [[topic["path"].lower() for topic in side] for side in found["topics"].values()]
    assert own == [["hens"], ["soil"]]


def test_the_other_formats_tell_the_same_and_keep_text_as_text(workspaces):
    text = compared(workspaces, "text")
    assert "/rules.html -> /terms.html" in text
    assert "Of 17 old pages: 9 moved, 8 with no successor. 1 page lost text." in text
    rows = list(csv.reader(compared(workspaces, "csv").splitlines()))[1:]
    assert [row[0] for row in rows] == ["moved"] * 8 + ["removed"] * 8 + ["moved"] + ["added"] * 8
    assert rows[16][-1].startswith(f"'{HOSTILE}")
    root = lxml.html.fromstring(compared(workspaces, "html"))
    assert HOSTILE in root.text_content() and not root.xpath("//script")
    assert [len(side.xpath(".//li")) for side in root.iter("section")] == [17, 17]
    assert {link[1:] for link in root.xpath("//@href[starts-with(., '#')]")} <= {
        *root.xpath("//@id")
    }
    assert "/bees/0.html /bees/post-0/ 301" in compared(workspaces, "netlify").splitlines()


def test_a_folder_that_is_no_workspace_is_named(workspaces, tmp_path):
    assert str(tmp_path) in command("compare", workspaces[0], tmp_path, code=1).stderr
