"""What changes.json says of a run."""

import pytest
from orchard import THEMES, Orchard
from sites import article, links, page, save, themed

import hiersum
from hiersum.pipeline import edits
from hiersum.store.runs import start_run
from hiersum.workspace.folder import claim_workspace

NEWS = "Squirrels take whatever is left on the branch."
ADDED = {"was": None, "now": NEWS, "kind": "text", "context": None, "price": None}


def test_a_first_run_adds_everything_and_an_idle_one_nothing(orchard):
    assert orchard.changes["since"] is None
    assert orchard.changed_pages() == {"added": sorted(themed(THEMES))}
    orchard.run()
    assert (orchard.changes["run"], orchard.changes["since"]) == (2, 1)
    assert not any([*orchard.changes["pages"].values(), *orchard.changes["topics"].values()])


def test_documents_that_were_passed_over_come_with_a_note_even_if_unreadable(orchard):
    orchard.write({"notes.md": f"# Notes\n\n{NEWS}", "torn.pdf": "%PDF-1.4"})
    hiersum.run(orchard.workspace, documents=False)
    tree = hiersum.run(orchard.workspace, documents=True)
    assert orchard.changed_pages() == {"added": ["notes.md", "torn.pdf"]}
    assert "did not read such files: 2 documents" in " ".join(tree.run.notes)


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


def test_a_new_template_is_no_edit_and_only_its_prose_is_told(tmp_path):
    def template(date, revision, menu, banner=""):
        lines = f"<div>Built on {date}</div><div>Revision {revision}</div><ul>{links(menu)}</ul>"
        return themed(THEMES, before=f"{banner}{lines}<footer>Built on {date}</footer>")

    banner = "The shop is closed until further notice."
    orchard = Orchard(tmp_path, template("3 May 2024", "3fa9c1e", ["shop", "visit"]))
    orchard.write(
        template("17 June 2025", "b77d0a2", ["shop", "jobs", "visit"], f"<div>{banner}</div>")
    )
    orchard.append("hazel-1.html", NEWS)
    orchard.run()
    assert orchard.changed_pages() == {"edited": ["hazel-1.html"]}
    [topic], [shared] = orchard.changes["topics"]["changed"], orchard.changes["shared"]["diff"]
    assert [quote["text"] for quote in topic["summary"]] == [NEWS]
    assert (shared["was"], shared["now"], shared["pages"]) == (None, banner, sum(THEMES.values()))


def test_a_new_footer_date_on_a_site_of_one_page_is_no_edit(tmp_path):
    footer = "<footer>Built on {} May 2024</footer>"
    orchard = Orchard(tmp_path, themed({"pear": 1}, after=footer.format(3)))
    orchard.write(themed({"pear": 1}, after=footer.format(4)))
    orchard.run()
    assert orchard.changed_pages() == {}
    assert not orchard.changes["shared"]["diff"]


def test_a_new_price_comes_first_and_a_summary_covers_edits_and_new_pages(tmp_path):
    def priced(number, pounds):
        text = f"<p>A crate of this variety costs {pounds} pounds at the gate.</p>"
        return {f"pear-{number}.html": article("pear", number, after=text)}

    orchard = Orchard(tmp_path, themed(THEMES) | priced(5, 12) | priced(1, 14) | priced(2, 9))
    orchard.write(priced(5, 20) | {"pear-new.html": article("pear", 50)})
    orchard.append("hazel-1.html", NEWS)
    orchard.run()
    assert orchard.changed_pages() == {
        "added": ["pear-new.html"],
        "edited": ["pear-5.html", "hazel-1.html"],
    }
    quoted = [
        q["url"].removeprefix(orchard.base)
        for q in orchard.changes["topics"]["changed"][0]["summary"]
    ]
    assert quoted == ["pear-5.html", "pear-new.html", "pear-new.html"]


def test_a_site_that_moves_keeps_its_topics_and_pins_and_only_new_text_is_quoted(orchard):
    orchard.configure(pin={orchard.base + "plum-0.html": orchard.topic_of("pear").id})
    orchard.run()
    homes, names = orchard.homes(), orchard.names()
    orchard.remove(themed(THEMES))
    orchard.write(themed(THEMES, path="fruit/{theme}-{number}.html"))
    orchard.append("fruit/hazel-1.html", NEWS)
    orchard.run()
    assert (orchard.homes(), orchard.names()) == (
        {f"fruit/{p}": t for p, t in homes.items()},
        names,
    )
    added, topics = orchard.changes["pages"]["added"], orchard.changes["topics"]["changed"]
    assert [page["former_url"] for page in added] == [p["url"].replace("fruit/", "") for p in added]
    assert [page["diff"] for page in added if "diff" in page] == [[ADDED]]
    assert [quote["text"] for topic in topics for quote in topic["summary"]] == [NEWS]
    assert orchard.changed_pages().keys() == {"added", "removed"}


def test_new_selectors_are_no_change_but_hide_none(tmp_path):
    orchard = Orchard(
        tmp_path, themed(THEMES) | {"note.html": page("Note", after=f"<div>{NEWS}</div>")}
    )
    orchard.append("plum-1.html", NEWS)
    orchard.run(drop=["h1", "div"])
    assert orchard.changed_pages() == {"edited": ["plum-1.html"]}
    assert orchard.changes["pages"]["edited"][0]["diff"] == [ADDED]
    assert not orchard.changes["shared"]["diff"]


def test_a_page_that_a_new_setting_draws_in_a_browser_is_not_edited(orchard, monkeypatch):
    drawn = {orchard.base + "pear-3.html"}
    monkeypatch.setattr(edits, "rendered_urls", lambda store, crawl: drawn if crawl > 1 else set())
    orchard.write({"pear-3.html": article("plum", 50)})
    orchard.append("hazel-1.html", NEWS)
    orchard.run(render="always")
    assert orchard.changed_pages() == {"edited": ["hazel-1.html"]}


def test_a_page_that_loses_its_text_is_edited_and_leaves_its_topic(orchard):
    orchard.write({"pear-3.html": "<title>Soon</title>"})
    orchard.run()
    assert orchard.changed_pages() == {"edited": ["pear-3.html"], "moved": ["pear-3.html"]}
    assert orchard.changes["pages"]["moved"][0]["topic"] is None


def test_new_copies_of_a_page_change_nothing(orchard):
    orchard.write({path: article("pear", 3) for path in ("a.html", "pear-3-copy.html")})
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


def test_a_new_bare_link_is_an_edit_unless_it_is_to_a_page_of_the_site(orchard):
    for number, target in enumerate(["pear-2.html", "2.zip"]):
        link = f'<a href="{target}">Number 2</a>'
        orchard.write({f"pear-{number}.html": article("pear", number, after=link)})
    orchard.run()
    assert orchard.changed_pages() == {"edited": ["pear-1.html"]}


def test_changes_that_could_not_be_written_are_reported_by_the_next_run(orchard):
    orchard.append("hazel-1.html", NEWS)
    for name in ("tree.json", "report.html", "changes.atom"):
        (obstacle := orchard.workspace / name).unlink()
        obstacle.mkdir()
        with pytest.raises(hiersum.HiersumError, match="Cannot write"):
            hiersum.run(orchard.workspace)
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
