"""What only a tree can show: misfiled, overlapping and stale pages."""

import json

import pytest
from sites import article, page, save, vocabulary
from support import command

import hiersum

SUBJECTS = "pear", "plum", "hazel"


def post(theme, number, category=None, date=None, markup=None, **parts):
    head = f'<meta property="article:section" content="{(category or theme).title()} growing">'
    head += (
        f'<meta property="article:modified_time" content="{date or f"2024-{number + 1:02}-01"}">'
    )
    markup = markup or article(theme, number, title=f"Note {theme[::-1]}{number}", **parts)
    return markup.replace("<title>", head + "<title>")


def guide(title, step):
    words = vocabulary("graft", 40)
    lines = (f"The {words[n % 41]} is in the {words[n * step % 41]} of a graft." for n in range(20))
    return page(title, *lines, "A pear is the best stock for it.")


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("content")
    site = {f"{theme}-{n}.html": post(theme, n) for theme in SUBJECTS for n in range(12)}
    footer = '<p>See <a href="lost.html">the prices</a> for the rest of this story.</p>'
    site |= {f"{theme}-2.html": post(theme, 2, after=footer) for theme in ("pear", "plum")}
    site["plum-3.html"] = post("plum", 3, category="hazel")
    site["pear-4.html"] = post("pear", 4, date="2015-06-01")
    site["graft.html"] = post("pear", 5, markup=guide("How to graft", 3))
    site["grafting.html"] = post("pear", 6, markup=guide("Grafting at home", 7))
    hiersum.run(save(site, folder / "site"), folder / "workspace")
    return folder / "workspace"


def findings(workspace, *flags):
    text = command("audit", workspace, "--format=json", *flags).stdout
    return json.loads(text.replace((workspace.parent / "site").as_uri() + "/", ""))["findings"]


def test_each_fault_of_content_is_found_there_alone(workspace):
    found = findings(workspace, "--code=misfiled", "--code=Overlap", "--code=stale")
    by_code = {finding["code"]: finding for finding in found}
    assert {code: finding["pages"] for code, finding in by_code.items()} == {
        "misfiled": ["plum-3.html"],
        "overlap": ["graft.html", "grafting.html"],
        "stale": ["pear-4.html"],
    }
    assert len(found) == 3
    [plum] = (t for t in hiersum.load(workspace).root.children if t.name == "Plum growing")
    assert by_code["misfiled"]["belongs_in"] == plum.id
    assert by_code["misfiled"]["detail"].startswith("filed under “Hazel growing”, but reads like")
    assert by_code["stale"]["detail"].startswith("untouched since 2015-06-01")


def test_a_topic_shows_all_that_is_to_be_mended_in_it(workspace):
    [shared] = findings(workspace, "--code=broken-link")
    assert (shared["topic_id"], shared["pages"]) == ("t0", ["pear-2.html", "plum-2.html"])
    [own] = findings(workspace, "--code=broken_link", "--topic=plum growing")
    assert [page["url"] for page in own["related"]] == own["pages"] == ["plum-2.html"]
    assert not findings(workspace, "--code=broken_link", "--topic=Hazel growing")
    assert "no topic 'Figs'" in command("audit", workspace, "--topic=Figs", code=1).stderr


def test_missing_descriptions_all_over_a_site_are_listed_only_on_request(workspace):
    assert "hazel-7.html" not in command("audit", workspace).stdout
    assert "hazel-7.html" in command("audit", workspace, "--code=missing-description").stdout
