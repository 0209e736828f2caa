import json
import os
import shutil
import signal

import pytest
from documents import docx, pdf
from services import PASSWORD, free_port
from support import EXAMPLE, command

import hiersum
from hiersum.runtime import workers


def root(folder):
    return json.loads((folder / "tree.json").read_text())["root"]


def refusal(folder, address):
    """The one line of a build that fails, and leaves the tree as it was."""
    before = (folder / "tree.json").read_bytes()
    failed = command("build", folder, "--fresh", "--dask", address, "--quiet", code=1)
    assert (folder / "tree.json").read_bytes() == before
    [line] = failed.stderr.splitlines()
    return line


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    command("run", EXAMPLE, "-o", folder)
    assert root(folder)["children"]
    return folder


def test_postgres_and_dask_give_the_local_tree(local, postgres, dask, tmp_path):
    done = command("run", EXAMPLE, "-o", tmp_path, "--store", postgres, "--dask", dask)
    assert root(tmp_path) == root(local)
    written = [file.read_text() for file in tmp_path.iterdir()]
    assert not any(PASSWORD in text for text in [done.stdout, done.stderr, *written])


def test_documents_changes_and_search_are_the_same_on_a_cluster(
    postgres, dask, tmp_path, monkeypatch
):
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    site = shutil.copytree(EXAMPLE / "hens", tmp_path / "site")
    quails = [("Quails", ["Quails lay small speckled eggs, and need far less room than hens."])]
    geese = [("Geese", ["Geese graze all day, and guard the yard better than a dog would."])]
    (site / "birds.pdf").write_bytes(pdf("Small birds", quails))
    (site / "birds.docx").write_bytes(docx("Other birds", geese))

    def results(name, **options):
        tree = hiersum.run(site, tmp_path / name, **options)
        changes = json.loads((tmp_path / name / "changes.json").read_bytes())
        return tree.root, changes["pages"], hiersum.search(tmp_path / name, "speckled geese")

    first = results("local")
    assert {hit.url.rpartition("/")[2] for hit in first[2]} == {"birds.pdf", "birds.docx"}
    assert results("shared", store=postgres, dask=dask) == first
    (site / "birds.docx").write_bytes(docx("Other birds", [("Geese", ["Geese need a pond."])]))
    second = results("local")
    assert [page["title"] for page in second[1]["edited"]] == ["Other birds"]
    assert results("shared", dask=dask, store=postgres) == second


def test_a_worker_killed_during_a_build_changes_nothing(local, cluster, tmp_path):
    from distributed import Client

    def let_the_first_task_kill_its_worker():
        def dying(function, item, original=workers.on_one_thread):
            try:
                (tmp_path / "died").mkdir()
            except FileExistsError:
                return original(function, item)
            os._exit(9)

        workers.on_one_thread = dying

    cluster.add_workers(2)
    with Client(cluster.address, set_as_default=False) as client:
        client.run(let_the_first_task_kill_its_worker)
    command("crawl", EXAMPLE, "-o", tmp_path / "ws")
    command("build", tmp_path / "ws", "--dask", cluster.address)
    assert {worker.poll() for worker in cluster.workers} == {9, None}
    assert root(tmp_path / "ws") == root(local)


def test_a_scheduler_lost_during_a_build_gives_one_line(local, cluster):
    from distributed import Client

    def let_a_task_kill(scheduler):
        def killing(function, item):
            os.kill(scheduler, signal.SIGKILL)

        workers.on_one_thread = killing

    cluster.add_workers(1)
    with Client(cluster.address, set_as_default=False) as client:
        client.run(let_a_task_kill, cluster.scheduler.fork.pid)
    assert refusal(local, cluster.address).startswith("Error: The Dask scheduler was lost")


def test_a_scheduler_out_of_reach_gives_one_line(local):
    pytest.importorskip("distributed")
    assert refusal(local, f"tcp://127.0.0.1:{free_port()}").startswith("Error: No Dask scheduler")
