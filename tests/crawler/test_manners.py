"""Politeness and safety. Times here are lower bounds, which a slow machine cannot break."""

from types import SimpleNamespace

import pytest
from hiersum.crawler.clock import SPEED
from support import command
from web import Reply, Site, crawl, in_turn, moved, page, robots, stored, word

from hiersum.errors import HiersumError
from hiersum.urls import may_send

SECRET = "hunter-two-2"


def small_site(count=5, **routes):
    pages = {f"/{word(n)}": page(f"About {word(n)}.") for n in range(count)}
    return {**pages, "/": page("Welcome.", *pages), **routes}


@pytest.fixture(scope="module")
def paced(tmp_path_factory):
    """Sites that each ask for patience in their own way, in one crawl."""
    spaced = small_site(**{"/robots.txt": robots("User-agent: *\nCrawl-delay: 10")})
    refusal = Reply(status=503, headers={"Retry-After": "50"})
    closed = Reply(status=429, headers={"Retry-After": "86400"})
    busy = small_site(160, **{"/qc": in_turn(refusal, page("Free again.")), "/qb": closed})
    silent = {
        "/": page("Many links.", *map(word, range(150))),
        "/robots.txt": robots(""),
        "*": lambda asked: None,
    }
    with Site(spaced) as spaced, Site(busy) as busy, Site(silent) as silent:
        urls = spaced.url, busy.url, silent.url
        crawled = crawl(tmp_path_factory.mktemp("paced"), *urls, root=busy.url)
    return SimpleNamespace(crawled=crawled, spaced=spaced, busy=busy, silent=silent)


def test_crawl_delay_holds_whatever_the_user_says(paced):
    log = paced.spaced.log
    assert len(log) > 6 and log[-1].time - log[0].time >= 10 / SPEED * (len(log) - 2)


def test_retry_after_is_waited_out(paced):
    first, second = (asked for asked in paced.busy.log if asked.path == "/qc")
    assert second.time - first.time >= 50 / SPEED and paced.crawled.holding("Free again.")


def test_a_very_long_retry_after_fails_that_page(paced):
    assert paced.crawled.reasons["/qb"] == "HTTP 429" and len(paced.busy.asked("/qb")) == 1


def test_a_server_that_stops_answering_is_left_in_peace(paced):
    lost = [url for url in paced.crawled.skipped if url.startswith(paced.silent.url)]
    assert len(lost) == 150 and len(paced.silent.log) < 50


def test_robots_txt_binds_every_start_url_though_slow_and_briefly_down(tmp_path):
    rules = in_turn(Reply(status=503), moved("/rules"))
    routes = {"/robots.txt": rules, "/rules": robots("\ufeffUser-agent: *\nDisallow: /q")}
    with Site(small_site(**routes)) as site:
        crawled = crawl(tmp_path, *(site.url + word(n) for n in range(5)), site.url)
    assert list(crawled.pages) == ["/"] and not site.asked("/q")


def test_nothing_is_fetched_while_robots_txt_stays_down(tmp_path):
    down = Reply(status=503, headers={"Retry-After": "3600"})
    with Site(small_site(**{"/robots.txt": down})) as site:
        with pytest.raises(HiersumError, match=r"robots.txt is unavailable \(HTTP 503\)"):
            crawl(tmp_path, site.url)
        assert site.log == site.asked("/robots.txt")


def test_headers_go_to_the_start_origin_and_nowhere_else(tmp_path, monkeypatch):
    monkeypatch.setenv("ORCHARD_LOGIN", f"Cookie: login={SECRET}")
    with Site() as site, Site({"*": page("Another host.")}) as other:
        site.routes = {
            "/robots.txt": robots(f"Sitemap: {other.url}map.xml"),
            "/": page("Welcome.", "/inner", Set_Cookie="theme=dark"),
            "/inner": page("Inside."),
            "/leave": moved(other.url + "there"),
        }
        flags = "--header", f"X-Token: {SECRET}", "--header-env", "ORCHARD_LOGIN", "--delay", 0
        done = command("crawl", site.url, site.url + "leave", "-o", tmp_path, *flags)
        assert {asked.headers["X-Token"] for asked in site.log} == {SECRET}
        assert site.asked("/inner")[0].headers["Cookie"] == f"login={SECRET}; theme=dark"
        assert other.asked("/there") and other.asked("/map.xml")
        assert not any(SECRET in str(asked.headers) for asked in other.log)
        assert SECRET not in done.stdout + done.stderr
        assert not any(SECRET.encode() in file.read_bytes() for file in tmp_path.iterdir())

        command("crawl", tmp_path)
        last = site.asked("/inner")[-1].headers
        assert SECRET in last["Cookie"] and "X-Token" not in last
    assert "/inner" in stored(tmp_path, site.url).pages


@pytest.mark.parametrize(
    ("source", "target", "allowed"),
    [
        (["93.184.215.14"], ["151.101.0.223"], True),
        (["93.184.215.14"], ["127.0.0.1"], False),
        (["93.184.215.14"], ["169.254.0.9"], False),
        (["93.184.215.14"], ["100.64.0.1"], False),
        (["93.184.215.14"], ["151.101.0.223", "10.0.0.5"], False),
        (["2606:2800:21f::1"], ["::ffff:192.168.1.1"], False),
        (["2606:2800:21f::1"], ["fd00::1"], False),
        (["93.184.215.14", "10.0.0.1"], ["10.0.0.5"], False),
        ([], ["::1"], False),
        (["10.0.0.1"], ["127.0.0.1"], True),
    ],
)
def test_a_public_host_may_not_send_us_to_a_private_one(source, target, allowed):
    assert may_send(source, target) == allowed
