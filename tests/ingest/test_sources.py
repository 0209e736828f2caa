import os
import time

import pytest
from web import Reply, Site, crawl, moved, page, word

from hiersum.errors import HiersumError
from hiersum.ingest import files, folders
from hiersum.ingest.fetch import fetch
from hiersum.sources import normal_source
from hiersum.store.aliases import followed


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("example.org/docs", "https://example.org/docs"),
        (" HTTP://Example.org#top ", "http://example.org/"),
        ("localhost:8000", "https://localhost:8000/"),
        ("example.org/a.html?next=http://b", "https://example.org/a.html?next=http://b"),
    ],
)
def test_urls_are_spelt_one_way(text, source):
    assert normal_source(text) == source


def test_a_folder_comes_before_a_host_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "example.org").mkdir()
    assert normal_source("example.org/") == normal_source(folder.as_uri()) == str(folder)


@pytest.mark.parametrize(
    "text",
    ["", "http://", "ftp://a.test/", "http://a:b/", "notes.html", "./no-such-folder", "x" * 999],
)
def test_a_bad_source_is_refused(text):
    with pytest.raises(HiersumError):
        normal_source(text)


def test_a_password_is_refused_and_not_repeated():
    with pytest.raises(HiersumError, match="--header") as refusal:
        normal_source("https://sam:sesame@a.test/")
    assert "sesame" not in str(refusal.value)


def write(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.body if isinstance(content, Reply) else content)
    return str(folder)


def test_a_folder(tmp_path):
    folder = tmp_path / "my site"
    contents = {
        "index.html": page("Home."),
        "copy/index.html": page("Home."),
        "guide/index.html": page("Guide.", head="<meta name=robots content=noindex>"),
        "Café.HTM": page("Coffee."),
        "view.php?id=1": page("From wget."),
        "old.html": page("Moved.", head="<meta http-equiv=refresh content='0;url=guide/'>"),
        "notes.txt": "Notes.".encode("utf-16"),
        "_sources/index.rst.txt": b"Home.",
        "logo.png": b"\x89PNG",
        "index_files/advert.html": page("Buy."),
        "~$minutes.docx": b"Sam has it open.",
        ".git/page.html": page("Hidden."),
    }
    source = write(folder, contents)
    (folder / "loop").symlink_to(folder)
    crawled = crawl(folder / "out", source, root=folder.as_uri())
    held = "/Caf%C3%A9.HTM /guide/index.html /index.html /notes.txt /view.php%3Fid%3D1"
    assert list(crawled.pages) == held.split()
    assert crawled.account.skipped == {"not a page": 2, "copy of another page": 1, "redirect": 1}
    for name in ("/guide/", "/guide", "file:///guide/", "/old.html"):
        assert crawled.aliases[name] == "/guide/index.html"

    (folder / "Café.HTM").unlink()
    write(folder, {"notes.txt": b"New notes."})
    again = crawl(folder / "out", source, root=folder.as_uri())
    assert (again.account.fetched, again.account.unchanged, len(again.pages)) == (1, 3, 4)


def test_limits_bind_a_folder(tmp_path):
    names = "a.txt", "b.txt", "c.txt", "d.txt", "deep/e.txt"
    source = write(tmp_path / "in", {name: name.encode() for name in names})
    limits = {"max_pages": 2, "max_depth": 0, "exclude": ["a.*"]}
    crawled = crawl(tmp_path / "out", source, root=f"file://{source}", **limits)
    assert list(crawled.pages) == ["/b.txt", "/c.txt"]
    assert list(crawled.reasons.values()) == ["excluded", "past --max-pages", "past --max-depth"]


def test_a_limit_too_high_to_count_to_is_none(tmp_path):
    source = write(tmp_path / "in", {"a.txt": b"Pears."})
    assert len(crawl(tmp_path / "out", source, root="", max_pages=10**20).pages) == 1


def test_a_jekyll_folder(tmp_path):
    posts = "_posts/2030-01-01-pears.md", "_recipes/pie.md", "about.md", "blog/_posts/plums.md"
    others = "_config.yml", "_drafts/figs.md", "_layouts/post.html", "docs/_sources/a.md"
    contents = {
        name: f"---\ntitle: {name}\n---\nText.".encode() for name in (*posts, *others, "b.html")
    }
    source = write(tmp_path / "in", contents)
    crawled = crawl(tmp_path / "out", source, root=f"file://{source}/")
    assert crawled.pages.keys() == {f"/{name}" for name in (*posts, "b.html")}


def test_documents_are_known_by_name_or_content_and_can_be_left_out(tmp_path):
    contents = {
        "a.html": page("Home."),
        "report.PDF": b"%PDF-1.4 one",
        "download?id=7": b"%PDF-1.4 two",
    }
    source = write(tmp_path / "in", contents)
    assert len(crawl(tmp_path / "out", source, root="").pages) == 3
    without = crawl(tmp_path / "out", source, root="", documents=False)
    assert [skipped.code for skipped in without.skipped.values()] == ["document"] * 2


def test_only_files_that_changed_are_opened_again(tmp_path, monkeypatch):
    source = write(tmp_path / "in", {name: name.encode() for name in ("a.txt", "b.txt", "c.txt")})
    write(tmp_path / "in", {"copy.txt": b"a.txt", "empty.txt": b""})
    for tick in ("FINE_TICK", "COARSE_TICK"):
        monkeypatch.setattr(folders, tick, -(10**9))
    crawl(tmp_path / "out", source, root="")
    # As a copy that keeps its size and its time of modification does.
    before = (edited := tmp_path / "in/a.txt").stat()
    while edited.stat().st_ctime_ns == before.st_ctime_ns:
        edited.write_bytes(b"A.txt")
        os.utime(edited, ns=(before.st_atime_ns, before.st_mtime_ns))
    opened, read_file = [], files.read_file
    monkeypatch.setattr(
        files, "read_file", lambda f, *more: opened.append(f) or read_file(f, *more)
    )
    again = crawl(tmp_path / "out", source, root=f"file://{source}")
    assert [file.path for file in opened] == [str(edited)]
    assert again.pages == {
        "/a.txt": "A.txt",
        "/b.txt": "b.txt",
        "/c.txt": "c.txt",
        "/copy.txt": "a.txt",
    }
    assert again.reasons == {"/empty.txt": "no text"}


def test_a_file_that_may_still_change_within_its_tick_has_no_stamp(tmp_path):
    write(tmp_path, {"a.txt": b"Pears."})
    os.utime(tmp_path / "a.txt", (time.time() + 3600,) * 2)
    assert [file.page.etag for file in folders.files_of(tmp_path)] == [None]


def test_workers_read_a_folder_as_one_process_does(tmp_path, monkeypatch):
    source = write(tmp_path / "in", {f"{n % 3}/{n}.html": page(word(n % 25)) for n in range(30)})
    alone = crawl(tmp_path / "alone", source, root="")
    monkeypatch.setattr("hiersum.runtime.workers.PAGES_WORTH_PROCESSES", 1)
    monkeypatch.setattr("hiersum.ingest.saved.FILES_PER_TASK", 4)
    assert crawl(tmp_path / "shared", source, root="") == alone and len(alone.pages) == 25


def test_a_file_that_breaks_its_reader_costs_that_file(tmp_path, monkeypatch):
    source = write(tmp_path / "in", {"a.txt": b"Pears.", "b.txt": b"Poison."})
    preparse = files.preparse
    monkeypatch.setattr(
        files, "preparse", lambda b, **o: 1 / 0 if b"Poison" in b.content else preparse(b, **o)
    )
    crawled = crawl(tmp_path / "out", source, root=f"file://{source}")
    assert (
        crawled.reasons == {"/b.txt": "unreadable: ZeroDivisionError"} and len(crawled.pages) == 1
    )


def test_a_folder_may_be_deeper_than_the_stack(tmp_path):
    inner = tmp_path
    for _ in range(1100):
        (inner := inner / "d").mkdir()
    (inner / "a.txt").write_text("Deep.")
    try:
        assert [body.content for body in fetch([str(tmp_path)])] == [b"Deep."]
    finally:  # Python's own rmtree recurses.
        (inner / "a.txt").unlink()
        for folder in (inner, *inner.parents[:1099]):
            folder.rmdir()


def test_a_chain_of_redirects_is_followed_to_its_end():
    chain = {str(n): str(n + 1) for n in range(20_000)}
    ends = followed(leads := {**chain, "a": "b", "b": "c", "c": "b"}, leads)
    assert {ends[url] for url in chain} == {"20000"} and ends["a"] in "bc"


def test_fetching_keeps_the_order_and_follows_no_link(tmp_path, caplog):
    write(tmp_path, {"story": "Café.".encode("cp1252")})
    text = Reply(b"Plain.", headers={"Content-Type": "text/plain"})
    with Site({"/z": moved("/y"), "/y": page("Why.", "/x"), "/a": text}) as site:
        sources = [site.url + "z", str(tmp_path / "story"), site.url + "lost", site.url + "a"]
        bodies = fetch(sources)
    assert [body.url.rpartition("/")[2] for body in bodies] == ["y", "story", "a"]
    assert not site.asked("/x")
    assert "lost was not read: HTTP 404" in caplog.text
