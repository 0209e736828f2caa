"""What stays within a page's content, and what goes though it stands there."""

import pytest
from sites import SITE, article, body, page, read

from hiersum.options import Settings
from hiersum.packing import pack, unpack
from hiersum.pipeline.reading import read_documents
from hiersum.read.content.rules import SiteRules

NAV = '<nav><a href="/">Home</a></nav>'
FOOT = "<div class=bottom>Printed in the valley</div>"
WRAPPERS = {
    "main": "<main>{}</main>",
    "article": "<article>{}</article>",
    "div": '<div class="column">{}</div>',
}
WARNING = "Never climb a ladder that stands on wet grass."
TEASER = "A few words that open the other page and lead to it."
REPLY = "Reader {} found that the whole method failed in a wet year, and says so at length."


def own(number):
    return article("pear", number).partition("<body>")[2].partition("</body>")[0]


def site_of(inside="", after="", wrapper="main", size=12):
    """`{n}` stands for the page's number, and `{other}` for the next page's."""
    frame = f'<html lang="en">{NAV}{WRAPPERS[wrapper].format("{own}" + inside)}{after}{FOOT}'
    return {f"{n}": frame.format(own=own(n), n=n, other=(n + 1) % size) for n in range(size)}


def added(site):
    """The lines of page 1, apart from its title and three paragraphs."""
    lines = read(site).by_url[SITE + "1"].text.splitlines()
    assert all(line in own(1) for line in lines[:4])
    return lines[4:]


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize(
    ("markup", "lines"),
    [
        (
            "<h2>You need</h2><ul><li>{n} pears<li>A pinch of salt</ul>",
            ["You need", "1 pears", "A pinch of salt"],
        ),
        (f'<div class="warning"><p>{WARNING}</p></div>', [WARNING]),
        (f'<aside class="admonition"><p>{WARNING}</p></aside>', [WARNING]),
        ('<form><p class="price">£4.00</p><input type="number"></form>', ["£4.00"]),
        ("<table><tr><th>Ripe<th>Sweet<tr><td>✓<td>{n}</table>", ["Ripe", "Sweet", "✓", "1"]),
        (
            "<details><summary>Safety</summary><p>Use ladder {n}.</details>",
            ["Safety", "Use ladder 1."],
        ),
        (
            "<button role=tab>Care</button><div hidden role=tabpanel>Row {n}</div>",
            ["Care", "Row 1"],
        ),
        (
            "<button>Delivery {n}</button><div style='display:none'>Van {n}</div>",
            ["Delivery 1", "Van 1"],
        ),
        ('<div class="menu-item"><h3>Tart {n}</h3><span>£{n}</span></div>', ["Tart 1", "£1"]),
        (
            '<div class="cookies"><h3>Biscuit {n}</h3><p>Bake for {n} hours.</div>',
            ["Biscuit 1", "Bake for 1 hours."],
        ),
        (
            "<blockquote><p>Quote {n}<footer>Speaker {n}</footer></blockquote>",
            ["Quote 1", "Speaker 1"],
        ),
    ],
)
def test_what_stands_in_the_content_is_kept(wrapper, markup, lines):
    assert added(site_of(markup, wrapper=wrapper)) == lines


@pytest.mark.parametrize("wrapper", ["main", "div"])
@pytest.mark.parametrize(
    "markup",
    [
        '<div><span>Share this:</span><ul><li><a href="//x.test/?u={n}">Post it</a></ul></div>',
        '<h3>Pass it on</h3><p><a href="//x.test/?u={n}">Mail</a> <a href="//y.test">Print</a>',
        '<div class="share"><button>Copy link</button><button>Print</button></div>',
        "<div><h3>Letter</h3><p>We write to you on every Monday.<form><input></form></div>",
        '<h2>Read next</h2><div><h3><a href="/{other}">Pear {other}</a></h3><p>'
        + TEASER
        + "</div>",
        '<div><a href="/{other}"><img alt="Pear {other}"><p>' + TEASER + " {n}</p></a></div>",
        '<div class="related"><div><div><a href="/{other}">Pear {other}</a></div><p>'
        + TEASER
        + " {n}</div></div>",
        f'<h3>{{n}} replies</h3><ol class="commentlist"><li>{REPLY * 9}</ol>'.replace("{}", "{n}"),
        f'<section><article class="comment">{REPLY}</article></section>'.replace("{}", "{n}"),
        '<div role="dialog"><p>We keep {n} cookies on your device to count visits.</div>',
        '<ol class="breadcrumb"><li><a href="/">Home</a><li>Pear {n}</ol>',
    ],
)
def test_what_is_not_the_pages_own_is_left_out(wrapper, markup):
    assert added(site_of(markup, wrapper=wrapper)) == []


def test_a_trail_without_a_class_is_left_out_and_gives_breadcrumbs():
    trail = '<main><p><a href="/">Home</a> › <a href="/fruit">Fruit</a> › Pear</p>'
    site = site_of()
    found = read(site | {"1": site["1"].replace("<main>", trail)}).by_url[SITE + "1"]
    assert "Fruit" not in found.text
    assert [crumb.label for crumb in found.breadcrumbs] == ["Home", "Fruit"]


def test_a_sidebar_goes_though_no_markup_names_it():
    sidebar = f"<div><h3>About us</h3><p>{WARNING}</p></div>"
    assert added(site_of(after=sidebar, wrapper="div")) == []


def test_shared_text_makes_no_topic_and_no_summary():
    found = read(site_of(f"<p>{WARNING}</p>")).by_url[SITE + "1"]
    assert [block.text for block in found.blocks if block.shared] == [WARNING]
    assert found.terms.split("\n")[-1] == ""
    assert not any("ladder" in lead.text for lead in found.leads)


def test_variants_keep_the_description_and_price_that_they_share():
    def product(number):
        return (
            f"{NAV}<div class=item><div class=top><h1>Crate {number}</h1><b>£{number % 2 + 4}</b>"
            f"</div><div class=text><p>{WARNING} Size {number % 3} is oak.</div></div>{FOOT}"
        )

    found = read({f"{n}": product(n) for n in range(12)}).by_url[SITE + "1"]
    assert found.text.splitlines() == ["Crate 1", "£5", f"{WARNING} Size 1 is oak."]


@pytest.mark.parametrize(
    "frame",
    [
        "<main><h1>Thread {n}</h1>{posts}</main>",
        '<main><div class="thread"><h1>Thread {n}</h1><p>' + TEASER + " {n}.{posts}</div></main>",
    ],
)
def test_a_forums_posts_are_its_content(frame):
    post = '<div class="comment"><div><a href="/0">Member {0}</a></div><p>' + REPLY.format("{0}")

    def thread(n):
        return frame.format(n=n, posts="".join(post.format(f"{n}{k}") + "</div>" for k in "ab"))

    found = read({f"{n}": NAV + thread(n) for n in range(6)}).by_url[SITE + "1"]
    assert REPLY.format("1a") in found.text
    assert REPLY.format("1b") in found.text
    assert found.kind == "content"


def test_a_late_part_after_the_footer_is_kept():
    late = "<footer>The end</footer><div hidden id=S><p>The crop of row {n} came in late.</div>"
    late += '<script>place("B", "S")</script>'
    assert added(site_of(after=late)) == ["The crop of row 1 came in late."]


def test_a_consent_notice_goes_from_a_lone_page_though_it_is_longer():
    notice = f'<div id="cookie-banner"><p>{REPLY * 3}</p><button>Accept</button></div>'
    [found] = read({"a": page("Ladders", WARNING, after=notice)}).pages
    assert found.text.splitlines() == ["Ladders", WARNING]


def selected(site, **selectors):
    return read_documents(
        [body(markup, path) for path, markup in site.items()], Settings(**selectors)
    )


def test_the_user_chooses_and_drops_parts_of_pages():
    site = site_of('<div class="comments"><p>Reply <i>by mail </i>{n}</div>')
    site["plain"] = page("Plain", WARNING)
    found = selected(site, content=(".comments, .bottom", "table"), drop=("i", "#none"))
    assert found.by_url[SITE + "1"].text.splitlines() == ["Reply 1", "Printed in the valley"]
    assert found.by_url[SITE + "1"].links == (SITE,)
    assert found.by_url[SITE + "plain"].text.splitlines() == ["Plain", WARNING]
    assert found.rules.unmatched == ("table", "#none")


def test_dropping_alone_leaves_the_rest_to_the_template():
    found = selected(site_of(f'<p class="note">{WARNING}</p>'), drop=("main > p.note",))
    assert found.by_url[SITE + "1"].text == read(site_of()).by_url[SITE + "1"].text


@pytest.mark.parametrize(
    "teaser",
    [
        f'<div><h3>Heathrow</h3><p>{TEASER}</p><a href="">Learn more</a></div>',
        f'<article><h3>Heathrow</h3><p>{TEASER}</p><a href="/case"></a></article>',
        f'<div><h3>A case</h3><p>{TEASER[:-1]}…</p><a href="/case">Learn more</a></div>',
        f'<div><h3>A case</h3><p>{TEASER[:-1]} [...] <a href="/case">More</a></p></div>',
    ],
)
def test_another_pages_excerpt_is_left_out_though_one_page_shows_it(teaser):
    site = site_of() | {"case": page("Heathrow", TEASER, before=NAV)}
    site["1"] = site["1"].replace("</main>", f"{teaser}</main>")
    site["2"] = site["2"].replace("</main>", f"<div><h3>Heathrow</h3><p>{WARNING}</div></main>")
    site["case"] = site["case"].replace(" | Field Notes", "")
    assert added(site) == []
    found = read(site)
    assert WARNING in found.by_url[SITE + "2"].text
    assert unpack(pack(found.rules, order="deterministic"), SiteRules) == found.rules


@pytest.mark.parametrize("heading", ["{}", '<a href="/1">{}</a>'])
@pytest.mark.parametrize("siblings", [{}, site_of()])
def test_the_cards_that_only_this_page_has_are_its_text(heading, siblings):
    card = "<div><h3>{}</h3><div>${}</div><ul><li>Crates<li>Ladders<li>Advice</ul></div>"
    cards = card.format(heading.format("Pro"), 10) + card.format(heading.format("Max"), 50)
    menu = "<header><nav>" + '<a href="/2">Shop</a> ' * 3 + "</nav></header>"
    plans = f"<html lang=en>{menu}<div>{own(1)}<div>{cards}</div></div>"
    lines = read(siblings | {"plans": plans}).by_url[SITE + "plans"].text.splitlines()
    assert {"Pro", "$10", "Max", "$50", "Advice"} <= set(lines)


def test_sections_after_a_main_element_that_only_opens_the_page_are_kept():
    contact = f"{NAV}<main><h1>Contact</h1><p>{TEASER}</main><section><h2>Sales</h2><p>{WARNING}"
    assert WARNING in read(site_of() | {"contact": contact}).by_url[SITE + "contact"].text


@pytest.mark.parametrize(
    "card",
    [
        '<h3><a href="/{0}">Plan {0}</a></h3><p>${0}0 a month<p>For a few trees.',
        "<h3>Plan {0}</h3><footer>${0}0</footer>",
        '<h3>Plan {0}</h3><div class="card-footer">${0}0 <a href="/0">Choose this plan</a></div>',
    ],
)
def test_a_plans_price_is_kept_wherever_its_card_has_it(card):
    cards = "".join(f"<div>{card.format(number)}</div>" for number in (2, 3))
    site = site_of(size=4) | {"plans": f"<html lang=en>{NAV}<main>{own(9)}{cards}</main>"}
    assert all(price in read(site).by_url[SITE + "plans"].text for price in ("$20", "$30"))
