import shutil

from support import EXAMPLE, command

from hiersum.store.content import page_versions
from hiersum.store.schema import versions
from hiersum.workspace.folder import open_workspace


def listed(folder):
    rows = (line.split(maxsplit=3) for line in command("runs", folder).stdout.splitlines()[1:])
    return [(int(run), status, result) for run, _, status, result in rows]


def test_runs_are_listed_and_pruned(tmp_path):
    site, folder = shutil.copytree(EXAMPLE / "hens", tmp_path / "site"), tmp_path / "ws"
    command("run", site, "-o", folder)
    command("run", folder)
    command("build", folder, "--linkage", "complete")
    (site / "perches.html").unlink()
    command("crawl", folder)
    assert listed(folder) == [
        (1, "built", "12 fetched, 0 unchanged; 12 pages added, 3 topics new"),
        (2, "built", "0 fetched, 12 unchanged; no changes"),
        (3, "built", "pages of run 2; no changes"),
        (4, "crawled", "0 fetched, 11 unchanged"),
    ]

    command("run", folder, "--keep", 1)
    [(run, status, result)] = listed(folder)
    assert (run, status) == (5, "built")
    assert "1 page removed" in result
    with open_workspace(folder) as workspace, workspace.store.transaction() as connection:
        assert len(page_versions(workspace.store, 5)) == 11
        assert len(connection.execute(versions.select()).all()) == 11

    command("crawl", folder)
    command("crawl", folder)
    assert [run for run, *_ in listed(folder)] == [5, 7]
