"""When a browser is used, and what happens without one."""

import json
import random

import pytest
from hiersum.crawler.browser.network import BrowserRequest
from hiersum.crawler.browser.signs import Sign, script_names, sign_of
from hiersum.crawler.browser.trials import MAX_TRIALS, MAX_TRIALS_PER_ORIGIN, Kind, Trials
from patched import patch_crawler
from scripted import data, need_browser, shell
from sites import SITE, body
from support import EXAMPLE, command
from web import Reply, Site, crawl, page

from hiersum.errors import HiersumError
from hiersum.read.formats import preparse

MENU = (
    "<nav>"
    + "".join(f'<a href="/{n}">The orchard, row number {n}</a>' for n in range(9))
    + "</nav>"
)
PROSE = f"<p>{'Plums are picked in August, when they come away at a touch. ' * 3}</p>"
APP = '<script src="/app.js"></script>'
FETCHING = "<script>fetch('/text').then(show)</script>"
NO_PLAYWRIGHT = "import sys; sys.modules['playwright'] = None"
NO_CHROMIUM = "import os; os.environ.update(PATH='', PLAYWRIGHT_BROWSERS_PATH={!r})"


def preparsed(markup):
    return preparse(body(markup))


@pytest.mark.parametrize(
    ("markup", "sign"),
    [
        (f"<div id=x></div>{APP}", Sign.STRONG),
        ("<script>location.href = '/new'</script>", Sign.STRONG),
        (f"{MENU}<DIV ID='root'><div class=spinner></div></DIV>{PROSE}{APP}", Sign.STRONG),
        (f"{MENU}<main>Chargement…</main>{APP}", Sign.STRONG),
        (
            f"{MENU}<app-root><noscript>Please allow scripts.</noscript></app-root>{APP}",
            Sign.STRONG,
        ),
        (f"{PROSE * 30}<a href='#!/about'>About</a>{APP}", Sign.STRONG),
        (f"{MENU}<h1>Plums</h1><div id=article-body></div>{APP}", Sign.WEAK),
        (f"{MENU}<fruit-article></fruit-article>{APP}", Sign.WEAK),
        (f"{MENU}<h1>Plums</h1><div></div>{FETCHING}", Sign.WEAK),
        (f"{PROSE}<div id=rest-of-text></div>{FETCHING}", Sign.WEAK),
        ("<p>Short.</p>", Sign.NONE),
        ("<p>Short.</p><script>var visitor = 2</script>", Sign.NONE),
        ('<p>Short.<script type="application/ld+json">{"location": 1}</script>', Sign.NONE),
        (f"{MENU}<main><div></div>{PROSE}</main>{APP}", Sign.NONE),
        (f"{MENU}<main><img src=plum.png></main>{APP}", Sign.NONE),
        (f"{MENU}<div id=search-list></div><div id=fb-root></div>{APP}", Sign.NONE),
        (f"{PROSE}<div id=related-posts></div><a href='#top'>Top</a>{APP}", Sign.NONE),
    ],
)
def test_signs_of_needing_scripts(markup, sign):
    assert sign_of(SITE + "page.html", markup.encode(), preparsed(markup)) is sign


def test_any_markup_is_judged_alike_in_either_letter_case():
    chance = random.Random(0)
    pieces = [
        "<main>",
        "</main>",
        "<div",
        "id=app>",
        "</div>",
        "<script>",
        "</script>",
        "<!--",
        "-->",
        "<",
        ">",
        "x",
        "…",
        "<a-b>",
        "\x00",
    ]
    for _ in range(300):
        markup = MENU + "".join(chance.choices([*pieces, APP], k=12))
        signs = {sign_of(SITE, m.encode(), preparsed(markup)) for m in (markup, markup.upper())}
        assert len(signs) == 1


def test_scripts_are_known_by_name_from_any_folder():
    markup = b'<script src="../js/app.js?v=2"></script><script>1</script><script src=menu.js>'
    assert script_names(markup) == {"app.js", "menu.js"}


def kind(sign, *scripts):
    return Kind(SITE, frozenset(scripts), sign)


@pytest.mark.parametrize(
    ("sign", "served", "drawn", "gains"),
    [
        (Sign.STRONG, APP, "<p>Hi.</p>", True),
        (Sign.WEAK, MENU, MENU + PROSE, True),
        (Sign.WEAK, MENU, MENU + "<a href=/more>More</a>", True),
        (Sign.WEAK, MENU, MENU + "<p>12:30</p><a href=//other.test>Ad</a>", False),
        (Sign.WEAK, MENU + PROSE, "<p>Something went wrong, so please try again later.</p>", False),
        (Sign.NONE, PROSE + MENU, f"{PROSE}{MENU}<p>{'We use cookies. ' * 5}</p>", False),
        (Sign.NONE, PROSE, PROSE + PROSE.replace("Plums", "Gages"), True),
    ],
)
def test_what_counts_as_a_gain(sign, served, drawn, gains):
    assert Trials().learn(kind(sign), preparsed(served), preparsed(drawn)) == gains


def test_trials_in_vain_come_to_an_end():
    trials, same = Trials(), preparsed(MENU)

    def tried(kinds):
        return sum(trials.may_try(each) and not trials.learn(each, same, same) for each in kinds)

    alike = tried([kind(Sign.WEAK, "app.js")] * 99)
    assert alike == MAX_TRIALS[Sign.WEAK]
    assert alike + tried(kind(Sign.WEAK, str(n)) for n in range(99)) == MAX_TRIALS_PER_ORIGIN


def test_a_page_with_no_sign_is_tried_once_its_scripts_have_written_another():
    trials, ours, other = Trials(), kind(Sign.NONE, "app.js"), kind(Sign.NONE, "menu.js")
    assert not trials.may_try(ours)
    trials.learn(kind(Sign.STRONG, "app.js"), preparsed(APP), preparsed(PROSE))
    assert trials.may_try(ours) and not trials.may_try(other)


@pytest.mark.parametrize(
    ("sent", "is_query"),
    [
        ({"query": "{ plums { name } }"}, True),
        ([{"query": "# All.\nquery Plums($n: Int) { plums }"}, {"query": "{ pears }"}], True),
        ({"query": "fragment F on Plum { name } query { plums { ...F } }"}, True),
        ({"query": "mutation { buy }"}, False),
        ({"query": "query A { plums } mutation B { buy }", "operationName": "B"}, False),
        ([{"query": "{ plums }"}, {"buy": 2}], False),
        ({"query": "When do you open?", "email": "a@a.test"}, False),
        *((odd, False) for odd in ({"query": {"a": 1}}, [], "query", None)),
    ],
)
def test_only_a_post_that_reads_is_sent(sent, is_query):
    assert BrowserRequest(SITE, "Fetch", "POST", {}, json.dumps(sent).encode()).is_query == is_query


def test_a_static_site_does_not_even_import_playwright(tmp_path, serve, monkeypatch):
    watch = """
        import os, sys

        def watch(event, details):
            if event == "import" and details[0].startswith("playwright"):
                os._exit(9)

        assert "playwright" not in sys.modules
        sys.addaudithook(watch)
    """
    patch_crawler(monkeypatch, watch)
    assert len(crawl(tmp_path, serve(EXAMPLE)).pages) > 40


def test_without_a_browser_the_rest_is_read_and_the_remedy_is_named(tmp_path, monkeypatch, caplog):
    patch_crawler(monkeypatch, NO_PLAYWRIGHT)
    routes = {
        "/": page("Welcome.", "/app", "/notes#/2"),
        "/app": shell(""),
        "/notes": page("Notes."),
    }
    with Site(routes) as site:
        crawled = crawl(tmp_path, site.url)
    assert sorted(crawled.pages) == ["/", "/notes"] and crawled.aliases["/notes#/2"] == "/notes"
    assert caplog.text.count('pip install ".[browser]"') == 1


def test_without_chromium_a_site_of_scripts_fails_with_the_remedy(tmp_path, monkeypatch, caplog):
    need_browser()
    patch_crawler(monkeypatch, NO_CHROMIUM.format(str(tmp_path)))
    with Site({"/": shell("")}) as site, pytest.raises(HiersumError, match="need JavaScript"):
        crawl(tmp_path / "out", site.url)
    assert "install Chromium from" in caplog.text


def test_the_flag_overrules_the_signs(tmp_path):
    need_browser()
    static = shell('show(await get("/more"))', f'{PROSE * 20}<div id="app">Ripe.</div>', ETag="1")
    with Site(
        {"/": shell('show(await get("/more"))'), "/long": static, "/more": data("Sour.")}
    ) as site:
        never = crawl(tmp_path, site.url, site.url + "long", render="never")
        assert list(never.pages) == ["/long"] and not site.asked("/more")
        assert crawl(tmp_path, site.url + "long", render="always").holding("Ripe.Sour.") == [
            "/long"
        ]


def test_digest_reads_a_route():
    need_browser()
    routes = {
        "/": shell("show(await get(location.hash.slice(1)))"),
        "/plums": Reply(PROSE.encode()),
    }
    with Site(routes) as site:
        done = command("digest", site.url + "#/plums", "--format", "json")
    assert "Plums are picked in August" in done.stdout and "#/plums" in done.stdout
