"""Content, hubs, listings and utility pages, on a site whose URLs tell nothing."""

import pytest
from sites import SITE, article, read

POSTS = range(12)
INTRODUCTION = "<p>Everything that we have learnt about pears in twenty years stands here.</p>"
PAGER = '<nav><a href="/?c=1">1</a> <a href="/?c=1&n=2">2</a></nav>'


def paragraphs(number):
    return article("pear", number).partition("</h1>")[2].partition("</body>")[0]


def framed(title, main, head=""):
    menu = '<nav><a href="/">Start</a><form><input name=q></form></nav>'
    return f"<html lang=en><title>{title}</title>{head}{menu}<main><h1>{title}</h1>{main}</main>"


def bare(paths):
    return "<ul>" + "".join(f'<li><a href="/{p}">Page {p}</a></li>' for p in paths) + "</ul>"


def teasers(numbers):
    card = '<div><h2><a href="/?p={0}">Post {0}</a></h2>{1}</p></div>'
    return "".join(card.format(n, paragraphs(n).partition("</p>")[0]) for n in numbers)


def posts(numbers):
    return [f"?p={number}" for number in numbers]


def post(number, text):
    byline = f'<time datetime="2024-03-{number + 1:02}">March</time>'
    filed = f'<p><a rel="category" href="/?c={number % 3}">Kind {number % 3}</a></p>'
    related = "<h2>More</h2>" + bare(posts((number + step) % 12 for step in (1, 2, 3)))
    return framed(f"Post {number}", byline + text + filed + related)


ARCHIVE, EXCERPT = '<body class="archive">', paragraphs(5).partition("</p>")[0]
PAGES = {
    "": ("hub", framed("Orchard", teasers(range(4)))),
    "?c=0": ("listing", framed("Kind 0", bare(posts([0])))),
    "?c=1": ("hub", framed("Kind 1", INTRODUCTION + teasers([1, 4]) + PAGER)),
    "?c=1&n=2": ("listing", framed("Kind 1", INTRODUCTION + teasers([7, 10]) + PAGER)),
    "?c=2": ("listing", framed("Kind 2", teasers([2, 5, 8]))),
    "?c=3": ("listing", framed("Kind 3", "".join(f"<p>Posted 1{n}/02</p>" for n in range(20)))),
    "?c=4": ("listing", framed("Kind 4", EXCERPT + '</p><a href="/?p=5">On</a>', ARCHIVE)),
    "page/2/": ("listing", framed("Earlier", paragraphs(50) + teasers([3, 6]), ARCHIVE)),
    "page/3/": ("content", framed("A note", paragraphs(51) + teasers([3, 6]))),
    "tags/": ("listing", framed("Tags", '<a rel="tag" href="/?c=0">Kind 0</a>')),
    "?n=2": ("listing", framed("Older", teasers([9]))),
    "?m=3": ("listing", framed("March", bare(posts(POSTS)))),
    "?a=1": ("listing", framed("All kinds", bare(f"?c={n}" for n in range(3)))),
    "?p=99": ("content", post(20, '<img src=a.jpg><a rel="category" href="/?c=3">Kind 3</a>')),
    "?t=1": ("hub", framed("Handbook", bare(f"?h={n}" for n in range(3)))),
    **{f"?h={n}": ("content", framed(f"Chapter {n}", paragraphs(30 + n))) for n in range(3)},
    "?x=1": ("content", framed("Elsewhere", bare(f"/other.test/{n}" for n in range(5)))),
    "?x=2": ("content", framed("Closed", "<p>We are closed today.</p>")),
    "?x=3": ("content", framed("Crate", "<img src=b.jpg><p>£4</p><form><input name=n></form>")),
    "?x=4": ("content", framed("Best of", paragraphs(40) + bare(posts(range(3))))),
    "?u=1": ("utility", framed("Entrada", "<form>Clave <input type=password></form>")),
    "?u=2": ("utility", framed("Hae", "<form><input type=search name=s></form>")),
    "?u=3": ("utility", framed("DSC 1", '<img src=c.jpg alt="A pear"><p><a href="/?p=1">Back</a>')),
    "?u=4": ("utility", framed("Basket", "<p>There is nothing in your basket yet.</p>")),
    **{f"?p={n}": ("content", post(n, paragraphs(n))) for n in POSTS},
}  # fmt: skip


@pytest.fixture(scope="module")
def site():
    return read({path: markup for path, (_, markup) in PAGES.items()})


@pytest.mark.parametrize("path", [path for path in PAGES if path not in posts(POSTS[1:])])
def test_each_page_has_its_kind(site, path):
    assert site.by_url[SITE + path].kind == PAGES[path][0]


def test_a_page_lists_its_entries_and_not_its_menu_or_related_posts(site):
    assert site.by_url[SITE + "?c=1"].listed == (SITE + "?p=1", SITE + "?p=4")
    assert site.by_url[SITE + "?p=3"].listed == ()


def test_a_hubs_teasers_are_not_quoted_as_its_own(site):
    assert [f"<p>{lead.text}</p>" for lead in site.by_url[SITE + "?c=1"].leads][:1] == [
        INTRODUCTION
    ]
    assert site.by_url[SITE + "?c=1"].terms.count(" ") < 15


def test_further_pages_that_only_repeat_the_openings_of_posts_are_listings():
    def opening(n):
        text = paragraphs(n).partition("</p>")[0]
        return f'<h1>Post {n}</h1><time>2024-03-01</time>{text} <a href="/?p={n}">More</a></p>'

    site = {f"?p={n}": post(n, paragraphs(n)) for n in POSTS}
    site |= {f"page/{n}/": framed("Notes", opening(2 * n) + opening(2 * n + 1)) for n in (2, 3)}
    site["story/page/2/"] = framed("A story", paragraphs(40) + bare(posts([1])))
    kinds = {page.url.removeprefix(SITE): page.kind for page in read(site).pages}
    assert (kinds["page/2/"], kinds["page/3/"]) == ("listing", "listing")
    assert kinds["story/page/2/"] == "content"
