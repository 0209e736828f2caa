"""hiersum run and build, on a real crawl of the example site."""

import json
import os
import shutil
from importlib.resources import files
from types import SimpleNamespace

import jsonschema
import pytest
from promises import check_names, check_pages, check_quotations, check_shape
from sites import paths
from support import EXAMPLE, command, serving

import hiersum

SCHEMA = json.loads((files("hiersum.export") / "tree.schema.json").read_text())
PAGES = {p.relative_to(EXAMPLE).as_posix(): p.read_text("utf-8") for p in EXAMPLE.rglob("*.html")}
SECTIONS = {
    "Beekeeping": "beekeeping/",
    "Bread baking": "bread/",
    "Keeping hens": "hens/",
    "Vegetables and soil": "vegetables/",
}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """A first run. Its server is gone afterwards."""
    workspace = tmp_path_factory.mktemp("run")
    with serving(EXAMPLE) as url:
        done = command("run", url + "index.html", "-o", workspace, "--delay", 0)
    return SimpleNamespace(url=url, workspace=workspace, done=done, tree=hiersum.load(workspace))


@pytest.fixture
def workspace(first, tmp_path):
    return shutil.copytree(first.workspace, tmp_path / "workspace")


def written(workspace):
    tree = json.loads((workspace / "tree.json").read_text("utf-8"))
    jsonschema.validate(tree, SCHEMA)
    return tree


def test_the_tree_has_the_sites_sections(first):
    assert first.tree.root.name == "The Smallholding Handbook"
    assert {child.name: paths(child, first.url) for child in first.tree.root.children} == {
        name: {path for path in PAGES if path.startswith(folder)}
        for name, folder in SECTIONS.items()
    }


def test_the_tree_keeps_its_promises(first):
    markup = {first.url + path: text for path, text in PAGES.items()}
    check_pages(first.tree, markup)
    check_shape(first.tree.root)
    check_names(first.tree.root)
    check_quotations(first.tree.root, markup)


def test_tree_json_is_valid_and_quotes_no_template(first):
    tree = written(first.workspace)
    assert tree == first.tree.to_dict()
    assert tree["run"]["crawl"]["fetched"] == len(PAGES)
    assert "essential cookies" not in json.dumps(tree)


def test_the_tree_and_its_files_are_shown_and_progress_is_kept_apart(first):
    assert all(name in first.done.stdout for name in SECTIONS)
    assert str(first.workspace / "report.html") in first.done.stdout
    assert f"{len(PAGES)} fetched" in first.done.stderr
    assert "..." not in first.done.stdout
    assert f"Read: {len(PAGES) - 5} content pages, 5 hubs, 0 listings, 0 util" in first.done.stdout
    assert len((first.done.stdout).splitlines()) <= 24


def test_another_process_builds_the_same_root(first, workspace):
    seeded = os.environ | {"PYTHONHASHSEED": "1"}
    done = command("build", workspace, "--fresh", "--quiet", env=seeded)
    assert done.stdout == done.stderr == ""
    assert written(workspace)["run"]["id"] == 2
    assert written(workspace)["root"] == first.tree.root.to_dict()


def test_build_needs_no_server_and_remembers_its_options(workspace):
    options = {"method": "paper", "linkage": "complete", "units": "plain"}
    command("build", workspace, *(f"--{name}={value}" for name, value in options.items()))
    assert options.items() <= written(workspace)["run"].items()
    assert options.items() <= hiersum.build(workspace).to_dict()["run"].items()


def test_a_site_that_is_down_fails_the_run_and_leaves_the_tree(first, workspace):
    [line] = command("run", workspace, "--quiet", code=1).stderr.splitlines()
    assert first.url in line
    assert written(workspace) == first.tree.to_dict()


@pytest.mark.parametrize("words", [["run"], ["build"], ["build", ".", "--method", "guess"]])
def test_wrong_usage_exits_with_2(words, tmp_path):
    assert "Usage:" in command(*words, code=2, cwd=tmp_path).stderr


def test_a_folder_that_is_no_workspace_gets_one_line(tmp_path):
    [line] = command("build", tmp_path, code=1).stderr.splitlines()
    assert "workspace" in line
    assert not list(tmp_path.iterdir())
