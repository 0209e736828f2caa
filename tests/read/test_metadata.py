"""A page's description, dates and categories."""

import json

import pytest
from sites import SITE, read

from hiersum.model.content import Crumb

TEXT = "<p>The pears of the lower orchard were picked while they were still quite hard.</p>"


def metadata(inside="", head="", after=""):
    markup = f"<html lang=en><title>Pears</title>{head}<main><h1>Pears</h1>{inside}{TEXT}</main>"
    return read({"pears": markup + after}).pages[0].metadata


def json_ld(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'


def test_json_ld_gives_all_of_it():
    post = {
        "@type": ["BlogPosting"],
        "description": "Picking &amp; storing.",
        "datePublished": "2024-03-05T09:30:00+0100",
        "dateModified": "2024-04-01",
        "articleSection": ["Fruit"],
        "keywords": "cellar, fruit",
        "comment": [{"@type": "Comment", "datePublished": "2025-01-01"}],
    }
    found = metadata(head=json_ld({"@graph": [{"@type": "WebSite", "description": "No"}, post]}))
    assert (found.description, found.modified) == ("Picking & storing.", "2024-04-01")
    assert found.published == "2024-03-05T09:30:00+01:00"
    assert (found.categories, found.tags) == ((Crumb("", "Fruit"), Crumb("", "cellar")), 1)


def test_links_give_categories_their_listings():
    links = '<a rel=tag href="/t">#cellar</a> <b class="cat-links"><a href="/c">Fruit</a></b>'
    cloud = '<aside><a rel="tag" href="/u">plums</a></aside>'
    found = metadata(
        links, meta("article:section", "fruit") + meta("og:description", "Hard."), cloud
    )
    assert found.categories == (Crumb(SITE + "c", "Fruit"), Crumb(SITE + "t", "cellar"))
    assert (found.description, found.tags) == ("Hard.", 1)


@pytest.mark.parametrize(
    ("markup", "published", "modified"),
    [
        (meta("article:published_time", "2024-03-05T09:30:00Z"), "2024-03-05T09:30:00Z", None),
        ('<meta name="DC.date" content="Tue, 5 Mar 2024">', "2024-03-05", None),
        ('<time datetime="2024-03-05">last Tuesday</time>', "2024-03-05", None),
        ('<p>Updated <time datetime="2024-04-01">1 April</time>', None, "2024-04-01"),
        (
            "<p>Posted <time>2024-03-05</time>, updated <time>2024-04-01</time>",
            "2024-03-05",
            "2024-04-01",
        ),
        ('<span itemprop="dateModified" content="2024-04-01">April</span>', None, "2024-04-01"),
        ('<p class="byline">Von Anna, am 5. März 2024', "2024-03-05", None),
        ('<p class="post-meta">2024年3月5日', "2024-03-05", None),
        ("<small>March 5th, 2024</small>", "2024-03-05", None),
        ("<p>Last updated: 25/04/2024", None, "2024-04-25"),
        # None of these dates the page, or can be read for sure.
        ('<p class="date">03/05/2024', None, None),
        ('<p class="date">31 February 2024', None, None),
        (meta("article:published_time", "0001-01-01T00:00:00Z"), None, None),
        ('<p>The next fair opens on <time datetime="2025-06-01">1 June</time>.', None, None),
        ('<p>When: <time datetime="2025-06-01">1 June</time>', None, None),
        ("<p>The barn burnt down on 5 March 1998.", None, None),
        ('<script type="application/ld+json">{"datePublished": </script>', None, None),
        (
            json_ld([{"@type": "Article", "name": n, "datePublished": "2024-03-05"} for n in "ab"]),
            None,
            None,
        ),
    ],
)
def test_dates_are_read_and_never_guessed(markup, published, modified):
    found = metadata(markup)
    assert (found.published, found.modified) == (published, modified)


@pytest.mark.parametrize(
    "other",
    [
        '<div class="comments"><p><time datetime="2025-01-01">Jan</time><p>Thanks</div>',
        '<div><h3><a href="/plums">Plums</a></h3><time class="published">2025-01-01</time>'
        '<a rel="category" href="/c">Stone fruit</a></div>',
    ],
)
def test_a_comment_or_a_card_lends_the_page_nothing(other):
    found = metadata(TEXT * 2, after=other)
    assert (found.published, found.categories) == (None, ())
