import time

import pytest
from web import Reply, Site, crawl, moved, page, stored, word

from hiersum.errors import HiersumError

LONG_AGO = "Mon, 03 Feb 2020 10:00:00 GMT"


@pytest.fixture
def site():
    linked = {
        "/hub": page("The hub.", "/leaf", ETag='W/"1"', Content_Encoding="identity"),
        "/dated": page("Dated.", Last_Modified=LONG_AGO),
        "/plain": page("No validators."),
        "/folder": moved("/folder/"),
        **{f"/{name}": page(f"The {name} page.") for name in ("gone", "ill", "mute", "unlinked")},
    }
    others = {"/leaf": page("Green."), "/folder/": page("In the folder.", ETag='"f"')}
    with Site({"/": page("Welcome.", *linked), **linked, **others}) as site:
        yield site


def test_an_unchanged_site_is_asked_conditionally(site, tmp_path):
    first = crawl(tmp_path, site.url)
    site.log.clear()
    second = crawl(tmp_path, site.url)
    assert second.pages == first.pages
    assert (second.account.fetched, second.account.unchanged) == (0, 10)
    assert {asked.path for asked in site.log if asked.status == 304} == {
        "/hub",
        "/dated",
        "/folder/",
    }


def test_only_the_server_can_remove_a_page(site, tmp_path):
    crawl(tmp_path, site.url)
    site.routes |= {
        "/": page("Welcome.", "/hub", "/ill", "/mute", "/folder", "/a"),
        "/leaf": page("Brown.", "/bud"),
        "/bud": page("New."),
        "/a": site.routes["/plain"],
        "/gone": Reply(status=410),
        "/dated": Reply(status=404),
        "/ill": Reply(status=503),
        "/mute": lambda asked: None,
        "/folder": Reply(status=403),
        "/folder/": Reply(status=403),
    }
    crawled = crawl(tmp_path, site.url)
    held = "/ /bud /folder/ /hub /ill /leaf /mute /plain /unlinked"
    assert list(crawled.pages) == held.split()
    assert "Brown." in crawled.pages["/leaf"] and "The ill page." in crawled.pages["/ill"]
    kept = [url for url, skipped in crawled.skipped.items() if skipped.state == "kept"]
    assert kept == ["/folder/", "/ill", "/mute"]
    assert crawled.aliases["/a"] == "/plain"  # The shorter name came later, and does not win.


def test_a_page_past_a_limit_stays_but_an_excluded_one_goes(site, tmp_path):
    first = crawl(tmp_path, site.url)
    capped = crawl(tmp_path, site.url, max_pages=3, exclude=["gone"])
    assert capped.pages.keys() == first.pages.keys() - {"/gone"}
    assert (capped.account.unchanged, capped.account.limit) == (3, "--max-pages")


@pytest.mark.parametrize(
    ("everything", "message"),
    [
        (Reply(status=404), "HTTP 404"),
        (Reply(b""), "no text"),
        (page("We are closed for repairs."), "closed for repairs"),
        (lambda asked: None, "broken answer"),
    ],
)
def test_a_site_that_is_down_or_empty_leaves_the_last_crawl(site, tmp_path, everything, message):
    first = crawl(tmp_path, site.url)
    settings = (tmp_path / "hiersum.toml").read_text()
    site.routes = {"*": everything}
    with pytest.raises(HiersumError, match=message):
        crawl(tmp_path, site.url, delay=0.001)
    assert stored(tmp_path, site.url) == first
    assert (tmp_path / "hiersum.toml").read_text() == settings


def written(folder, count):
    texts = {f"/{folder}/{n}": " ".join([word(n), folder] * 20) for n in range(count)}
    return {path: page(text) for path, text in texts.items()}


def apology(asked):
    return page(f"We are down for maintenance. <b>Request {word(time.monotonic_ns())}</b>")


def test_a_site_of_nothing_but_apologies_fails_every_time(tmp_path):
    hens = written("hens", 5)
    with Site({"/": page("Welcome to the hens. " * 9, *hens), **hens}) as site:
        first = crawl(tmp_path, site.url)
        site.routes = {"*": apology}
        for _ in range(2):
            with pytest.raises(HiersumError, match="No page could be read"):
                crawl(tmp_path, site.url)
        assert stored(tmp_path, site.url) == first


def test_one_of_two_sites_that_is_suddenly_empty_fails_the_crawl(site, tmp_path):
    with Site({"/": page("Another site.")}) as other:
        crawl(tmp_path, site.url, other.url)
        site.routes = {}
        with pytest.raises(HiersumError, match=f"Only 0 of the 10 pages of {site.url}"):
            crawl(tmp_path, site.url, other.url)
        assert list(crawl(tmp_path, other.url, root=other.url).holding("Another")) == ["/"]
