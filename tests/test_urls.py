import random
from pathlib import Path

import pytest

from hiersum import urls
from hiersum.urls import common_path, matches, normal, readable, resolve, twins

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
        ("http://straße.test/", "http://xn--strae-oqa.test/"),
        ("http://my_host./", "http://my_host./"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
        ("https:\\\\b.test\\x", "https://b.test/x"),
        ("?q=O'Neil&r=%27", "https://a.test/docs/page.html?q=O'Neil&r=%27"),
        ("a//b/../c", "https://a.test/docs/a//c"),
        ("/#/guide/é?tab=2#usage", "https://a.test/#/guide/%C3%A9?tab=2"),
        ("/#!guide", "https://a.test/#!guide"),
        ("/#/", "https://a.test/"),
        ("/#!", "https://a.test/"),
        ("/#!/", "https://a.test/"),
        ("http://a..test/", None),
        ("mailto:a@b.test", None),
        ("file:///no/such/file", None),
        ("http://[a.test/", None),
        ("http://a.test:port/", None),
        ("http://a b/", None),
    ],
)
def test_resolve(href, url):
    assert resolve(BASE, href) == url


def test_empty_segments_count():
    assert resolve("http://a.test/a//b/", "c") == "http://a.test/a//b/c"
    assert resolve("http://a.test/a//b/", "../../c") == "http://a.test/a/c"


@pytest.mark.parametrize(
    ("encoding", "query"),
    [
        ("cp1252", "q=Gr%FCn&r=%26%2326792%3B"),
        ("utf-8", "q=Gr%C3%BCn&r=%E6%A2%A8"),
        ("utf-16-le", "q=Gr%C3%BCn&r=%E6%A2%A8"),
    ],
)
def test_a_query_is_in_the_encoding_of_its_page_and_a_path_is_not(encoding, query):
    assert resolve(BASE, "/ü?q=Grün&r=梨", encoding) == f"https://a.test/%C3%BC?{query}"


@pytest.mark.parametrize(
    ("href", "url"),
    [("#usage", "app/#/guide/a"), ("#/faq", "app/#/faq"), ("#/", "app/"), ("x", "app/x")],
)
def test_links_on_a_route(href, url):
    assert resolve("https://a.test/app/#/guide/a", href) == f"https://a.test/{url}"


def test_twins():
    others = ["https://a.test/x", "http://www.a.test/x", "http://a.test/x"]
    assert twins("https://www.a.test/x") == others
    assert twins("https://a.test:8443/") == ["https://www.a.test:8443/"]
    assert twins("http://a.test/") == ["http://www.a.test/"]


def test_what_people_read_means_the_same():
    url = "http://xn--strae-oqa.test:81/caf%C3%A9%20noir%2F/%E2%80%AE?q=Gr%FCn"
    assert readable(url) == "http://straße.test:81/café noir%2F/%E2%80%AE?q=Gr%FCn"
    assert normal(readable(url)) == url


def test_a_common_path_has_whole_segments():
    assert common_path(["http://a.test/docs", "http://a.test/docs/x"]) == "http://a.test/docs"
    assert common_path(["http://a.test/docs/x", "http://a.test/do/x"]) == "http://a.test"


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
    pieces += [";sid=1", "#/", "!", "\t", "|", "ß"]
    chance = random.Random(1)
    for _ in range(8000):
        href = "".join(chance.choices(pieces, k=chance.randrange(9)))
        if url := resolve(BASE, href):
            assert url.isascii() and url.isprintable() and normal(url) == url, href


@pytest.mark.parametrize(
    ("glob", "fits"),
    [("*/blog/*", True), ("/blog/*", True), ("*.html", True), ("café*", True), ("log/*", False)],
)
def test_globs(glob, fits):
    assert matches("https://a.test/blog/caf%C3%A9.html", [glob]) == fits


@pytest.mark.parametrize("path", ["", "/", ".html", "/index.html", "/index.php"])
def test_a_page_has_one_stem(path):
    assert urls.stem(f"https://a.test/caf%C3%A9{path}") == "https://a.test/caf%C3%A9"
    assert urls.loose_name(f"http://www.a.test/caf%C3%A9{path}") == "a.test/café"


@pytest.mark.parametrize("path", ["/page/2/", "/page2.html", "/?paged=2", "/page/2/index.html"])
def test_the_pages_of_a_list_are_one_series(path):
    url = f"https://a.test/blog{path}"
    assert (urls.series(url), urls.page_number(url)) == ("https://a.test/blog", 2)


def test_a_masked_mail_address_is_no_page():
    assert urls.resolve("https://a.test/", "/cdn-cgi/l/email-protection#a1c0") is None
