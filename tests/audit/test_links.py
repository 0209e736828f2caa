"""Links that the crawl did not follow, and redirects that only add a slash."""

import pytest
from sites import article
from web import Reply, Site, moved, page, robots

import hiersum
from hiersum.jobs.audit import audit_workspace
from hiersum.model.reasons import Reason
from hiersum.model.work import quietly
from hiersum.runtime import link_check

ELSEWHERE = {
    "/robots.txt": robots("User-agent: hiersum\nDisallow: /closed"),
    "/fine": page("Fine."),
    "/no-head": lambda asked: Reply(status=200 if asked.method == "GET" else 405),
    "/moved": moved("/fine", 301),
    "/moved-away": moved("/gone", 301),
    "/circle": moved("/circle"),
    "/members": Reply(status=403),
}


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    folder = tmp_path_factory.mktemp("links")
    with Site(ELSEWHERE) as other, Site() as site:
        paths = [*(path[1:] for path in ELSEWHERE if "robots" not in path), "gone", "closed"]
        targets = [*(other.url + path for path in paths), "/a", "/b", "/old", "/out"]
        links = "".join(f'<li><a href="{url}">{url}</a>' for url in targets)
        home = article("pear", 0, after=links + '<a href="/terms" rel="nofollow">Terms</a>')
        site.routes |= {"/": Reply(home.encode()), "/old": moved("/a/", 301)}
        site.routes["/out"] = moved(other.url + "left")
        for name in "ab":
            site.routes[f"/{name}"] = moved(f"/{name}/", 301)
            site.routes[f"/{name}/"] = Reply(article(name, 0).encode())
        hiersum.run(site.url, folder, delay=0)
        yield folder, site, other


def test_redirects_that_only_add_a_slash_are_one_finding_and_nothing_is_fetched(sites):
    folder, site, other = sites
    asked = len(site.log + other.log)
    found = {
        f.url.removeprefix(site.url): f
        for f in audit_workspace(folder, codes=["redirect"])[0].findings
    }
    assert found.keys() == {"a", "old", "out"}
    assert [end.url for end in found["a"].related] == [site.url + "a/", site.url + "b/"]
    assert len(site.log + other.log) == asked


def test_external_links_are_checked_on_request_as_robots_txt_allows(sites):
    folder, site, other = sites
    other.log.clear()
    audit, _ = audit_workspace(folder, codes=["broken_link"], external=True)
    assert {found.url: found.detail for found in audit.findings} == {
        other.url + "gone": "HTTP 404",
        other.url + "moved-away": f"redirects to {other.url}gone: HTTP 404",
        other.url + "circle": "redirect loop",
        site.url + "out": f"redirects to {other.url}left: HTTP 404",
        site.url + "terms": "HTTP 404",
    }
    assert audit.notes[1:] == (
        "Not checked: 1 linked URL, HTTP 403.",
        "Not checked: 1 linked URL, forbidden by robots.txt.",
    )
    paths = [asked.path for asked in other.log]
    assert (paths.count("/robots.txt"), paths.count("/closed")) == (1, 0)


def test_a_host_that_asks_us_to_slow_down_is_left_alone():
    with Site({"/robots.txt": Reply(status=404), "*": Reply(status=429)}) as busy:
        link_check.check_links([busy.url + name for name in "abc"], busy.url, quietly)
    assert [asked.path for asked in busy.log] == ["/robots.txt", "/a"]


def test_a_public_site_does_not_send_us_to_a_private_address(monkeypatch):
    monkeypatch.setattr("hiersum.urls.is_public", "127.0.0.1".__eq__)
    with Site(host="127.0.0.2") as private, Site({"/away": moved(private.url)}) as public:
        found = link_check.check_links([private.url, public.url + "away"], public.url, quietly)
    assert [answer.code for answer in found.values()] == [Reason.PRIVATE_ADDRESS] * 2
    assert not private.log


def test_a_link_that_acts_is_not_asked_for():
    with Site() as shop:
        [answer] = link_check.check_links([shop.url + "?add-to-cart=7"], shop.url, quietly).values()
    assert (answer.code, shop.log) == (Reason.ACTION, [])
