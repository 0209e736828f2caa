import gzip
import random
import zlib
from io import BytesIO
from zipfile import ZipFile

import brotli
import pytest
import zstandard
from warcio.warcwriter import WARCWriter
from web import crawl

from hiersum.errors import HiersumError
from hiersum.ingest.warc import archived_pages

HTML = b"200 OK\r\nContent-Type: text/html\r\n"


def encoded(name, content):
    return HTML + b"Content-Encoding: %s\r\n\r\n%s" % (name, content)


def chunked(content):
    return b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(content), content)


ANSWERS = [
    ("", "2030-02-01T00:00:00.5Z", HTML + b"\r\n<p>Second."),
    ("", "2030-02-01T00:00:00Z", HTML + b"\r\n<p>First."),
    ("", "2030-03-01T00:00:00Z", b"503 Busy\r\nContent-Type: text/html\r\n\r\n<p>Later."),
    ("old", None, b"301 Moved\r\nLocation: /new\r\n\r\n"),
    ("lost", None, b"404 Not Found\r\nContent-Type: text/html\r\n\r\n<p>Lost."),
    ("logo", None, b"200 OK\r\nContent-Type: image/png\r\n\r\nPNG"),
    ("a.pdf", None, b"200 OK\r\nContent-Type: application/octet-stream\r\n\r\n%PDF-1.4"),
    (
        "new",
        None,
        b"200 OK\r\nContent-Type: text/html; charset=koi8-r\r\nContent-Encoding: gzip\r\n\r\n"
        + gzip.compress("<p>Груша".encode("koi8-r")),
    ),
    ("br", None, HTML + b"Content-Encoding: br\r\n" + chunked(brotli.compress(b"<p>Brotli."))),
    ("zstd", None, encoded(b"zstd", zstandard.compress(b"<p>Zstandard."))),
    ("deflate", None, encoded(b"Deflate", zlib.compress(b"<p>Deflate."))),
    ("undone", None, encoded(b"br", b"<p>Decoded already.")),
    ("garbled", None, encoded(b"br", b"\xff" * 20)),
    ("lzw", None, encoded(b"compress", b"\x1f\x9d")),
]


def archive(answers=ANSWERS, zipped=False):
    writer = WARCWriter(file := BytesIO(), gzip=zipped)
    for path, date, answer in answers:
        payload, headers = BytesIO(b"HTTP/1.1 " + answer), {"WARC-Date": date} if date else {}
        url = f"http://a.test/{path}"
        writer.write_record(
            writer.create_warc_record(url, "response", payload, warc_headers_dict=headers)
        )
    return file.getvalue()


def package(members):
    with ZipFile(file := BytesIO(), "w") as zipped:
        for name, content in {"datapackage.json": b"{}", **members}.items():
            zipped.writestr(name, content)
    return file.getvalue()


PARTS = {"archive/1.warc.gz": archive(ANSWERS[:1], True), "archive/2.warc": archive(ANSWERS[1:])}
WHOLE = {
    "a.warc": archive(),
    "by-record.WARC.gz": archive(zipped=True),
    "whole.warc.gz": gzip.compress(archive()),
    "unzipped-by-a-browser.warc.gz": archive(),
    "a.wacz": package(PARTS | {"__MACOSX/archive/._2.warc": b"\0"}),
}
BROKEN = {
    "letter.warc": b"Dear Sam,\n",
    "cut.warc": archive()[:-8],
    "cut.warc.gz": archive(zipped=True)[:-60],
    "cut.wacz": WHOLE["a.wacz"][:-60],
    "empty.wacz": package({}),
}


@pytest.mark.parametrize("name", WHOLE)
def test_an_archive_gives_the_latest_good_capture_of_each_url(tmp_path, name):
    (tmp_path / name).write_bytes(WHOLE[name])
    crawled = crawl(tmp_path / "out", str(tmp_path / name), root="http://a.test")
    assert crawled.pages == {
        "/": "<p>Second.",
        "/a.pdf": "%PDF-1.4",
        "/new": "<p>Груша",
        "/br": "<p>Brotli.",
        "/zstd": "<p>Zstandard.",
        "/deflate": "<p>Deflate.",
        "/undone": "<p>Decoded already.",
    }
    assert crawled.reasons == {
        "/old": "redirect",
        "/lost": "HTTP 404",
        "/logo": "not a page",
        "/garbled": "damaged or cut off",
        "/lzw": "unreadable: compressed with compress",
    }


def test_a_revisit_in_another_file_dates_the_content_that_it_repeats(tmp_path):
    (tmp_path / "1.warc").write_bytes(content := archive(ANSWERS[1::-1]))
    digest = content.partition(b"WARC-Payload-Digest: ")[2].split()[0].decode()
    with (tmp_path / "0.warc").open("wb") as file:
        writer, url, date = WARCWriter(file), "http://a.test/", {"WARC-Date": "2031-01-01T00:00Z"}
        writer.write_record(writer.create_revisit_record(url, digest, url, "", None, date))
    assert crawl(tmp_path / "out", str(tmp_path), root="http://a.test").pages == {"/": "<p>First."}


def test_a_record_that_unpacks_past_the_limit_is_left(tmp_path):
    answer = encoded(b"zstd", zstandard.compress(b" " * 21 * 2**20))
    (tmp_path / "a.warc").write_bytes(archive([("", None, answer)]))
    ((page, body),) = archived_pages([tmp_path / "a.warc"])
    assert (page.why, body) == ("larger than 20 MiB", None)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_archive_is_refused(tmp_path, name):
    (tmp_path / name).write_bytes(BROKEN[name])
    with pytest.raises(HiersumError, match=f"{name} (is no whole|holds no WARC)"):
        crawl(tmp_path / "out", str(tmp_path / name))


@pytest.mark.parametrize("zipped", [False, True])
def test_an_archive_is_refused_wherever_a_record_is_cut(tmp_path, zipped):
    first, whole = archive(ANSWERS[:1], zipped), archive(ANSWERS[:2], zipped)
    for end in range(len(first) + 5, len(whole) - 4, 7):
        (tmp_path / "a.warc").write_bytes(whole[:end])
        with pytest.raises(HiersumError, match="no whole"):
            list(archived_pages([tmp_path / "a.warc"]))


def test_any_damage_gives_pages_or_a_message(tmp_path):
    chance, outcomes = random.Random(1), []
    for _ in range(200):
        name = chance.choice(["a.warc", "a.warc", "a.wacz"])
        content, at = bytearray(WHOLE[name]), chance.randrange(len(WHOLE[name]))
        content[at : at + 1] = chance.choice([b"\n", b"\0", b"\xff", b"9", b"-", b":"])
        (tmp_path / name).write_bytes(content)
        try:
            outcomes.append(len(list(archived_pages([tmp_path / name]))))
        except HiersumError:
            outcomes.append(0)
    assert outcomes.count(12) > 50 and outcomes.count(0) > 20
