"""One site with the ordinary faults of the web, crawled once."""

import gzip
import itertools
import time
import zlib
from urllib.parse import unquote

import pytest
from patched import patch_crawler
from web import Reply, Site, crawl, in_turn, moved, page, robots, trickle

from hiersum.errors import HiersumError
from hiersum.read.formats import MAX_PAGE_BYTES

RULES = "User-agent: *\nDisallow: /\n\nUser-agent: hiersum\nDisallow: /cellar/\nDisallow: /*.bak$\n"
CIDER = "Cider is pressed in October from the apples that fell in the first storms of the autumn."


def typed(content, content_type, **headers):
    return Reply(content, headers={"Content-Type": content_type, **headers})


def attached(content, disposition):
    return typed(content, "application/octet-stream", **{"Content-Disposition": disposition})


def canonical(text, href):
    return page(text, head=f'<link rel="canonical" href="{href}">')


def refresh(text, content):
    return page(text, head=f'<meta http-equiv="Refresh" content="{content}">')


def sitemap(kind, entry, *urls):
    entries = "".join(f"<{entry}><loc> {url} </loc></{entry}>" for url in urls)
    return f'\ufeff\r\n <?xml version="1.0"?><{kind}>{entries}</{kind}>'.encode()


def gate(asked):
    inside = "ticket=1" in asked.headers.get("Cookie", "")
    return page("Members prune first.") if inside else moved("/stamp")


def linked_routes(other):
    return {
        "/koi8": typed(
            "<p>Груша <a href='/плод'>x</a>".encode("koi8-r"), "text/html;charset=KOI8-R"
        ),
        "/utf16": typed("<p>Quince <a href='/wide'>x</a>".encode("utf-16"), "text/html"),
        "/untyped": typed(b"<html><p>Medlars rot first.", None),
        "/xhtml": typed(b'<?xml version="1.0"?><p>Sloes.</p>', "Application/XHTML+XML"),
        "/frames": Reply(b"<frameset><frame src=framed></frameset>"),
        "/hop": moved("hop2", 307),
        "/raw": moved("/caf\xc3\xa9"),
        "/circle": moved("/circle"),
        "/members": gate,
        "/tagged": lambda asked: page("Tags.") if "?" in asked.path else moved("?jsessionid=7"),
        "/away": moved(other + "landing"),
        "/local": moved("file:///no/such/file"),
        "/sneak": moved("/cellar/key"),
        "/stub": refresh("Moved.", "0;URL='/plums'"),
        "/ticker": refresh("Prices change hourly.", "30; url=/prices"),
        "/hidden": page("Hidden.", "/behind-hidden", X_Robots_Tag="noindex"),
        "/sealed": page("Sealed.", "/never/1", X_Robots_Tag="hiersum: nofollow"),
        "/theirs": page("For other robots.", X_Robots_Tag="otherbot: noindex, nofollow"),
        "/none": page("None.", "/never/2", head="<meta name=robots content=none>"),
        "/advert": Reply(b'<p>Advert. <a rel="sponsored NoFollow" href="/never/3">x</a>'),
        "/cider/print": canonical(f"{CIDER}</p><p>Printed today.", "/cider"),
        "/cider/amp": page(f"{CIDER}</p><p>Fast.", Link='</cider>; rel="canonical"'),
        "/cider/2": canonical("Perry is made from hard pears in much the same way.", "/cider"),
        "/homely": canonical("Welcome.</p><p>Hi.", "/"),
        "/mirrored": canonical("Grafting takes a sharp knife.", other + "mirrored"),
        "/twin/long-name": page("One text."),
        "/twin/b": page("One  text.", head="<script>var visitor = 2</script>"),
        "/twin/c": page("One text."),
        "/flaky": in_turn(Reply(status=502), page("Second time lucky.")),
        "/rude": in_turn(None, page("Sorry, I was away.")),
        "/broken": Reply(status=500),
        "/cut": Reply(b"<p>Half", headers={"Content-Length": 999}),
        "/garbled": Reply(b"not zipped", headers={"Content-Encoding": "gzip"}),
        "/deflated": Reply(zlib.compress(b"<p>Dried."), headers={"Content-Encoding": "deflate"}),
        "/bomb": Reply(
            gzip.compress(b" " * (MAX_PAGE_BYTES + 1), 1), headers={"Content-Encoding": "gzip"}
        ),
        "/endless": Reply(itertools.repeat(b"<p>On and on." * 10_000)),
        "/webcam": typed(trickle(), "video/mp2t", **{"Content-Encoding": "br"}),
        "/notes": typed(b"Plain notes.", "text/plain"),
        "/clipped": Reply(b"<p>Cut off in a tag.<meta"),
        "/huge.pdf": typed(b"%PDF", "application/pdf", **{"Content-Length": 2**28}),
        "/report": typed(b"%PDF" + b" " * MAX_PAGE_BYTES, "application/pdf"),
        "/policy": page("Long policy.", Content_Security_Policy="img-src " + "a.test " * 9000),
        "/misspelt": page("Odd headers.", **{"X Powered By": "steam", "X-Frame-Options ": "deny"}),
        "/twice": typed(b"<p>Typed twice.", "text/html, text/html; charset=utf-8"),
        "/get?id=1": attached(b"# Minutes", 'attachment; filename="May 2.MD"; size=9'),
        "/get?id=2": attached(b"# Agenda", "inline; filename*=UTF-8''Gr%C3%BCn.md"),
        "/get?id=3": attached(b"# Packed", "attachment; filename=notes.md.zip"),
        "/bare": typed(b"", None, Refresh="0;url=/damsons"),
        "/forward": page("Forwarded.", Refresh="0; url=/damsons"),
        "/slowly": page("Read me first.", Refresh="30; URL='/gages'"),
        "/itself": page("Reloads itself.", Refresh="3; url=/itself"),
        "/blank": Reply(b"<html><body> </body></html>"),
    }


def unlinked_routes(url):
    index = sitemap("sitemapindex", "sitemap", f"{url}a.gz", f"{url}b.txt", f"{url}sitemap.xml")
    listed = sitemap("urlset", "url", f"{url}tree?row=1&amp;n=2", f"{url}cellar/list")
    texts = "%D0%BF%D0%BB%D0%BE%D0%B4 wide framed hop2 caf%C3%A9 plums prices behind-hidden text"
    texts += " damsons gages"
    return {
        **{f"/{name}": page(f"All about {unquote(name)} here.") for name in texts.split()},
        "/robots.txt": robots(RULES),
        "/stamp": moved("/members", **{"Set-Cookie": "ticket=1"}),
        "/photo.JPG": typed(b"JFIF", "image/jpeg"),
        "/cider": page(CIDER),
        "/sitemap.xml": typed(index, "text/xml"),
        "/a.gz": typed(gzip.compress(listed), "application/octet-stream"),
        "/b.txt": typed(f"{url}text\r\n".encode(), "text/plain"),
        "/tree?row=1&n=2": page("The second tree of the first row."),
        "*": lambda asked: page(f"Nothing at {asked.path} (error {time.time_ns()})."),
    }


@pytest.fixture(scope="module")
def visited(tmp_path_factory):
    with Site() as site, Site() as other:
        linked = linked_routes(other.url)
        more = "/cellar/wine", "/old.bak", "/photo.JPG", "/lost", other.url, "/plums?utm_medium=x#a"
        site.routes = {**linked, **unlinked_routes(site.url), "/": page("Welcome.", *linked, *more)}
        yield crawl(tmp_path_factory.mktemp("rough"), site.url), site, other


@pytest.mark.parametrize(
    ("url", "text"),
    [
        ("/koi8", "Груша"),
        ("/%D0%BF%D0%BB%D0%BE%D0%B4", "плод here"),
        ("/wide", "wide here"),
        ("/untyped", "Medlars"),
        ("/xhtml", "Sloes"),
        ("/framed", "framed here"),
        ("/hop2", "hop2 here"),
        ("/caf%C3%A9", "café here"),
        ("/members", "Members prune"),
        ("/tagged", "Tags."),
        ("/plums", "plums here"),
        ("/ticker", "Prices change"),
        ("/prices", "prices here"),
        ("/behind-hidden", "behind-hidden here"),
        ("/sealed", "Sealed."),
        ("/theirs", "For other robots"),
        ("/cider", CIDER),
        ("/cider/2", "Perry"),
        ("/homely", "Hi."),
        ("/mirrored", "Grafting"),
        ("/twin/b", "<p>One "),
        ("/flaky", "Second time"),
        ("/rude", "I was away"),
        ("/deflated", "Dried."),
        ("/tree?row=1&n=2", "second tree"),
        ("/clipped", "Cut off in a tag."),
        ("/text", "text here"),
        ("/policy", "Long policy."),
        ("/misspelt", "Odd headers."),
        ("/twice", "Typed twice."),
        ("/get?id=1", "Minutes"),
        ("/get?id=2", "Agenda"),
        ("/damsons", "damsons here"),
        ("/slowly", "Read me first."),
        ("/gages", "gages here"),
        ("/itself", "Reloads itself."),
    ],
)
def test_text_is_held_once(visited, url, text):
    assert visited[0].holding(text) == [url]


def test_all_else_has_its_reason(visited):
    assert visited[0].reasons == {
        **dict.fromkeys(["/hop", "/raw", "/stub", "/forward", "/bare"], "redirect"),
        **dict.fromkeys(["/away", "/local"], "redirect off the site"),
        **dict.fromkeys(["/hidden", "/none"], "noindex"),
        **dict.fromkeys(["/cider/print", "/cider/amp"], "has a canonical page"),
        **dict.fromkeys(["/twin/long-name", "/twin/c"], "copy of another page"),
        **dict.fromkeys(["/bomb", "/endless"], "larger than 20 MiB"),
        **dict.fromkeys(["/webcam", "/notes", "/photo.JPG", "/get?id=3"], "not a page"),
        **dict.fromkeys(["/blank", "/frames"], "no text"),
        **dict.fromkeys(
            ["/cellar/wine", "/cellar/list", "/old.bak", "/sneak"], "forbidden by robots.txt"
        ),
        "/huge.pdf": "larger than 200 MiB",
        "/circle": "redirect loop",
        "/broken": "HTTP 500",
        "/cut": "answer cut short",
        "/garbled": "broken answer",
        "/lost": "not found, though answered with HTTP 200",
    }


def test_an_answer_that_never_ends_is_given_up(tmp_path, monkeypatch):
    patch_crawler(monkeypatch, "import hiersum.crawler.settings as s; s.DOWNLOAD_TIMEOUT = 0.2")
    endless = {"/": lambda asked: Reply(trickle())}
    with Site(endless) as site, pytest.raises(HiersumError, match="timed out"):
        crawl(tmp_path, site.url)


def test_a_document_may_be_larger_than_a_page(visited):
    assert visited[0].holding("%PDF") == ["/report"]


def test_the_account_adds_up(visited):
    crawled = visited[0]
    account = crawled.account
    assert (account.fetched, account.unchanged, account.limit) == (len(crawled.pages), 0, None)
    assert sum(account.failed.values()) == 5
    assert sum(account.skipped.values()) == len(crawled.skipped) - 5


def test_a_broken_link_names_its_page(visited):
    crawled, site, _ = visited
    assert (crawled.skipped["/broken"].referrer, crawled.skipped["/broken"].status) == (
        site.url,
        500,
    )


def test_other_names_lead_to_the_page(visited):
    names = {"/hop": "/hop2", "/stub": "/plums", "/cider/print": "/cider", "/twin/c": "/twin/b"}
    assert visited[0].aliases.items() >= (names | {"/index.html": "/"}).items()


def test_what_is_not_ours_is_never_asked_for(visited):
    _, site, other = visited
    forbidden = "/cellar/", "/old.bak", "/never/", "/plums?"
    assert not site.asked(forbidden) and not other.log
    assert [asked.method for asked in site.asked("/photo")] == ["HEAD"]


def test_the_crawler_names_itself(visited):
    assert {asked.headers["User-Agent"].partition("/")[0] for asked in visited[1].log} == {
        "hiersum"
    }
