import json
import subprocess
import sys

import pytest
from hiersum.crawler.scope import Scope, scope_folder
from support import ROOT
from web import Reply, Site, crawl, moved, page, word

from hiersum.model.reasons import Reason
from hiersum.options import Settings


@pytest.mark.parametrize(
    ("start", "landing", "link", "folder"),
    [
        ("a/docs/", "a/docs/", "", "a/docs/"),
        ("a/docs/intro.html", "a/docs/intro.html", "", "a/docs/"),
        ("a/docs", "a/docs/", "", "a/docs/"),
        ("a/docs", "a/docs", "a/docs/intro", "a/docs/"),
        ("a/wiki/Home", "a/wiki/Home", "a/wiki/Help", "a/wiki/"),
        ("a/docs/", "a/docs/en/intro", "", "a/docs/"),
        ("a/", "www.a/en/home", "", "www.a/"),
        ("a/old/", "b/new/start.html", "", "b/new/"),
        ("a/show?id=x/y", "a/show?id=x/y", "", "a/"),
    ],
)
def test_the_folder_of_a_start_url(start, landing, link, folder):
    assert (
        scope_folder(f"http://{start}", f"http://{landing}", [f"http://{link}"])
        == f"http://{folder}"
    )


def test_an_old_http_link_stays_on_a_secure_site():
    scope = Scope(Settings(), ("https://a.test/docs/",))
    assert scope.spelling("http://a.test/docs/x") == "https://a.test/docs/x"
    assert scope.spelling("http://a.test:81/docs/x") is None
    assert scope.spelling("https://a.test/docs-old/x") is None


@pytest.fixture
def shelves():
    """Three shelves of ten books."""
    routes = {"/lib/": page("Library.", "a/", "b/", "c/", "/outside"), "/outside": page("Street.")}
    for shelf in "abc":
        routes[f"/lib/{shelf}/"] = page(f"Shelf {shelf}.", *map(word, range(10)))
        routes |= {f"/lib/{shelf}/{word(n)}": page(f"Book {shelf} {word(n)}.") for n in range(10)}
    with Site(routes) as site:
        yield site


def test_a_capped_crawl_is_breadth_first_and_repeats(shelves, tmp_path):
    first, second = (crawl(tmp_path / name, shelves.url + "lib/", max_pages=16) for name in "12")
    assert len(first.pages) == 16 and first.pages == second.pages
    assert len(first.holding("Shelf")) == 3
    assert all(first.holding(f"Book {shelf}") for shelf in "abc")
    assert first.account.limit == "--max-pages"
    assert len(shelves.asked("/lib/")) == 2 * 17  # With the question for a missing page.


def test_depth_counts_links(shelves, tmp_path):
    crawled = crawl(tmp_path, shelves.url + "lib/", max_depth=1)
    assert list(crawled.pages) == ["/lib/", "/lib/a/", "/lib/b/", "/lib/c/"]
    assert crawled.account.skipped == {"past --max-depth": 30}
    assert crawled.account.limit == "--max-depth"


def test_include_and_exclude(shelves, tmp_path):
    globs = {"include": ["/lib/a/*", "b/*"], "exclude": ["*/q[c-m]"]}
    crawled = crawl(tmp_path, shelves.url + "lib/", **globs)
    assert list(crawled.pages) == ["/lib/a/", "/lib/a/qb", "/lib/b/", "/lib/b/qb"]
    assert not shelves.asked(("/lib/c/", "/lib/a/qc", "/outside"))


@pytest.mark.parametrize("by_markup", [False, True])
def test_the_scope_is_where_the_start_url_lands(shelves, tmp_path, by_markup):
    target = shelves.url + "lib/a/"
    stub = page("Moved.", head=f'<meta http-equiv=refresh content="1; url={target}">')
    with Site({"/": stub if by_markup else moved(target, 301)}) as former:
        crawled = crawl(tmp_path, former.url, root=shelves.url)
    assert len(crawled.pages) == 11 and all(url.startswith("/lib/a/") for url in crawled.pages)


def test_several_hosts_share_a_workspace(shelves, tmp_path):
    shelves.routes["/lib/a/secret"] = page("Linked only from afar.")
    with Site(
        {"/": page("Friends.", shelves.url + "lib/a/secret", shelves.url + "lib/b/")}
    ) as club:
        crawled = crawl(tmp_path, shelves.url + "lib/a/", club.url)
    assert len(crawled.pages) == 13 and crawled.holding("from afar") == ["/lib/a/secret"]


def test_listed_urls_are_fetched_but_not_followed(shelves, tmp_path):
    shelves.routes["/short"] = moved("/lib/b/")
    file = tmp_path / "list.txt"
    file.write_text("".join(f"{shelves.url}{path}\n" for path in ("lib/a/", "short", "missing")))
    crawled = crawl(tmp_path / "out", urls=str(file), root=shelves.url)
    assert list(crawled.pages) == ["/lib/a/", "/lib/b/"]
    assert crawled.reasons == {"/missing": "HTTP 404", "/short": "redirect"}
    assert len(shelves.log) == 5  # With robots.txt.


def test_scrapy_crawl_works_in_a_checkout(shelves, tmp_path):
    file = tmp_path / "pages.jsonl"
    shelves.routes["/lib/c/qb"] = Reply(status=403)
    settings = "-s", "PACING_DELAY=0"
    arguments = "crawl", "site", "-a", f"url={shelves.url}lib/c/", *settings, "-O", file
    done = subprocess.run(
        [sys.executable, "-m", "scrapy", *arguments], cwd=ROOT, capture_output=True, text=True
    )
    items = [json.loads(line) for line in file.read_text().splitlines()]
    assert len(items) == 10 and "Shelf c." in items[0]["html"]
    assert "/lib/c/qb: HTTP 403" in done.stderr
    assert "listening" not in done.stderr and "ERROR" not in done.stderr


def test_the_manual_lists_every_code():
    manual = (ROOT / "docs" / "crawling.md").read_text("utf-8").partition("## Codes")[2]
    assert [code for code in Reason if f"`{code}`" not in manual] == []
