"""What users stored with a release opens, whole, in every later one.

Each folder in released/ was written by the first release of its format, and is never edited. It
holds two runs on a part of the example site, with an edit, broken links and the user's corrections.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from support import command
from web import Reply, Site

import hiersum

RELEASED = Path(__file__).with_name("released")


@pytest.fixture(params=sorted(folder.name for folder in RELEASED.iterdir()))
def release(request, tmp_path):
    return shutil.copytree(RELEASED / request.param, tmp_path / request.param)


def as_then(now, then):
    """Today's JSON without the fields that later versions have added."""
    if isinstance(then, dict):
        return {key: as_then(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def layout(tree):
    return {t.id: (t.name, {page.url for page in t.pages}, t.size) for t in tree.root.walk()}


@pytest.mark.parametrize(
    ("words", "file"),
    [
        (["export"], "workspace/tree.json"),
        (["export", "--run=1"], "first-tree.json"),
        (["changes"], "workspace/changes.json"),
    ],
)
def test_the_store_gives_the_json_that_it_gave_then(release, words, file):
    then, settings = json.loads((release / file).read_bytes()), release / "workspace/hiersum.toml"
    settings.write_bytes(settings.read_bytes().replace(b'omit = ["bread/flour.html"]', b""))
    now = json.loads(command(*words, release / "workspace", "--format=json").stdout)
    assert as_then(now, then) == then


@pytest.mark.parametrize("words", [["changes"], ["export", "--run=1", "--format=markdown"]])
def test_an_old_run_is_shown_without_the_page_that_is_omitted_today(release, words):
    shown = command(*words, release / "workspace").stdout
    assert "/bread/" in shown and "flour.html" not in shown and "Choosing flour" not in shown


def test_the_pages_and_the_account_of_the_crawl_can_be_read(release):
    pages = command("pages", release / "workspace").stdout.splitlines()
    assert len(pages) == hiersum.load(release / "workspace").root.size
    assert sum("A rye loaf is best left for a whole day" in page for page in pages) == 1
    assert "HTTP 404" in command("pages", release / "workspace", "--skipped").stdout


def test_its_pages_can_be_searched_and_audited(release):
    if release.name == "format-1":  # It had no index.
        with pytest.raises(hiersum.HiersumError, match="make it with 'hiersum build"):
            hiersum.search(release / "workspace", "rye")
        hiersum.build(release / "workspace")
    hits = hiersum.search(release / "workspace", "rye loaf left for a whole day")
    assert "A rye loaf is best left for a whole day" in hits[0].snippet
    findings = json.loads(command("audit", release / "workspace", "--format=json").stdout)
    assert "broken_link" in {finding["code"] for finding in findings["findings"]}


def test_a_sections_index_heads_its_topic(release):
    heads = [topic.url for topic in hiersum.load(release / "workspace").root.walk()]
    assert {"/hens/index.html", "/bread/index.html"} <= {urlsplit(url).path for url in heads}


def test_an_upgrade_is_no_change_to_the_site(release):
    hiersum.build(release / "workspace")
    changes = json.loads((release / "workspace/changes.json").read_bytes())
    assert changes["run"] == 3
    assert not any((*changes["pages"].values(), *changes["topics"].values()))


def test_a_rebuild_carries_the_tree_on(release):
    before = hiersum.load(release / "workspace")
    assert layout(hiersum.build(release / "workspace", units="plain")) == layout(before)


def test_the_next_crawl_finds_the_site_unchanged(release, monkeypatch):
    def unchanged(asked):
        return Reply(status=304 if asked.headers["If-Modified-Since"] else 404)

    before = hiersum.load(release / "workspace")
    # As a proxy, the server can stand in for the port that the site had.
    with Site({"*": unchanged}) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        after = hiersum.run(release / "workspace")
    assert (after.run.id, after.run.crawl.fetched) == (3, 0)
    assert layout(after) == layout(before)


@pytest.mark.parametrize("release", ["format-1", "format-2"], indirect=True)
def test_markdown_that_was_stored_as_plain_text_is_known_again(release):
    def execute(statement):
        with closing(sqlite3.connect(release / "workspace" / "store.sqlite")) as store, store:
            return store.execute(statement).fetchall()

    execute("UPDATE versions SET url = url || '.MD', content_type = 'text/plain; charset=cp1252'")
    hiersum.load(release / "workspace")
    assert set(execute("SELECT content_type FROM versions")) == {("text/markdown; charset=cp1252",)}
