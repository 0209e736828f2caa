"""A login that expires, or a firewall, must not be taken for the end of a site."""

import shutil
from itertools import chain
from uuid import NAMESPACE_URL, uuid5

import pytest
from web import Reply, Site, crawl, moved, page, robots, stored, word

from hiersum.errors import HiersumError

PUBLIC = {f"/{name}": page(f"Our {name} notice may be read by all.") for name in ("terms", "help")}
FORM = page("Please sign in to the orchard.", *PUBLIC)


def essay(number):
    return " ".join(word(10 * number + n) for n in range(10))


def members(folder="", suffix=""):
    essays = {f"{folder}/{word(n)}{suffix}": page(essay(n)) for n in range(1, 13)}
    return {f"{folder}/": page(essay(0), *essays, *PUBLIC), **essays}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    with Site({**members(), **PUBLIC}) as site, Site({"*": FORM}) as site.other:
        folder = tmp_path_factory.mktemp("walls")
        yield site, folder, crawl(folder, site.url)


@pytest.fixture
def again(first, tmp_path):
    """Crawl once more, with these routes."""
    site, folder, _ = first
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)

    def crawl_again(routes, **options):
        site.routes = {"/robots.txt": robots("User-agent: *\nDisallow: /sso"), **PUBLIC, **routes}
        return crawl(tmp_path, site.url, **options)

    return crawl_again


def firewall(asked):
    request = uuid5(NAMESPACE_URL, asked.path)
    return page(f"Access to {asked.path} is denied. Quote {request} when you write to us. " * 3)


def members_only(asked):
    title = " ".join(f"{word(n)}{asked.path.strip('/')}" for n in range(5))
    return Reply(f"<title>{title}</title><h1>{title}</h1><p>Sign in to read on.".encode())


def to_login(asked):
    return moved(f"/login?next={asked.path}")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (moved("/login"), r"now lead to http://\S+/login,"),
        (to_login, r"now lead to http://\S+/login,"),
        (moved("/sso/start"), r"now lead to http://\S+/sso/start,"),
        (firewall, "now show one notice"),
        (members_only, "now show one notice"),
        (Reply(status=403), "are now answered with HTTP 403"),
        (moved("/blocked"), "are now answered with HTTP 404"),
    ],
    ids=["login", "way back", "not for robots", "firewall", "title left", "403", "lost notice"],
)
def test_a_wall_fails_the_crawl_though_public_pages_remain(first, again, tmp_path, answer, cause):
    walled = dict.fromkeys([*members(), "*"], answer)
    with pytest.raises(HiersumError, match=f"13 of 15 pages .* {cause}.*--fresh"):
        again({**walled, "/login": FORM, "/blocked": Reply(status=404)})
    assert stored(tmp_path, first[0].url) == first[2]


def test_a_login_on_another_host_is_no_move(first, again):
    with pytest.raises(HiersumError, match=r"of 15 pages .* outside where the start URL"):
        again({"*": moved(first[0].other.url + "login")})


def test_a_quick_run_sees_a_wall_too(again):
    with pytest.raises(HiersumError, match="now show one notice"):
        again({"*": firewall}, quick=True)


def test_a_quick_run_sees_a_wall_behind_public_lists(tmp_path):
    lists = {f"/{word(n)}/": [f"/{word(n)}/{word(m)}" for m in range(8)] for n in range(10)}
    public = {"/": page("Welcome.", *lists)} | {url: page(url, *lists[url]) for url in lists}
    private = {url: page(essay(n)) for n, url in enumerate(chain(*lists.values()))}
    with Site(public | private) as site:
        crawl(tmp_path, site.url)
        site.routes = public | dict.fromkeys(private, Reply(status=401))
        with pytest.raises(HiersumError, match="HTTP 401"):
            crawl(tmp_path, site.url, quick=True)


def test_fresh_believes_a_wall_only_after_it_has_been_reported(again):
    routes = {"*": to_login, "/login": FORM}
    with pytest.raises(HiersumError, match="--fresh"):
        again(routes, fresh=True)
    assert len(again(routes, fresh=True).pages) == 3
    assert len(again(routes).pages) == 3


def test_a_redesign_with_new_addresses_is_no_wall(again):
    footer = f"<footer>{' '.join(map(word, range(500, 900)))}</footer>".encode()
    new = {path: Reply(reply.body + footer) for path, reply in members(suffix="/").items()}
    crawled = again({**{path.rstrip("/"): moved(path) for path in new}, **new})
    assert len(crawled.pages) == 15 and len(crawled.holding("<footer>")) == 13


def test_a_site_may_move_to_another_host(first, again):
    with Site({**members(), **PUBLIC}) as new:
        crawled = again({"*": lambda asked: moved(new.url + asked.path[1:], 301)}, root=new.url)
    assert crawled.pages == first[2].pages


def test_pages_that_are_gone_are_no_wall(again):
    assert len(again(dict(list(members().items())[:3])).pages) == 5
