import gzip
from io import BytesIO

import pytest
from warcio.warcwriter import WARCWriter
from web import Reply, Site, crawl, moved, page

from hiersum.errors import HiersumError
from hiersum.ingest.fetch import fetch
from hiersum.sources import normal_source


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


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.body if isinstance(content, Reply) else content)
    return str(folder)


def test_a_folder(tmp_path):
    folder = tmp_path / "my site"
    files = {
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
        ".git/page.html": page("Hidden."),
    }
    source = write(folder, files)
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


def archive(zipped):
    answers = [
        ("", b"200 OK\r\nContent-Type: text/html\r\n\r\n<p>First."),
        ("", b"200 OK\r\nContent-Type: text/html\r\n\r\n<p>Second."),
        ("old", b"301 Moved\r\nLocation: /new\r\n\r\n"),
        ("lost", b"404 Not Found\r\nContent-Type: text/html\r\n\r\n<p>Lost."),
        ("logo", b"200 OK\r\nContent-Type: image/png\r\n\r\nPNG"),
        (
            "new",
            b"200 OK\r\nContent-Type: text/html; charset=koi8-r\r\nContent-Encoding: gzip\r\n\r\n"
            + gzip.compress("<p>Груша".encode("koi8-r")),
        ),
    ]
    writer = WARCWriter(file := BytesIO(), gzip=zipped)
    for path, answer in answers:
        payload = BytesIO(b"HTTP/1.1 " + answer)
        writer.write_record(writer.create_warc_record(f"http://a.test/{path}", "response", payload))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.warc", archive(False)),
        ("a.WARC.gz", archive(True)),
        ("a.warc.gz", gzip.compress(archive(False))),
    ],
    ids=["plain", "zipped by record", "zipped whole"],
)
def test_a_warc_file(tmp_path, name, content):
    write(tmp_path, {name: content})
    crawled = crawl(tmp_path / "out", str(tmp_path / name), root="http://a.test")
    assert crawled.pages == {"/": "<p>Second.", "/new": "<p>Груша"}
    assert crawled.reasons == {"/old": "redirect", "/lost": "HTTP 404", "/logo": "not a page"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.warc", b"Dear Sam,\n"),
        ("a.warc", archive(False)[:-20]),
        ("a.warc.gz", archive(True)[:-60]),
    ],
    ids=["no archive", "cut", "zipped and cut"],
)
def test_a_broken_warc_file_is_refused(tmp_path, name, content):
    write(tmp_path, {name: content})
    with pytest.raises(HiersumError, match="no whole WARC file"):
        crawl(tmp_path / "out", str(tmp_path / name))


def test_fetching_keeps_the_order_and_follows_no_link(tmp_path, caplog):
    write(tmp_path, {"story": "Café.".encode("cp1252")})
    text = Reply(b"Plain.", headers={"Content-Type": "text/plain"})
    with Site({"/z": moved("/y"), "/y": page("Why.", "/x"), "/a": text}) as site:
        sources = [site.url + "z", str(tmp_path / "story"), site.url + "lost", site.url + "a"]
        bodies = fetch(sources)
    assert [body.url.rpartition("/")[2] for body in bodies] == ["y", "story", "a"]
    assert not site.asked("/x")
    assert "lost was not read: HTTP 404" in caplog.text
