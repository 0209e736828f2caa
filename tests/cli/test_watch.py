import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager

import psutil
import pytest
import warm
from services import WarmProcess, ended, eventually
from support import EXAMPLE, HIERSUM, command

FORKING_ITS_RUNS = f"""
import multiprocessing
multiprocessing.get_context = lambda _, forking=multiprocessing.get_context("fork"): forking
{warm.COMMAND_LINE}
"""


def warm_start(*arguments, **options):
    """Neither the watch nor its runs load the libraries again."""
    return WarmProcess(FORKING_ITS_RUNS, *arguments, **options)


def cold_start(*arguments, **options):
    """The installed command, leading a process group as it does in a terminal."""
    return subprocess.Popen([HIERSUM, *arguments], process_group=0, **options)


@contextmanager
def watching(log, *arguments, start=warm_start):
    words = "watch", *arguments, "--delay", "0"
    with log.open("w") as file, start(*words, stdout=file, stderr=file) as process:
        try:
            yield process
        finally:
            process.kill()
    assert "Traceback" not in log.read_text()


def test_a_watch_tells_of_two_changes(tmp_path, serve):
    site = shutil.copytree(EXAMPLE, tmp_path / "site")
    url, log, told = serve(site), tmp_path / "log", tmp_path / "told"
    told.touch()
    hook = f"""sh -c 'tr -d "\\n" <"$1" >>{told}; echo >>{told}' sh"""

    def pages_of_report(number):
        eventually(lambda: told.read_text().count("\n") >= number)
        pages = json.loads(told.read_text().splitlines()[number - 1])["pages"]
        return {kind: [page["url"] for page in found] for kind, found in pages.items() if found}

    with watching(log, url, "-o", tmp_path / "ws", "--every", "1s", "--on-change", hook) as watch:
        assert f"{url}hens/perches.html" in pages_of_report(1)["added"]
        eventually(lambda: "Run 2: no changes" in log.read_text())

        page, draft = site / "bread/yeast.html", tmp_path / "draft"
        news = "<p>Dried yeast keeps for a year in a sealed tin.</p></main>"
        draft.write_text(page.read_text().replace("</main>", news))
        draft.replace(page)
        assert pages_of_report(2) == {"edited": [f"{url}bread/yeast.html"]}

        (site / "hens/perches.html").unlink()
        assert pages_of_report(3) == {"removed": [f"{url}hens/perches.html"]}

        watch.terminate()
        assert watch.wait(60) == 0
    assert told.read_text().count("\n") == 3


def test_a_watch_outlives_failed_runs(tmp_path):
    site, log = tmp_path / "site", tmp_path / "log"
    site.mkdir()
    with watching(log, site, "-o", tmp_path / "ws", "--every", "1s", start=cold_start):
        eventually(lambda: "Warning: The run failed" in log.read_text())
        shutil.copytree(EXAMPLE / "hens", tmp_path / "hens").replace(site)
        eventually((tmp_path / "ws/tree.json").exists)


@pytest.mark.parametrize(
    ("how", "start"), [("sigterm", warm_start), ("ctrl-c", cold_start), ("kill -9", warm_start)]
)
def test_a_watch_that_is_stopped_midway_leaves_no_process(tmp_path, how, start):
    log = tmp_path / "log"
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(120)
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        arguments = url, "-o", tmp_path / "ws", "--cron", "0 3 * * *", "--quiet"
        with watching(log, *arguments, start=start) as watch, silent.accept()[0]:
            parent = psutil.Process(watch.pid) if start is cold_start else watch.fork
            children = parent.children(recursive=True)
            if how == "ctrl-c":
                os.killpg(watch.pid, signal.SIGINT)
            else:
                watch.send_signal(signal.SIGTERM if how == "sigterm" else signal.SIGKILL)
            assert watch.wait(60) == (-9 if how == "kill -9" else 0)
            assert children
            eventually(lambda: all(map(ended, children)), seconds=20)
    assert log.read_text() == ""


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([EXAMPLE], 2, "either --every or --cron"),
        ([EXAMPLE, "--every", "1h", "--cron", "0 3 * * *"], 2, "either --every or --cron"),
        ([EXAMPLE, "--every", "6"], 2, "no interval"),
        ([EXAMPLE, "--every", "1h", "--on-change", "./missing"], 2, "no program"),
        (["no such site", "--every", "1h"], 1, "no URL, folder or file"),
    ],
)
def test_what_can_never_work_is_refused_at_the_start(tmp_path, arguments, code, message):
    assert message in command("watch", *arguments, code=code, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == []


def test_several_workspaces_are_run_and_watched_each_by_its_own_settings(tmp_path):
    lost, hens, bread = (tmp_path / name for name in ("lost", "hens", "bread"))
    site = shutil.copytree(EXAMPLE / "hens", tmp_path / "site")
    for source, folder in ((site, lost), (EXAMPLE / "hens", hens), (EXAMPLE / "bread", bread)):
        command("crawl", source, "-o", folder)
    shutil.rmtree(site)
    done = command("run", lost, hens, bread, "--quiet", code=1)
    assert f"{lost}: {site} is missing" in done.stderr and "1 of 3 workspaces" in done.stderr
    assert "/bread/" not in (hens / "tree.json").read_text() and (bread / "tree.json").exists()
    assert "for one site" in command("run", hens, bread, "--header", "A: b", code=2).stderr
    assert "merge them with -o" in command("run", hens, bread, EXAMPLE, code=1).stderr

    assert f"{hens}: Give either" in command("watch", hens, bread, code=2).stderr
    log = tmp_path / "log"
    with watching(log, hens, "--every", "1s"):
        eventually(lambda: "Next run" in log.read_text())
    with (bread / "hiersum.toml").open("a") as settings:
        settings.write('cron = "@yearly"\n')
    with watching(log, hens, bread):
        eventually(lambda: log.read_text().count(f"Next run of {hens}") > 2)
    assert log.read_text().count(f"Next run of {bread}") == 1
