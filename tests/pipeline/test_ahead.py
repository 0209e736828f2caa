"""A run reads pages while the crawler waits, and comes to the result of a crawl and a build."""

import logging
import sys
import threading

import pytest
from sites import links, themed
from web import Reply, Site, page

import hiersum
from hiersum.jobs.run import run
from hiersum.model.frontier import Resource
from hiersum.options import Invocation
from hiersum.pipeline import ahead, describing, reading, stages
from hiersum.store import runs
from hiersum.store.frontier import Frontier
from hiersum.workspace.folder import claim_workspace

THEMES = {"pear": 16, "plum": 14, "hazel": 12, "quince": 10}


@pytest.mark.parametrize("cores", [1, 2])
def test_reading_ahead_changes_nothing_and_leaves_little_to_do(
    tmp_path, monkeypatch, caplog, cores
):
    monkeypatch.setattr("loky.cpu_count", lambda: cores)
    monkeypatch.setattr("hiersum.runtime.workers.PAGES_WORTH_HELPER", 50)
    pages = themed(THEMES, before=f"<ul>{links(['shop', 'about', 'visit'])}</ul>")
    for name, value in {"STEP": 1, "FIRST_RULES": 50, "FIRST_PREVIEW": 50}.items():
        monkeypatch.setattr(ahead, name, value)
    folder, previews, late, extract = tmp_path / "run", [], [], reading.extract
    previewed, outlined, outline = threading.Event(), [], describing.outline

    def progress(stage, done, total):
        if "preview" in stage:
            assert str(folder / "preview.html") in stage and not (folder / "tree.json").exists()
            previews.append((folder / "preview.html").read_text())
            monkeypatch.setattr(reading, "extract", lambda *a: late.append(a) or extract(*a))
            monkeypatch.setattr(describing, "outline", lambda *a: outlined.append(a) or outline(*a))
            previewed.set()

    def last(request):
        previewed.wait(60)
        return page("The last page.")

    routes = {f"/{name}": Reply(markup.encode()) for name, markup in pages.items()}
    routes |= {"/": page(links([*pages, "on"])), "/on": page("Go on.", "last"), "/last": last}
    options = {"delay": 0, "drop": ".none"}
    with Site(routes) as site, caplog.at_level(logging.WARNING):
        tree = run([site.url], folder, options, Invocation(progress=progress)).tree
        assert len(late) < len(pages) / 4 and len(caplog.records) == 1
        assert bool(outlined) == (cores == 1)
        apart = hiersum.build(hiersum.crawl(site.url, tmp_path / "apart", **options))
    assert tree.root == apart.root and tree.unplaced == apart.unplaced
    hits = [hiersum.search(each, "pear") for each in (folder, tmp_path / "apart")]
    assert hits[0] and hits[0] == hits[1]
    assert "partial" in previews[0] and f"{site.url}pear-0.html" in previews[0]
    assert not (folder / "preview.html").exists()


@pytest.mark.parametrize(
    ("looks", "previewed"),
    [([20, 39, 41], [20, 41]), ([20, 45], [20]), ([45], [45])],
    ids=["as the pages double", "not near the end", "unless it is the first"],
)
def test_when_a_preview_is_written(tmp_path, monkeypatch, looks, previewed):
    for name, value in {"STEP": 1, "FIRST_RULES": 20, "FIRST_PREVIEW": 20}.items():
        monkeypatch.setattr(ahead, name, value)
    (site := tmp_path / "site").mkdir()
    for name, markup in themed(THEMES).items():
        (site / name).write_text(markup)
    folder, written = hiersum.crawl(site, tmp_path / "run"), []
    with claim_workspace([], folder, {}, Invocation()) as workspace:
        crawl, preview = runs.last_crawled(workspace.store).crawl, folder / "preview.html"
        frontier, look = Frontier(workspace.store, crawl, None), ahead.ReadAhead(workspace)
        pages = list(frontier.pages.values())
        for done in looks:
            for number, each in enumerate(pages):
                frontier.update(each if number < done else Resource(each.url))
            frontier.commit()
            look(crawl, lambda: None)
            written += [done] * preview.exists()
            preview.unlink(missing_ok=True)
    assert written == previewed


CODE = '"""Doc."""\n\ndef twice(x):\n    """Doc."""\n    return 2 * x in {"a", "b"}\n'


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        ("Doc.", "Other words.", False),
        ("    return", "    # Why.\n\n    return", False),
        ("2 *", "3 *", True),
        ("2 *", "2 +", True),
        ('"b"', '"c"', True),
    ],
)
def test_only_the_logic_of_the_readers_has_pages_read_again(tmp_path, old, new, counts):
    (tmp_path / "a.py").write_text(CODE)
    (tmp_path / "b.py").write_text(CODE.replace(old, new))
    one, other = map(stages.READING.essence, sorted(tmp_path.iterdir()))
    assert (one != other) == counts


def test_all_the_code_that_reads_counts():
    counted = set(map(str, stages.READING.sources()))
    readers = [module for name, module in sys.modules.items() if name.startswith("hiersum.read.")]
    used = {getattr(value, "__module__", "") for each in readers for value in vars(each).values()}
    files = {sys.modules[name].__file__ for name in used if str(name).startswith("hiersum.")}
    assert {"decode.py", "plain.py"} <= {file.rpartition("/")[2] for file in files}
    assert files <= counted
