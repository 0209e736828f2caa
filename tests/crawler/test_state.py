"""What a site remembers of its visitor, and what a crawl remembers of a site."""

import socket

import pytest
from patched import patch_crawler
from web import Reply, Site, crawl, moved, page

BREAK_THE_READER = """
    from hiersum.read.formats import html

    def preparse(body, *options, preparse=html.preparse):
        return 1 / 0 if body.url.endswith("poison") else preparse(body, *options)

    html.preparse = preparse
"""


def cookies(asked):
    return asked.headers.get("Cookie", "").split("; ")


def setting(cookie, reply):
    return Reply(reply.body, reply.status, {**reply.headers, "Set-Cookie": f"{cookie}; Path=/"})


def insistent(asked):
    inside = "region=fr" in cookies(asked)
    return page("Bienvenue.") if inside else setting("region=fr", moved("/insistent"))


FIRST_LEVEL = {
    "/?lang=de": setting("visit=german-session", page("Willkommen.")),
    "/switch/2": setting("site_language=2", moved("/back")),
    "/francais": setting("l=fr-CA", page("Bonjour.")),
    "/view/print": setting("view=print", page("For paper.")),
    "/enter": setting("adult=yes", page("Come in.")),
    "/renew": setting("session=new", page("Renewed.")),
    "/insistent": insistent,
    "/staged": page("Not yet.", X_Robots_Tag="noindex", ETag='"1"'),
    "/sealed": page("Sealed.", "/behind", X_Robots_Tag="nofollow", ETag='"2"'),
    "/forward": page("Forwarded.", Refresh="0; url=/enter", ETag='"3"'),
    "/poison": page("This poison ends its reader."),
    "/hub": page("A hub.", "/deep"),
}


@pytest.fixture(scope="module")
def crawls(tmp_path_factory):
    """The site, and its crawls before and after it lifts its headers."""
    folder, login = tmp_path_factory.mktemp("state"), ["Cookie: session=old; user=ann"]
    routes = {
        **FIRST_LEVEL,
        **{path: page(f"The page {path[1:]}.") for path in ("/back", "/deep", "/behind")},
        "/": setting("visit=first-session", page("Welcome.", *FIRST_LEVEL)),
    }
    with Site(routes) as site, pytest.MonkeyPatch.context() as monkeypatch:
        patch_crawler(monkeypatch, BREAK_THE_READER)
        first = crawl(folder, site.url, headers=login)
        for path in ("/staged", "/sealed", "/forward"):
            routes[path] = Reply(routes[path].body, headers={"ETag": routes[path].headers["ETag"]})
        return site, first, crawl(folder, site.url, headers=login)


def test_later_pages_get_the_cookies_that_let_us_in_and_no_choice(crawls):
    sent = sorted(cookies(crawls[0].asked("/deep")[0]))
    assert sent == ["adult=yes", "session=new", "user=ann", "visit=first-session"]


def test_a_switch_does_not_turn_the_page_that_it_leads_to(crawls):
    assert "site_language=2" not in cookies(crawls[0].asked("/back")[0])


def test_a_switch_does_not_see_our_session(crawls):
    assert "visit=first-session" not in cookies(crawls[0].asked("/?lang=de")[0])


def test_a_page_that_insists_on_a_choice_gets_it(crawls):
    assert crawls[1].holding("Bienvenue.") == ["/insistent"]


@pytest.mark.parametrize("path", ["/staged", "/behind", "/forward"])
def test_a_lifted_header_is_noticed_though_the_etag_is_the_same(crawls, path):
    assert path not in crawls[1].pages and path in crawls[2].pages


def test_a_page_that_breaks_its_reader_costs_that_page(crawls):
    assert crawls[1].skipped["/poison"].code == "unreadable"


def test_an_ipv6_address_is_crawled(tmp_path):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6 loopback.")
    with Site({"/": page("Welcome.", "/six"), "/six": page("Six.")}, host="::1") as site:
        assert sorted(crawl(tmp_path, site.url).pages) == ["/", "/six"]
    assert site.log[0].headers["Host"] == f"[::1]:{site.server_port}"
