"""The Python interface."""

import json

import pytest
from sites import SITE, article, documents, links, page, paths, save, summarize, themed
from support import command

import hiersum

PAGES = themed({"pear": 5, "plum": 5})


def test_crawl_build_run_and_load_in_one_process(tmp_path, serve):
    site = save(PAGES | {"index.html": page("Start", after=links(PAGES))}, tmp_path / "site")
    url, workspace = serve(site), tmp_path / "workspace"
    assert hiersum.crawl(url, workspace, delay=0) == workspace
    with pytest.raises(hiersum.HiersumError, match="no tree yet"):
        hiersum.load(workspace)
    first = hiersum.build(workspace)
    assert PAGES.keys() < paths(first.root, url)
    assert first.to_dict() == json.loads((workspace / "tree.json").read_text("utf-8"))

    (site / "plum-0.html").unlink()
    second = hiersum.run(workspace)
    assert paths(first.root, url) - paths(second.root, url) == {"plum-0.html"}
    assert hiersum.load(str(workspace)) == second
    assert hiersum.load(workspace, run=first.run.id) == first


def test_run_takes_several_sources_and_prints_nothing(tmp_path, capfd):
    sources = (save(themed({theme: 3}), tmp_path / theme) for theme in ("pear", "plum"))
    assert hiersum.run(sources, tmp_path / "workspace").root.size == 6
    assert capfd.readouterr() == ("", "")


def test_summarize_takes_any_iterable_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tree = hiersum.summarize(iter(documents(PAGES)))
    assert isinstance(tree, hiersum.Tree)
    assert paths(tree.root) == PAGES.keys()
    assert not list(tmp_path.iterdir())


def test_bytes_are_decoded_as_declared_and_text_is_not_decoded_again():
    markup = "<html lang=de><meta charset=iso-8859-1><p>Grüße aus dem Garten"
    for html in (markup, markup.encode("latin-1")):
        assert summarize({"page": html}).root.label.text == "Grüße aus dem Garten"


def test_omitted_documents_are_listed_as_they_are_in_a_workspace():
    tree = summarize(PAGES, omit=["plum-0.html"])
    assert [page.url for page in tree.unplaced] == [SITE + "plum-0.html"]


def test_summarize_obeys_rename_and_pin():
    tree = summarize(PAGES, rename={"t2": "Stone fruit"}, pin={SITE + "pear-0.html": "t2"})
    [topic] = (child for child in tree.root.children if child.name == "Stone fruit")
    assert "pear-0.html" in paths(topic)


@pytest.mark.parametrize("name", ["note {}", "/notes/{}.html", "urn:note:{}", "http://[{}"])
def test_a_document_may_have_any_name(name):
    given = [hiersum.Document(name.format(n), article("pear", n)) for n in range(7)]
    assert paths(hiersum.summarize(given).root) == {document.url for document in given}


@pytest.mark.parametrize("hub", ["stone-fruit", "früchte", "stone fruit"])
def test_links_reach_documents_however_their_urls_are_spelt(hub):
    section = themed({"plum": 3, "cherry": 3}, before=f'<link rel="up" href="{hub}">')
    site = section | {hub: page("Stone fruit", "Most of them like a wall.")} | themed({"hazel": 5})
    largest = summarize(site).root.children[0]
    assert (largest.name, paths(largest)) == ("Stone fruit", {hub, *section})


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"methods": "paper"}, "did you mean 'method'"), ({"units": "words"}, "units")],
)
def test_a_bad_setting_is_named_and_leaves_no_workspace(tmp_path, settings, message):
    with pytest.raises(hiersum.HiersumError, match=message):
        summarize(PAGES, **settings)
    with pytest.raises(hiersum.HiersumError, match=message):
        hiersum.run(save(PAGES, tmp_path / "site"), tmp_path / "workspace", **settings)
    assert not (tmp_path / "workspace").exists()


@pytest.mark.parametrize("key", ["max_pages", "sources", "store_schema"])
def test_a_setting_that_would_do_nothing_is_refused(tmp_path, key):
    with pytest.raises(hiersum.HiersumError, match=f"summarize: unknown key '{key}'"):
        summarize(PAGES, **{key: 2})
    with pytest.raises(hiersum.HiersumError, match=f"build: unknown key '{key}'"):
        hiersum.build(tmp_path, **{key: 2})


def test_a_path_or_a_single_text_serves_as_a_setting(tmp_path, serve):
    url = serve(save(PAGES, tmp_path / "site"))
    (listed := tmp_path / "urls.txt").write_text("\n".join(url + path for path in PAGES))
    options = {"urls": listed, "include": "pear-*", "headers": "Cookie: a=1", "delay": 0}
    assert hiersum.run([], tmp_path / "workspace", **options).root.size == 5


def test_a_document_without_markup_is_refused():
    with pytest.raises(hiersum.HiersumError, match="as str or bytes"):
        hiersum.summarize([hiersum.Document(SITE, None)])


def test_links_from_a_folders_root_outlast_pruning(tmp_path):
    linked = themed({"pear": 3}, after=links(["pear-0.html"]))
    hiersum.run(save(linked, tmp_path / "site"), workspace := tmp_path / "workspace", keep=1)
    hiersum.build(workspace)
    assert command("export", workspace, "--format", "graphml").stdout.count("<edge ") == 2
