"""show, export and a run's files, on a workspace that was really built, twice."""

import csv
import json
import os
import re
import shutil
import subprocess
from collections import Counter
from importlib.resources import files
from pathlib import Path

import feedparser
import jsonschema
import networkx
import pytest
import warm
from orchard import Orchard
from sites import page, save, themed
from support import EXAMPLE, HIERSUM, command, warmly
from trees import HOSTILE, garden, hostile

import hiersum
from hiersum.cli.show import print_topic, print_tree
from hiersum.plain import plain

SCHEMA = json.loads((files("hiersum.export") / "tree.schema.json").read_text())


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    """Run 1 has the whole example, run 2 lacks a page, and run 3 changed nothing."""
    folder = tmp_path_factory.mktemp("export")
    site = shutil.copytree(EXAMPLE, folder / "site")
    command("run", site, "-o", folder / "workspace")
    (site / "hens" / "perches.html").unlink()
    command("run", folder / "workspace")
    command("run", folder / "workspace")
    return folder / "workspace"


def exported(workspace, *options):
    tree = json.loads(command("export", workspace, "--format", "json", *options).stdout)
    jsonschema.validate(tree, SCHEMA)
    return tree


def walk(topic):
    return [topic, *(below for child in topic["children"] for below in walk(child))]


def urls(topic):
    return sorted(page["url"] for below in walk(topic) for page in below["pages"])


@pytest.mark.parametrize(("format", "name"), [("json", "tree.json"), ("html", "report.html")])
def test_an_export_equals_the_file_of_the_run(workspace, tmp_path, format, name):
    command("export", workspace, "--format", format, "-o", tmp_path / name)
    assert (tmp_path / name).read_bytes() == (workspace / name).read_bytes()


def test_the_feed_passes_over_an_idle_run(workspace):
    second, first = feedparser.parse(workspace / "changes.atom").entries
    assert first.title.startswith("Run 1: 49 pages added")
    assert second.title.startswith("Run 2:")
    assert "1 page removed" in second.title


def test_an_earlier_run_can_be_exported_and_shown(workspace):
    before, now = exported(workspace, "--run", 1), exported(workspace)
    [lost] = set(urls(before["root"])) - set(urls(now["root"]))
    assert lost.endswith("/hens/perches.html")
    assert f"(t0, {before['root']['size']} pages)" in command("show", workspace, "--run", 1).stdout


def test_a_topic_and_a_depth_lose_no_page(workspace):
    topic = exported(workspace)["root"]["children"][0]
    assert exported(workspace, topic["id"])["root"] == topic
    flat = exported(workspace, topic["id"], "--depth", 0)["root"]
    assert (flat["children"], urls(flat)) == ([], urls(topic))


def test_full_json_holds_each_whole_hierarchy(workspace):
    topics = [topic for topic in walk(exported(workspace, "--full")["root"]) if topic["outline"]]
    assert topics
    for topic in topics:
        below = Counter()
        for merge in topic["merges"]:
            below[merge["parent"]] += merge["size"]
        [top] = [merge for merge in topic["merges"] if merge["parent"] is None]
        assert top["size"] == topic["outline"]["size"]
        assert top["text"].startswith(topic["outline"]["text"])
        assert all(below[merge["id"]] in (0, merge["size"]) for merge in topic["merges"])


def test_graphml_has_the_links_of_the_pages(workspace):
    graph = networkx.parse_graphml(command("export", workspace, "--format", "graphml").stdout)
    path = {node: url.partition("/site/")[2] for node, url in graph.nodes(data="url")}
    links = {(path[source], path[target]) for source, target in graph.edges}
    assert ("bread/index.html", "bread/flour.html") in links
    assert ("bread/flour.html", "beekeeping/varroa.html") not in links


def test_llms_txt_notes_are_the_pages_own_descriptions_or_openings(tmp_path):
    def described(title, description):
        meta = f'<meta name="description" content="{description}"><title>'
        return page(title, f"{title} trees like a warm wall. Prune them.").replace("<title>", meta)

    pages = {f"{name}.html": described(name, "The best site.") for name in ("Fig", "Pear", "Plum")}
    site = save(pages | {"Nut.html": described("Nut", "How to crack one.")}, tmp_path / "site")
    hiersum.run(site, tmp_path / "workspace")
    text = command("export", tmp_path / "workspace", "--format", "llms-txt").stdout
    assert "/Nut.html): How to crack one.\n" in text
    assert "/Fig.html): Fig trees like a warm wall.\n" in text


@pytest.mark.parametrize("format", ["llms-full", "chunks"])
def test_a_topics_text_is_exported_in_the_trees_order(workspace, format):
    topic = hiersum.load(workspace).root.children[0]
    text = command("export", workspace, topic.id, "--format", format).stdout
    sources = re.findall(r'(?:^Source: |"url":")([^"\n]+)', text, re.MULTILINE)
    assert [*dict.fromkeys(sources)] == [page.url for below in topic.walk() for page in below.pages]
    assert topic.label.text in text


def test_output_is_utf_8_whatever_the_locale(workspace):
    legacy = {**os.environ, "PYTHONIOENCODING": "latin-1"}
    text = command("export", workspace, "--format", "csv", env=legacy, encoding="utf-8-sig").stdout
    assert len(list(csv.DictReader(text.splitlines()))) == 48
    assert "(t0, " in command("show", workspace, env=legacy, encoding="latin-1").stdout


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (["t999", "--format", "csv"], 1, "no topic 't999'"),
        (["--format", "csv", "--run", "9"], 1, "run 9"),
        (["--format", "llms-txt", "--words", "1"], 1, "raise --words"),
        (["--format", "csv", "--full"], 2, "--full needs --format json"),
        (["--format", "csv", "--words", "9"], 2, "--words needs --format llms-txt"),
    ],
)
def test_a_failed_export_leaves_the_file_as_it_was(workspace, tmp_path, options, code, message):
    file = tmp_path / "kept"
    file.write_text("before")
    assert message in command("export", workspace, *options, "-o", file, code=code).stderr
    assert file.read_text() == "before"


@pytest.mark.parametrize(
    "words", [["show"], ["pages"], ["export", "--format", "json"], ["show", "--help"]]
)
def test_a_closed_pipe_is_no_error(workspace, words):
    assert into_closed_pipe(*warmly(warm.COMMAND_LINE, *words, workspace)) == 0


def test_a_closed_pipe_stops_no_job_and_hides_no_failure(tmp_path):
    assert into_closed_pipe(HIERSUM, "run", EXAMPLE / "bread", "-o", tmp_path) == 0
    assert (tmp_path / "report.html").exists()
    assert into_closed_pipe(HIERSUM, "show", tmp_path, "t999") == 1


def into_closed_pipe(*words):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        return subprocess.run(words, stdout=pipe, stderr=pipe).returncode


def test_the_tree_is_drawn_to_a_depth_and_fits_the_terminal(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    print_tree(garden().tree.root, 1)
    print_tree(garden().tree.root.children[0], 2)
    assert capsys.readouterr().out.splitlines() == [
        "Garden (t0, 9 pages)  All about Garden, in a well…",
        "├─ Bees (t1, 6 pages)  All about Bees, in a well-…",
        "└─ Bread (t2, 2 pages)  All about Bread, in a wel…",
        "Bees (t1, 6 pages)  All about Bees, in a well-mad…",
        "├─ Honey (t3, 3 pages)  All about Honey, in a wel…",
        "└─ Hives (t4, 2 pages)  All about Hives, in a wel…",
    ]


def test_page_text_does_nothing_to_the_terminal(capsys):
    for topic, text in zip(hostile().tree.root.children, HOSTILE, strict=True):
        print_topic(topic, 1)
        shown = capsys.readouterr().out
        assert f"  {plain(text)}  {topic.pages[0].url}\n" in shown
        assert shown.replace("\n", "").isprintable()


@pytest.mark.parametrize("name", ["store.sqlite", "hiersum.toml"])
def test_an_export_does_not_overwrite_the_workspace(workspace, name):
    before = (workspace / name).read_bytes()
    command("export", workspace, "--format", "csv", "-o", workspace / name, code=2)
    assert (workspace / name).read_bytes() == before


def test_a_full_disk_on_standard_output_gives_one_line(workspace):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([HIERSUM, "show", workspace], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)


def test_the_csv_can_be_given_to_evaluate(workspace, tmp_path):
    command("export", workspace, "--format", "csv", "-o", sheet := tmp_path / "topics.csv")
    result = json.loads(command("evaluate", workspace, "--topics", sheet, "--format=json").stdout)
    assert max(row["f1"] for row in result["rows"]) == 1


def test_the_chunks_since_a_run_bring_its_export_up_to_date(tmp_path):
    def chunks(*words):
        lines = command("export", orchard.workspace, "--format=chunks", *words).stdout.splitlines()
        return {chunk["id"]: chunk for chunk in map(json.loads, lines)}

    orchard = Orchard(tmp_path)
    first = chunks()
    orchard.append("pear-1.html", "The harvest is early this year.")
    orchard.remove(["plum-2.html"])
    orchard.write(themed({"quince": 12}))  # So many that the site's rules are learnt anew.
    orchard.run(omit=["*/hazel-3.html"])
    update = chunks("--since=1")
    deleted = {id for id, chunk in update.items() if chunk.get("deleted")}
    assert {first[id]["url"].removeprefix(orchard.base) for id in deleted} == {
        *("pear-1.html", "plum-2.html", "hazel-3.html")
    }
    assert not (update.keys() - deleted) & first.keys()
    assert (first | update).keys() - deleted == chunks().keys()
    assert "hazel-3" not in json.dumps(update)
    assert chunks("--since=2") == {}
    assert (
        "No tree is kept"
        in command("export", orchard.workspace, "--format=chunks", "--since=9", code=1).stderr
    )
