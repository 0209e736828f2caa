import random
from pathlib import Path

import pytest

from hiersum.urls import matches, normal, resolve

BASE = "https://a.test/docs/page.html?v=1/2"


@pytest.mark.parametrize(
    ("href", "url"),
    [
        ("", BASE),
        ("#top", BASE),
        ("?v=3", "https://a.test/docs/page.html?v=3"),
        (" \n next\t.html#x ", "https://a.test/docs/next.html"),
        ("..\\up\\x.html?a=\\", "https://a.test/up/x.html?a=%5C"),
        ("../../../x/.", "https://a.test/x/"),
        ("//B.test:443", "https://b.test/"),
        ("HTTP://user:word@B.test:80/a/%2e%2E/b", "http://b.test/b"),
        ("http://bücher.test:8080/é %7e%2f%", "http://xn--bcher-kva.test:8080/%C3%A9%20~%2F%25"),
        ("http://[::1]:81/", "http://[::1]:81/"),
        ("x;JSESSIONID=1?UTM_term=a&id=7&fbclid=z&sid=3", "https://a.test/docs/x?id=7&sid=3"),
        ("x?sid=" + "a1" * 16, "https://a.test/docs/x"),
        ("mailto:a@b.test", None),
        ("file:///no/such/file", None),
        ("http://[a.test/", None),
        ("http://a.test:port/", None),
        ("http://a b/", None),
    ],
)
def test_resolve(href, url):
    assert resolve(BASE, href) == url


def test_a_base_may_be_a_bare_host():
    assert resolve("https://a.test", "x") == "https://a.test/x"


@pytest.mark.parametrize("href", ["a b(é)+.html", "./a%20b%28%c3%a9)%2B.html?print#x"])
def test_links_between_files_are_spelt_as_files_are_stored(href):
    folder = Path("/my site")
    assert resolve((folder / "x.html").as_uri(), href) == (folder / "a b(é)+.html").as_uri()


def test_a_link_to_another_host_is_no_file():
    assert resolve("file:///site/x.html", "//b.test/x.html") is None


def test_any_link_gives_nothing_or_a_url_that_stays_as_it_is():
    pieces = [*"/\\.?&=#%:;@[] \0é\ud800a2F", "..", "//", "http:", "%2e", "utm_a", "%25"]
    chance = random.Random(1)
    for _ in range(20_000):
        href = "".join(chance.choices(pieces, k=chance.randrange(9)))
        if url := resolve(BASE, href):
            assert url.isascii() and url.isprintable() and normal(url) == url, href


@pytest.mark.parametrize(
    ("glob", "fits"),
    [("*/blog/*", True), ("/blog/*", True), ("*.html", True), ("café*", True), ("log/*", False)],
)
def test_globs(glob, fits):
    assert matches("https://a.test/blog/caf%C3%A9.html", [glob]) == fits
