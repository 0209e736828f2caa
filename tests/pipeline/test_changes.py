"""What changes.json says of a run."""

import pytest
from orchard import THEMES, Orchard
from sites import article, links, save, themed

import hiersum
from hiersum.store.runs import start_run
from hiersum.workspace.folder import claim_workspace

NEWS = "Squirrels take whatever is left on the branch."


@pytest.fixture
def orchard(tmp_path):
    return Orchard(tmp_path)


def test_a_first_run_adds_everything_and_an_idle_one_nothing(orchard):
    assert orchard.changes["since"] is None
    assert orchard.changed_pages() == {"added": sorted(themed(THEMES))}
    orchard.run()
    assert (orchard.changes["run"], orchard.changes["since"]) == (2, 1)
    assert not any([*orchard.changes["pages"].values(), *orchard.changes["topics"].values()])


def test_pages_are_reported_exactly_and_each_topic_by_its_new_text_alone(orchard):
    former = orchard.homes()
    orchard.write({"plum-new.html": article("plum", 50)})
    orchard.remove(["pear-3.html"])
    orchard.append("hazel-1.html", NEWS)
    orchard.run()
    assert orchard.changed_pages() == {
        "added": ["plum-new.html"],
        "removed": ["pear-3.html"],
        "edited": ["hazel-1.html"],
    }
    news = {topic["id"]: topic["summary"] for topic in orchard.changes["topics"]["changed"]}
    assert news.pop(former["hazel-1.html"]) == [
        {"text": NEWS, "url": orchard.base + "hazel-1.html"}
    ]
    assert news.pop(former["pear-3.html"]) == []
    added = news.pop(orchard.homes()["plum-new.html"])
    assert added
    assert all(quote["text"] in article("plum", 50) for quote in added)
    assert not news


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<footer>Built on 3 May 2024</footer>", "<footer>Built on 17 June 2025</footer>"),
        ("<div>Built on 3 May 2024</div>", "<div>Built on 17 June 2025</div>"),
        ("<div>Revision 3fa9c1e</div>", "<div>Revision b77d0a2</div>"),
        (f"<ul>{links(['shop', 'visit'])}</ul>", f"<ul>{links(['shop', 'jobs', 'visit'])}</ul>"),
        ("", "<div>The shop is closed until further notice.</div>"),
    ],
    ids=["footer", "unmarked date", "revision", "menu entry", "banner"],
)
def test_a_change_to_the_template_is_no_edit(tmp_path, old, new):
    orchard = Orchard(tmp_path, themed(THEMES, before=old))
    orchard.write(themed(THEMES, before=new))
    orchard.append("hazel-1.html", NEWS)
    orchard.run()
    assert orchard.changed_pages() == {"edited": ["hazel-1.html"]}
    [topic] = orchard.changes["topics"]["changed"]
    assert [quote["text"] for quote in topic["summary"]] == [NEWS]


def test_a_new_footer_date_on_a_site_of_one_page_is_no_edit(tmp_path):
    footer = "<footer>Built on {} May 2024</footer>"
    orchard = Orchard(tmp_path, themed({"pear": 1}, after=footer.format(3)))
    orchard.write(themed({"pear": 1}, after=footer.format(4)))
    orchard.run()
    assert orchard.changed_pages() == {}


def test_a_new_figure_is_an_edit_though_other_pages_give_theirs_in_the_same_words(tmp_path):
    def priced(number, pounds):
        text = f"<p>A crate of this variety costs {pounds} pounds at the gate.</p>"
        return {f"pear-{number}.html": article("pear", number, after=text)}

    orchard = Orchard(tmp_path, themed(THEMES) | priced(0, 12) | priced(1, 14) | priced(2, 9))
    orchard.write(priced(0, 20))
    orchard.run()
    assert orchard.changed_pages() == {"edited": ["pear-0.html"]}


def test_a_page_that_loses_its_text_is_edited_and_leaves_its_topic(orchard):
    orchard.write({"pear-3.html": "<title>Soon</title>"})
    orchard.run()
    assert orchard.changed_pages() == {"edited": ["pear-3.html"], "moved": ["pear-3.html"]}
    assert orchard.changes["pages"]["moved"][0]["topic"] is None


@pytest.mark.parametrize("path", ["a.html", "pear-3-copy.html"])
def test_a_new_copy_of_a_page_changes_nothing(orchard, path):
    orchard.write({path: article("pear", 3)})
    hiersum.run(orchard.workspace)
    assert orchard.changes["run"] == 2
    assert orchard.changed_pages() == {}


def test_a_sentence_that_only_moved_to_another_page_is_no_news(orchard):
    orchard.append("hazel-1.html", NEWS)
    orchard.run()
    orchard.write(themed(THEMES))
    orchard.append("hazel-2.html", NEWS)
    orchard.run()
    assert orchard.changed_pages() == {"edited": ["hazel-1.html", "hazel-2.html"]}
    assert not any(topic["summary"] for topic in orchard.changes["topics"]["changed"])


@pytest.mark.parametrize(("target", "edited"), [("pear-2.html", []), ("2.zip", ["pear-0.html"])])
def test_a_new_bare_link_is_an_edit_unless_it_is_to_a_page_of_the_site(orchard, target, edited):
    orchard.write({"pear-0.html": article("pear", 0, after=f'<a href="{target}">Number 2</a>')})
    orchard.run()
    assert orchard.changed_pages().get("edited", []) == edited


@pytest.mark.parametrize("name", ["tree.json", "report.html", "changes.atom"])
def test_changes_that_could_not_be_written_are_reported_by_the_next_run(orchard, name):
    orchard.append("hazel-1.html", NEWS)
    (obstacle := orchard.workspace / name).unlink()
    obstacle.mkdir()
    with pytest.raises(hiersum.HiersumError, match="Cannot write"):
        orchard.run()
    assert orchard.changes["run"] == hiersum.load(orchard.workspace).run.id == 1
    assert not list(orchard.workspace.glob(".*.partial"))
    obstacle.rmdir()
    orchard.run()
    assert orchard.changed_pages() == {"edited": ["hazel-1.html"]}


def test_a_crawl_that_a_build_overtook_is_built_once_it_has_resumed(orchard):
    with claim_workspace([], orchard.workspace, {}) as workspace:
        start_run(workspace.store, workspace.settings)
    assert hiersum.build(orchard.workspace).run.id == 3
    orchard.append("hazel-1.html", NEWS)
    assert orchard.run() == hiersum.load(orchard.workspace)
    assert (orchard.changes["run"], orchard.changed_pages()) == (4, {"edited": ["hazel-1.html"]})


def test_a_build_names_the_sources_that_its_pages_came_from(orchard):
    orchard.configure(sources=["https://example.org/"])
    assert hiersum.build(orchard.workspace).run.sources == orchard.first.run.sources


def test_one_of_two_folders_that_is_suddenly_empty_fails_the_run(tmp_path):
    folders = [save(themed({theme: 5}), tmp_path / theme) for theme in ("pear", "plum")]
    hiersum.run(folders, tmp_path / "workspace")
    for file in folders[1].iterdir():
        file.unlink()
    with pytest.raises(hiersum.HiersumError, match=r"Only 0 of the 5 pages of .*/plum/"):
        hiersum.run(tmp_path / "workspace")
