import random

import pytest

from hiersum.model.frontier import new_body
from hiersum.model.reasons import NoPageError
from hiersum.read.formats import preparse
from hiersum.read.formats.html_preparse import directives
from hiersum.urls import normal

SITE = "https://a.test/"


def preparsed(markup, path="docs/page"):
    return preparse(new_body(SITE + path, markup.encode(), "text/html"))


def test_links_are_found_wherever_a_browser_finds_them():
    markup = (
        f"<a href=early><style>{'b {}' * 2000}</style><base href=/v2/><base href=/v3/>"
        "<link rel=stylesheet href=no.css><link rel=next href=next><a href='http://['><a name=x>"
        f"<script>'<a href=no>'</script><!-- <a href=no> -->{'<div>' * 3000}<A HREF=deep#1>"
        "<a href=deep#2></html><area href=map?a=1&amp;b=2><iframe src=inner></iframe>"
    )
    names = "early", "next", "deep", "map?a=1&b=2", "inner"
    assert preparsed(markup).links == tuple(f"{SITE}v2/{name}" for name in names)


def test_markup_and_scripts_are_not_text():
    one = preparsed("<title>T</title><p class=a>Pears\n ripen<script>1</script>")
    same = preparsed("<title>T</title><div>Pears ripen</div><style>p {}</style>")
    assert one.text_hash == same.text_hash
    assert one.text_hash != preparsed("<title>U</title><p>Pears ripen").text_hash


def test_hashes_are_those_that_earlier_releases_stored():
    found = preparsed('<title>T</title><p>Use <span class="name">a</span>.<code>b</code>() now.')
    assert (found.text_hash, found.pattern) == (
        "8f9552ed543561147ce76ec3afc646a3",
        "9565b94cd744ade3cc5db3b0963f5b8b",
    )


def test_the_pattern_leaves_out_numbers_dates_and_the_address():
    one = preparsed("<p>Mon, 1st May 2031: nothing at /cal/a", "cal/a")
    other = preparsed("<p>Friday 22nd Sept 2040, nothing at /cal/b", "cal/b")
    assert one.pattern == other.pattern and one.text_hash != other.text_hash
    assert one.pattern != preparsed("<p>Mon, 1st May 2031: a fair at /cal/a", "cal/a").pattern


@pytest.mark.parametrize(
    ("markup", "redirect"),
    [
        ("<meta http-equiv=refresh content='0; URL = /new'>", SITE + "new"),
        ("<meta http-equiv=refresh content='0.5,/new'>", SITE + "new"),
        ("<meta http-equiv=refresh content='60; url=/new'>", None),
        ("<meta http-equiv=refresh content='1; url=page'>", None),
        ("<noscript><meta http-equiv=refresh content='0; url=/new'></noscript>", None),
    ],
)
def test_refresh(markup, redirect):
    assert preparsed(markup).redirect == redirect


def test_a_shell_has_scripts_and_hardly_any_text():
    plea = f"<noscript>{'Please turn on JavaScript. ' * 9}</noscript>"
    assert preparsed(f"<div>Loading</div>{plea}<script src=app.js></script>").shell
    assert not preparsed(f"<p>{'Pears ripen. ' * 9}<script src=app.js></script>").shell


@pytest.mark.parametrize(
    ("values", "asked"),
    [
        (["NoIndex , follow"], {"noindex"}),
        (["none"], {"noindex", "nofollow"}),
        (["max-image-preview: none"], set()),
        (["unavailable_after: Fri, 25 Jun 2010 15:00:00 GMT, noindex"], {"noindex"}),
        (["otherbot: noindex, nofollow", "nofollow"], {"nofollow"}),
        (["otherbot: nofollow, hiersum: noindex"], {"noindex"}),
    ],
)
def test_directives(values, asked):
    assert directives(values) == asked


def test_routes_and_feeds_are_noted():
    markup = (
        "<link rel=alternate type='Application/RSS+XML' href=/feed><link rel=alternate href=/de>"
        "<a href='#/guide#usage'></a><a href='#usage'></a><a href='/app/#!/faq'></a>"
    )
    found = preparsed(markup)
    assert found.feeds == (SITE + "feed",)
    assert found.links == (SITE + "docs/page#/guide", SITE + "docs/page", SITE + "app/#!/faq")


def test_a_plea_for_scripts_counts_once_however_deep_it_lies():
    markup = f"<p>{'Pears ripen. ' * 9}{'<noscript>' * 50}{'Turn them on. ' * 9}<script></script>"
    assert not preparsed(markup).shell


def test_the_passages_are_the_longest_in_any_order():
    texts = [f"{'x' * (number // 4)} {number:03}" for number in range(90)]
    one, other = (preparsed("<p>".join(order)).passages for order in (texts, texts[::-1]))
    assert one == other and sorted(one.values()) == list(map(len, texts[-16:]))


def test_a_page_that_would_stall_the_parser_is_refused_and_a_long_one_is_not():
    with pytest.raises(NoPageError, match="nested too deeply"):
        preparsed("<div>" * 60_000 + "</b>" * 60_000)
    assert preparsed("<p>Pears.</p>" * 40_000 + "<a href=/last>").links == (SITE + "last",)


def test_broken_markup_costs_nothing_that_came_before_it():
    tags = "a href=", "base href=", "script", "/script", "title", "/title", "noscript", "!--"
    pieces = [*(f"<{tag}" for tag in tags), *">>>'\"\0é& x", "//[", "</html>"]
    chance, start = random.Random(1), "<base href=/><p>Pears ripen.</p><a href=first></a>"
    (passage,) = preparsed(start).passages
    later = 0
    for _ in range(1000):
        found = preparsed(start + "".join(chance.choices(pieces, k=chance.randrange(30))))
        assert found.links[0] == SITE + "first" and passage in found.passages
        assert all(normal(link) == link for link in found.links)
        later += len(found.links) - 1
    assert later > 50


def test_a_masked_address_counts_as_text_whatever_its_key():
    masked = '<p>Mail <span class="__cf_email__" data-cfemail="{}">[email protected]</span>'
    codes = "422302206c212d", "006140622e636f", "006340622e636f"
    one, same, other = (preparsed(masked.format(code)).text_hash for code in codes)
    assert one == same != other
