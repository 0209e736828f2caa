import os
import shutil
import subprocess
from pathlib import Path

import pytest
from services import PASSWORD, WarmProcess, free_port
from sqlalchemy import text
from support import EXAMPLE, command

from hiersum.errors import HiersumError
from hiersum.export import render
from hiersum.jobs.export import publication_for
from hiersum.store.runs import history
from hiersum.workspace.folder import claim_workspace, open_workspace

# Claiming a workspace fetches nothing.
SITE = "https://example.org/docs/"
OTHER = "https://example.net/"

HOLDER = """
import sys, time, pathlib
from hiersum.workspace.folder import claim_workspace
with claim_workspace([], pathlib.Path(sys.argv[1]), {}):
    print("held", flush=True)
    time.sleep(600)
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def claim(*sources, output="ws", **options):
    with claim_workspace(sources, output and Path(output), options) as workspace:
        workspace.remember()
        return workspace


def files(folder="ws"):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (SITE, "example.org-docs"),
        ("example.org/docs", "example.org-docs"),
        (f"{SITE}index.html?lang=en", "example.org-docs"),
        ("https://example.org/3.12/", "example.org-3.12"),
        ("http://localhost:8000", "localhost-8000"),
        ("https://example.org/%2E%2E%2Fx/", "example.org-..-x"),
        ("https://example.org/" + "x" * 300, "example.org-" + "x" * 48),
        (str(EXAMPLE), "site"),
    ],
)
def test_the_default_folder_is_named_after_the_site(source, name):
    assert claim(source, output=None).folder == Path("output", name)


def test_a_workspace_stands_for_its_sources():
    claim(SITE, delay=2.0)
    again = claim("ws", output=None, max_pages=5)
    assert again.folder == Path("ws")
    assert (again.settings.sources, again.settings.delay) == ((SITE,), 2.0)
    assert claim("ws", OTHER, output=None).settings.sources == (SITE, OTHER)
    assert claim("ws", output="copy").settings.sources == (SITE, OTHER)


def test_a_list_of_urls_is_a_source_and_paths_become_absolute(tmp_path):
    workspace = claim(output=None, urls="my list.csv", ca_file="ca.pem")
    assert workspace.folder == Path("output/my-list.csv")
    assert workspace.settings.urls == str(tmp_path / "my list.csv")
    assert workspace.settings.ca_file == str(tmp_path / "ca.pem")


def test_another_site_is_refused_untouched():
    claim(SITE)
    before = files()
    for sources, options in [([OTHER], {}), ([str(EXAMPLE)], {}), ([], {"urls": "list.txt"})]:
        with pytest.raises(HiersumError, match=r"belongs to another site, https://example\.org;"):
            claim(*sources, **options)
    assert files() == before


def test_sources_may_change_while_one_origin_stays():
    claim(SITE)
    claim(OTHER, "https://example.org/blog/")
    assert claim(OTHER).settings.sources == (OTHER,)


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (".", "neither a workspace nor empty"),
        ("notes", "Cannot write"),
        ("notes/ws", "Cannot write"),
    ],
)
def test_an_unfit_folder_is_refused_untouched(output, cause):
    Path("notes").write_text("mine")
    with pytest.raises(HiersumError, match=cause):
        claim(SITE, output=output)
    assert files(".") == {"notes": b"mine"}


def test_a_name_that_is_not_in_utf_8_may_be_a_workspace_s_but_no_setting():
    name = os.fsdecode(b"caf\xe9")
    Path(name).mkdir()
    with pytest.raises(HiersumError, match=r"/caf\?' is not in UTF-8"):
        claim(name)
    assert claim(SITE, output=name).settings.sources == (SITE,)


def test_a_foreign_store_is_refused_untouched():
    Path("store.sqlite").write_text("mine" * 100)
    with pytest.raises(HiersumError, match="not a database"):
        claim(SITE, output=".")
    assert files(".") == {"store.sqlite": b"mine" * 100}


def test_a_first_run_that_fails_leaves_nothing():
    command("crawl", f"http://127.0.0.1:{free_port()}/", "-o", "ws", "--max-pages", 1, code=1)
    assert not Path("ws").exists()
    Path("ws").mkdir()
    command("crawl", EXAMPLE, "-o", "ws", "--header", "no colon", code=1)
    assert files() == {}
    command("crawl", EXAMPLE, "-o", "ws")


def test_a_later_failure_leaves_the_workspace_as_it_was():
    claim(SITE)
    before = files()
    with pytest.raises(KeyboardInterrupt), claim_workspace(["ws"], None, {"delay": 9}):
        raise KeyboardInterrupt
    assert files() == before


def test_readers_create_nothing():
    with pytest.raises(HiersumError, match="is no workspace"), open_workspace(Path("ws")):
        pass
    with pytest.raises(HiersumError, match="is no workspace"):
        claim()
    assert files(".") == {}

    command("crawl", EXAMPLE, "-o", "ws")
    Path("ws/.lock").unlink()
    before = files()
    command("pages", "ws")
    assert files() == before

    Path("ws/store.sqlite").unlink()
    assert "holds no pages yet" in command("runs", "ws", code=1).stderr
    assert list(files()) == ["hiersum.toml"]


def test_a_busy_workspace_is_refused_but_readable_and_a_kill_frees_it():
    claim(SITE)
    with WarmProcess(HOLDER, "ws", stdout=subprocess.PIPE) as holder:
        try:
            assert holder.stdout.readline() == b"held\n"
            with pytest.raises(HiersumError, match="ws is in use by another hiersum command"):
                claim(SITE)
            with open_workspace(Path("ws")) as reader:
                assert history(reader.store) == []
        finally:
            holder.kill()
    claim(SITE)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_reader_sees_one_build_while_the_next_one_ends(database, request, monkeypatch):
    if database == "postgres":
        monkeypatch.setenv("HIERSUM_STORE", request.getfixturevalue("postgres"))
    command("run", EXAMPLE / "hens", "-o", "ws")
    with open_workspace(Path("ws")) as reader:
        publication = publication_for(reader, "llms-full")
        command("build", "ws", "--drop", "h2")
        assert "Avoid hay" in render(publication, "llms-full")


def test_workspaces_share_a_database_and_keep_no_password(postgres, monkeypatch):
    command("crawl", EXAMPLE / "hens", "-o", "hens", "--store", postgres)
    refusal = command("runs", "hens", code=1).stderr
    assert "no password supplied" in refusal

    monkeypatch.setenv("HIERSUM_STORE", postgres)
    command("crawl", EXAMPLE / "bread", "-o", "bread")
    for name in ("hens", "bread"):
        assert set(files(name)) == {".lock", "hiersum.toml"}
        assert PASSWORD.encode() not in files(name)["hiersum.toml"]
        with open_workspace(Path(name)) as workspace:
            [run] = history(workspace.store)
        assert run.settings.sources == (str(EXAMPLE / name),)
        assert run.settings.store == postgres.replace(f":{PASSWORD}", "")

    monkeypatch.delenv("HIERSUM_STORE")
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    command("crawl", "hens")


def test_a_copied_folder_cannot_write_to_a_busy_schema(postgres):
    claim(SITE, store=postgres)
    shutil.copytree("ws", "copy")
    busy = pytest.raises(HiersumError, match=r"Schema .* is in use")
    with claim_workspace(["ws"], None, {"store": postgres}), busy:
        claim(output="copy", store=postgres)


def test_a_first_run_that_fails_leaves_no_schema(postgres):
    with pytest.raises(HiersumError, match="refused"):
        claim(SITE, store=f"postgresql://127.0.0.1:{free_port()}/sites")
    with claim_workspace([SITE], Path("ws"), {"store": postgres}) as abandoned:
        query = text("SELECT to_regnamespace(:name)").params(name=abandoned.settings.store_schema)
    assert files(".") == {}
    with abandoned.store.transaction() as connection:
        assert connection.scalar(query) is None
    abandoned.store.close()


def test_the_store_is_chosen_once(monkeypatch):
    claim(SITE)
    monkeypatch.setenv("HIERSUM_STORE", url := f"postgresql://127.0.0.1:{free_port()}/sites")
    assert claim(SITE).settings.store is None
    with pytest.raises(HiersumError, match=r"keeps its pages in store\.sqlite"):
        claim(SITE, store=url)


def test_a_password_in_the_settings_is_refused():
    claim(SITE)
    with Path("ws/hiersum.toml").open("a") as file:
        file.write(f'store = "postgresql://me:{PASSWORD}@127.0.0.1/sites"\n')
    with pytest.raises(HiersumError, match="holds a password; move it") as refusal:
        claim(SITE)
    assert PASSWORD not in str(refusal.value)


def test_a_store_that_is_gone_is_named_and_no_correction_falls_on_another_topic(caplog):
    claim(SITE, rename={"t1": "Bees"})
    Path("ws/tree.json").write_text("{}")
    Path("ws/store.sqlite").unlink()
    for _ in range(2):
        with pytest.raises(HiersumError, match=r"store\.sqlite is gone.*your corrections"):
            claim("ws")
    with pytest.raises(HiersumError, match="has lost its store"), open_workspace(Path("ws")):
        pass
    Path("ws/hiersum.toml").write_text(f'sources = ["{SITE}"]')
    claim("ws")
    assert "is gone, so the history" in caplog.text
