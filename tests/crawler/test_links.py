"""Links as sites really write them, and the files that they lead to."""

import pytest
from patched import patch_crawler
from web import Reply, Site, crawl, moved, page, robots, trickle

from hiersum.errors import HiersumError
from hiersum.model.frontier import Preparse
from hiersum.options import Invocation
from hiersum.store.frontier import Frontier
from hiersum.workspace.folder import claim_workspace

PICTURE = Reply(b"JFIF", headers={"Content-Type": "image/jpeg"})
ALL_NAMES_ARE_LOOPBACK = """
    import _socket, socket

    def loopback(host, *rest, real=_socket.getaddrinfo, **named):
        return real("127.0.0.1", *rest, **named)

    # Twisted holds on to socket.getaddrinfo, which calls this one.
    _socket.getaddrinfo, socket.gethostbyname = loopback, lambda host: "127.0.0.1"
"""


def no_head(status):
    film = Reply(trickle(), headers={"Content-Type": "video/mp4"})
    return lambda asked: Reply(status=status) if asked.method == "HEAD" else film


FILES = {
    "/there.jpg": PICTURE,
    "/there.pdf": Reply(b"%PDF", headers={"Content-Type": "application/pdf"}),
    "/no-head.mp4": no_head(405),
    "/denied.mp4": no_head(404),
    "/moved.jpg": moved("/missing.jpg"),
    "/download": moved("/missing.zip"),
    "/private/a.jpg": PICTURE,
    "/missing.pdf": None,
}


@pytest.fixture(scope="module")
def visited(tmp_path_factory):
    latin = "<p>Colours. <a href='/find?q=Grün'>Green</a>".encode("cp1252")
    routes = {
        "/robots.txt": robots("User-agent: *\nDisallow: /private/\nSitemap: /news.rss"),
        "/news.rss": Reply(b"<rss><channel><item><link>/unlinked</link></item></channel></rss>"),
        "/unlinked": page("Only the feed lists this."),
        "/": page("Welcome.", "/a//b/", "/latin", "/old", *FILES),
        "/a//b/": page("Doubled.", "c"),
        "/a//b/c": page("Below the doubled slash."),
        "/latin": Reply(latin, headers={"Content-Type": "text/html; charset=windows-1252"}),
        "/find?q=Gr%FCn": page("All that is green."),
        "/old": moved("/gone"),
        **{path: reply for path, reply in FILES.items() if reply},
    }
    folder = tmp_path_factory.mktemp("links")
    with Site(routes) as site:
        yield crawl(folder, site.url, documents=False), site, folder


@pytest.mark.parametrize("url", ["/unlinked", "/a//b/c", "/find?q=Gr%FCn"])
def test_no_page_is_lost(visited, url):
    assert url in visited[0].pages


def test_each_file_is_known_to_be_there_or_missing(visited):
    found = {url: (s.code, s.status) for url, s in visited[0].skipped.items() if "." in url}
    assert found == {
        **dict.fromkeys(["/there.jpg", "/no-head.mp4", "/denied.mp4"], ("not_a_page", 200)),
        **dict.fromkeys(["/missing.pdf", "/moved.jpg", "/missing.zip"], ("http_error", 404)),
        "/there.pdf": ("document", 200),
        "/private/a.jpg": ("not_a_page", None),
    }


def test_a_file_that_is_there_costs_one_head(visited):
    assert [asked.method for asked in visited[1].asked("/there")] == ["HEAD", "HEAD"]
    assert not visited[1].asked("/private/")


def test_a_redirect_names_its_end_though_that_is_missing(visited):
    crawled, site, _ = visited
    for url, end in (("/old", "/gone"), ("/download", "/missing.zip")):
        assert (crawled.skipped[url].target, crawled.skipped[end].status) == (
            site.url + end[1:],
            404,
        )


def test_links_that_an_earlier_release_missed_are_found_on_unchanged_pages(visited):
    crawled, site, folder = visited
    site.routes["/a//b/"] = page("Doubled.", "c", "d")
    crawl(folder, site.url)  # "d" is broken, so only the page's links lead there.
    with claim_workspace([site.url], folder, {}, Invocation()) as workspace:
        frontier = Frontier(workspace.store, 2, None)
        version = frontier.pages[site.url + "a//b/"].version
        old = frontier.preparse(version)
        frontier.replace_preparse(version, Preparse(old.text_hash, old.pattern, old.passages))
    site.routes["/a//b/d"] = page("Found at last.")
    assert crawl(folder, site.url).pages.keys() - crawled.pages.keys() == {"/a//b/d"}


def test_a_site_is_one_with_and_without_www(tmp_path, monkeypatch):
    patch_crawler(monkeypatch, ALL_NAMES_ARE_LOOPBACK)
    with Site() as site:
        bare, www = (f"http://{name}a.test:{site.server_port}" for name in ("", "www."))

        def insistent(asked):
            is_www = asked.headers["Host"].startswith("www.")
            return page("Only with www.", "/plums") if is_www else moved(f"{www}/shop")

        site.routes = {
            "/": page("Welcome.", f"{www}/", f"{www}/pears", "/pears", f"{www}/shop"),
            "/pears": page("Pears."),
            "/plums": page("Plums."),
            "/shop": insistent,
        }
        crawled = crawl(tmp_path, bare + "/")
    assert crawled.pages.keys() == {"/", "/pears", "/plums", f"{www}/shop"}
    assert crawled.aliases[f"{www}/pears"] == "/pears" and len(site.asked("/pears")) == 1


def test_the_user_is_told_of_headers_that_stayed_behind(tmp_path, monkeypatch, caplog):
    patch_crawler(monkeypatch, ALL_NAMES_ARE_LOOPBACK)
    with Site() as site:
        bare, www = (f"http://{name}a.test:{site.server_port}/" for name in ("", "www."))
        site.routes["/"] = lambda a: Reply(status=401) if "www" in a.headers["Host"] else moved(www)
        with pytest.raises(HiersumError, match="401"):
            crawl(tmp_path, bare, headers=["X-Token: 1"])
    assert f"not sent to {www};" in caplog.text


def test_a_staging_site_is_read_only_when_the_user_says_so(tmp_path):
    hidden = "<meta name=robots content='noindex, nofollow'>"
    routes = {
        "/": page("Welcome.", "/open", "/tagged", head=hidden, ETag='"1"'),
        "/tagged": page("Tagged.", "/behind", X_Robots_Tag="none", ETag='"2"'),
        "/behind": page("Behind."),
        "/open": page("Open.", "/advert", head="<meta name=robots content=nofollow>"),
    }
    with Site(routes) as site:
        with pytest.raises(HiersumError, match="--include-noindex"):
            crawl(tmp_path, site.url)
        assert crawl(tmp_path, site.url, include_noindex=True).pages.keys() == routes.keys()
        after = crawl(tmp_path, site.url, include_noindex=False)
    assert list(after.pages) == ["/behind", "/open"] and not site.asked("/advert")


def test_a_document_outside_the_folder_is_listed_and_not_asked_for(tmp_path):
    links = "/uploads/fees.pdf", "/chemistry/", "https://other.test/fees.pdf"
    with Site({"/physics/": page("Physics.", *links)}) as site:
        for _ in range(2):
            crawled = crawl(tmp_path, site.url + "physics/")
    codes = [(page.url, page.code) for page in crawled.skipped.values()]
    assert codes == [(site.url + "uploads/fees.pdf", "out_of_scope")]
    assert not (site.asked("/uploads/") or crawled.account.failed)
