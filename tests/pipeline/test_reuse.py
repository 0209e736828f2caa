"""An update reuses what has not changed, and reports just what a full build would."""

import json
import random
import sqlite3
from contextlib import closing

import pytest
from promises import check_pages, check_quotations, check_shape
from sites import article, links, save, themed

import hiersum
from hiersum.jobs.pages import list_pages
from hiersum.pipeline import plan, reading

THEMES = {"pear": 16, "plum": 14, "hazel": 12, "quince": 10}
MENU = f"<ul>{links(['shop', 'about', 'visit'])}</ul>"


@pytest.fixture
def site(tmp_path):
    return save(themed(THEMES, before=MENU), tmp_path / "site")


@pytest.fixture
def update(monkeypatch, tmp_path, site):
    """A run that holds all it may, as on a large site."""

    def run(**options):
        with monkeypatch.context() as patch:
            patch.setattr(plan, "ALWAYS_IN_FULL", 0)
            patch.setattr(plan, "MAX_DRIFT", 10)
            return hiersum.run(site, tmp_path / "updated", **options)

    return run


@pytest.fixture
def extracted(monkeypatch):
    """The names of the pages whose main text has been worked out."""
    names, extract = [], reading.extract

    def noting(page, *rest):
        names.append(page.url.rpartition("/")[2])
        return extract(page, *rest)

    monkeypatch.setattr(reading, "extract", noting)
    return names


def append(file, sentence):
    file.write_text(file.read_text().replace("</p></body>", f" {sentence}</p></body>"))


def reported(workspace):
    changes = json.loads((workspace / "changes.json").read_bytes())
    pages = {
        kind: sorted((page["url"], page.get("diff")) for page in changes["pages"][kind])
        for kind in ("added", "removed", "edited")
    }
    return pages, changes.get("shared")


def score(tree):
    """The mean F1 of each theme's best topic."""
    topics = [{p.url for t in top.walk() for p in t.pages} for top in tree.root.walk()]
    themes = [{url for url in topics[0] if f"/{theme}-" in url} for theme in THEMES]
    best = (max(2 * len(t & urls) / (len(t) + len(urls)) for t in topics) for urls in themes)
    return sum(best) / len(themes)


def test_a_series_of_updates_reports_what_runs_that_reuse_nothing_do(site, update, tmp_path):
    chance, plain = random.Random(0), tmp_path / "plain"
    update()
    hiersum.run(site, plain)
    for step in range(6):
        gone, *edited = chance.sample(sorted(site.iterdir()), 3)
        gone.unlink()
        for file in edited:
            append(file, f"The harvest came to {chance.randrange(100)} baskets of {file.stem}.")
        for theme in chance.sample(sorted(THEMES), 2):
            save({f"{theme}-{90 + step}.html": article(theme, 90 + step, before=MENU)}, site)
        with closing(sqlite3.connect(plain / "store.sqlite")) as store:
            store.executescript("DELETE FROM parses; DELETE FROM texts; DELETE FROM rules")
        tree = update()
        hiersum.run(site, plain)

        pages, _ = reported(plain)
        assert [len(pages[kind]) for kind in ("added", "removed", "edited")] == [2, 1, 2]
        assert reported(tmp_path / "updated") == reported(plain)
        markup = {file.as_uri(): file.read_text() for file in site.iterdir()}
        check_pages(tree, markup)
        check_shape(tree.root)
        check_quotations(tree.root, markup)
    assert score(tree) >= score(hiersum.run(site, tmp_path / "fresh")) - 0.02 > 0.9
    texts = [[page["text"] for page in list_pages(each)] for each in (plain, tmp_path / "updated")]
    assert texts[0] == texts[1]


def test_only_a_changed_page_is_read_again_and_other_topics_keep_their_words(
    site, update, extracted
):
    before = update()
    assert len(extracted) == sum(THEMES.values())
    extracted.clear()
    append(site / "plum-3.html", "The wasps came early this year.")
    after = update()
    assert set(extracted) == {"plum-3.html"}
    pears = [
        [t for t in tree.root.children if "pear-" in repr(t.to_dict())] for tree in (before, after)
    ]
    assert pears[0] == pears[1] != []


def test_new_selectors_have_every_page_read_again_and_change_nothing_else(
    update, extracted, tmp_path
):
    before = update()
    extracted.clear()
    after = update(drop="h1")
    assert len(set(extracted)) == sum(THEMES.values())
    assert reported(tmp_path / "updated")[0] == {"added": [], "removed": [], "edited": []}
    assert [(t.id, t.name, t.size) for t in after.root.walk()] == [
        (t.id, t.name, t.size) for t in before.root.walk()
    ]
    assert "--fresh" in "".join(after.run.notes)
    assert "--fresh" not in "".join(update().run.notes)
