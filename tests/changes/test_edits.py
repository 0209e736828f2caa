"""What counts as an edit, and how it is told."""

import random
from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace
from sites import SITE, article, body, coin, parse

from hiersum.changes.alignment import gaps
from hiersum.changes.diffs import MAX_DIFF, MAX_TEXT
from hiersum.changes.edits import SiteContext, edits_in
from hiersum.changes.pages import compare_bodies, signature_of
from hiersum.matching import former_urls
from hiersum.read.content.rules import learn_rules
from hiersum.read.formats.parse import NO_SELECTORS

PAGES = range(10)
PICK = "Pears are picked while they are still hard."
STORE = "A cool cellar keeps the crop until January."
CHECK = "Every crate needs a weekly look for rot."
PRESS = "Bruised fruit goes straight to the press."
TIPS = [PICK, STORE, CHECK, PRESS]


@cache
def parsed(number, extra="", outside="", title=None, language=None):
    markup = article("pear", number, title=title or f"Pear {number}", after="</main>" + outside)
    markup = markup.replace("<h1>", '<nav><a href="/">Home</a></nav><main><h1>')
    page = parse(body(markup.replace("</main>", extra + "</main>"), f"{number}.html"))
    return replace(page, language=language) if language else page


def edits(before, after, size=10, **known):
    """The diffs by page number, and the shared diff, when some pages turn into others."""
    old, new = ([version(number) for number in range(size)] for version in (before, after))
    old_rules, rules = learn_rules(old, NO_SELECTORS), learn_rules(new, NO_SELECTORS)
    pairs = zip(old, new, strict=True)
    compared = [c for was, now in pairs for c in compare_bodies([was], [now], old_rules, rules)]
    holders = Counter(place for page in new for place in {b.place for b in rules.main_blocks(page)})
    found, shared = edits_in(lambda: compared, SiteContext(len(new), holders, **known))
    pages = {int(url.removeprefix(SITE)[0]): edit for url, edit in found.items()}
    return pages, [(entry.was, entry.now, entry.pages) for entry in shared.diff]


def edit(was, now, language=None, **known):
    """What is told when one page's last lines change."""
    before, after = (
        lambda n, extra=extra: parsed(n, "" if n else extra, language=language)
        for extra in (was, now)
    )
    pages, shared = edits(before, after, size=3, **known)
    assert not shared
    assert pages.keys() <= {0}
    return pages.get(0)


def entries(found):
    return [(entry.was, entry.now) for entry in found.diff] if found else []


def everywhere(was, now, part="extra", language=None, **known):
    """Each page gets the markup that `was` and then `now` make of its number."""
    before, after = (
        lambda n, make=make: parsed(n, **{part: make(n)}, language=language) for make in (was, now)
    )
    pages, shared = edits(before, after, **known)
    return {number: entries(found) for number, found in pages.items()}, shared


def tagged(tag, *texts):
    return "".join(f"<{tag}>{text}</{tag.split()[0]}>" for text in texts)


def p(*texts):
    return tagged("p", *texts)


def listed(tag, *texts):
    return tagged(tag, tagged("li", *texts))


def table(*rows):
    return tagged("table", tagged("tr", *(tagged("td", *row) for row in rows)))


def link(url, words):
    return f'<a href="{url}">{words}</a>'


@pytest.mark.parametrize(
    ("was", "now", "diff"),
    [
        (p(f"{PICK} {STORE}"), p(f"{PICK} {CHECK} {STORE}"), [(None, CHECK)]),
        (p(PICK, STORE, CHECK), p(PICK, CHECK), [(STORE, None)]),
        (
            p(PICK, "A crate holds 12 kilograms.", STORE),
            p("A crate holds 15 kilograms.", STORE, PRESS),
            [
                (PICK, None),
                ("A crate holds 12 kilograms.", "A crate holds 15 kilograms."),
                (None, PRESS),
            ],
        ),
        (
            table(("Wax", "£4.20"), ("Comb", "£4.20")),
            table(("Wax", "£4.20"), ("Comb", "£5.20")),
            [("Comb | £4.20", "Comb | £5.20")],
        ),
        (
            table(("Wax", p("4")), ("Comb", p("7")), ("Jar", p("2"))),
            table(("Jar", p("2")), ("Comb", p("9")), ("Wax", p("4"))),
            [("Comb | 7", "Comb | 9")],
        ),
        (
            table(("Storage", " ".join(TIPS * 3) + " It takes 3 weeks.")),
            table(("Storage", " ".join(TIPS * 3) + " It takes 5 weeks.")),
            [("Storage | It takes 3 weeks.", "Storage | It takes 5 weeks.")],
        ),
        (
            "<h2>Small</h2><p>£4</p><h2>Large</h2><p>£6</p>",
            "<h2>Small</h2><p>£6</p><h2>Large</h2><p>£4</p>",
            [("Small | £4", "Small | £6"), ("Large | £6", "Large | £4")],
        ),
        (
            "<h2>Small</h2><p>Lagerware</p><h2>Large</h2><p>Vergriffen</p>",
            "<h2>Small</h2><p>Vergriffen</p><h2>Large</h2><p>Lagerware</p>",
            [
                ("Small | Lagerware", "Small | Vergriffen"),
                ("Large | Vergriffen", "Large | Lagerware"),
            ],
        ),
        (
            listed("ol", PICK, STORE, CHECK),
            listed("ol", STORE, CHECK, PICK),
            [(PICK, None), (None, PICK)],
        ),
        (
            listed("ul", PICK, "Crates cost little at the gate.", CHECK),
            listed("ul", "Crates cost nothing at the gate.", CHECK, PICK),
            [("Crates cost little at the gate.", "Crates cost nothing at the gate.")],
        ),
        (
            "<pre>make\nmake test -j 2</pre>",
            "<pre>make\nmake test -j 4</pre>",
            [("make test -j 2", "make test -j 4")],
        ),
        (f'<aside class="admonition warning">{p(CHECK)}</aside>', "", [(CHECK, None)]),
        (f'<div role="alert">{CHECK}</div>', "", [(CHECK, None)]),
        (
            p(f"Sign the {link('/v1.pdf', 'rules')} first. {PICK}"),
            p(f"Sign the {link('/v2.pdf', 'rules')} first. {PICK}"),
            [(f"Sign the rules <{SITE}v1.pdf> first.", f"Sign the rules <{SITE}v2.pdf> first.")],
        ),
        (
            p(link("/1.html", "How to order")),
            p(link("/2.html", "How to order")),
            [(f"How to order <{SITE}1.html>", f"How to order <{SITE}2.html>")],
        ),
        (
            p(f"Fetch the {link('/get?id=3', 'form')} from us."),
            p(f"Fetch the {link('/get?id=4', 'form')} from us."),
            [
                (
                    f"Fetch the form <{SITE}get?id=3> from us.",
                    f"Fetch the form <{SITE}get?id=4> from us.",
                )
            ],
        ),
        (
            p(link("/1.html", "Book now")),
            p(link("/1.html", "Join the list")),
            [("Book now", "Join the list")],
        ),
        (
            listed("ul", link("/a.pdf", "May")),
            listed("ul", link("/a.pdf", "May"), link("/b.pdf", "June")),
            [(None, "June")],
        ),
        (
            p(link("/1.html", "Rules 2024")),
            p(link("/1.html", "Rules 2025")),
            [("Rules 2024", "Rules 2025")],
        ),
        ("", p(link("https://example.com/", "Our grower")), [(None, "Our grower")]),
    ],
)
def test_an_edit_says_what_the_text_was_and_is(was, now, diff):
    assert entries(edit(was, now)) == diff


@pytest.mark.parametrize(
    ("language", "was", "now"),
    [
        ("en", "In stock", "Sold out"),
        ("en", "12 in stock", "3 in stock"),
        ("en", "500 downloads a month", "1,000 downloads a month"),
        ("en", "Closed today", "Open today"),
        ("en", "Sold 2 days ago", "Listed 1 day ago"),
        ("en", "Delivery in 3 days", "Delivery in 5 days"),
        ("en", "Deadline: 3 May 2024", "Deadline: 10 May 2024"),
        ("en", "Open 9:00 to 17:00", "Open 9:00 to 18:00"),
        ("en", "The club was founded 20 years ago.", "The club was founded 30 years ago."),
        (
            "en",
            "The council had 120 comments on the plan.",
            "The council had 410 comments on the plan.",
        ),
        ("en", "£4.50 · 12 reviews", "£4.75 · 13 reviews"),
        ("en", "Updated 3 May 2024: £1999", "Updated 4 May 2024: £2024"),
        ("de", "Preis: 4,50 €", "Preis: 5,20 €"),
        (
            "de",
            "Der Kurs beginnt am 3. Mai 2024 im Garten.",
            "Der Kurs beginnt am 9. Juni 2024 im Garten.",
        ),
        ("ja", "価格は500円です。", "価格は650円です。"),
        ("fi", "Varastossa", "Loppuunmyyty"),
    ],
)
def test_a_real_change_to_a_short_line_is_an_edit(language, was, now):
    assert entries(edit(p(was), p(now), language)) == [(was, now)]


@pytest.mark.parametrize(
    ("language", "was", "now"),
    [
        ("en", "Posted 23 hours ago", "Posted 1 day ago"),
        ("en", "Posted just now by Ann", "Posted about an hour ago by Ann"),
        ("en", "Posted today", "Posted yesterday"),
        ("en", "Posted yesterday at 9:30", "Posted 2 days ago"),
        ("en", "Posted 6 days ago", "Posted on 3 May 2024"),
        ("en", "5m ago · 1,204 views · No comments", "3h ago · 1.3k views · 1 comment"),
        (
            "en",
            "This question was asked 3 days ago by Ann.",
            "This question was asked a week ago by Ann.",
        ),
        (
            "en",
            "Last updated: Friday, May 3rd, 2024 at 9:30 am",
            "Last updated: Monday, June 17th, 2025 at 4:05 pm",
        ),
        ("en", "© 2019–2024 The Club", "© 2019–2025 The Club"),
        ("en", "£4.50 · 12 reviews", "£4.50 · 13 reviews"),
        ("en", "Views: 99", "Views: 104"),
        ("en", "Pears , hard", "Pears, hard"),
        ("de", "Veröffentlicht vor einer Stunde", "Veröffentlicht vor 2 Tagen"),
        ("de", "Veröffentlicht gestern", "Veröffentlicht vor einer Woche"),
        ("de", "Zuletzt geändert am 3. Mai 2024", "Zuletzt geändert am 17. Juni 2024"),
        ("es", "Publicado hace 6 días", "Publicado hace una semana"),
        ("fr", "Publié il y a 23 heures", "Publié il y a un jour"),
        ("it", "3 ore fa", "un giorno fa"),
        ("pt", "há 2 dias", "há 1 semana"),
        ("nl", "5 uur geleden", "2 dagen geleden"),
        ("pl", "5 godzin temu", "2 dni temu"),
        ("ru", "5 часов назад", "2 дня назад"),
        ("fi", "Julkaistu 5 tuntia sitten", "Julkaistu eilen"),
        ("tr", "5 saat önce", "2 gün önce"),
        ("ja", "投稿：3時間前", "投稿：2日前"),
        ("zh", "发布于3小时前", "发布于昨天"),
        ("ko", "3시간 전", "2일 전"),
    ],
)
def test_an_age_or_a_counter_is_no_edit_even_on_one_page(language, was, now):
    assert edit(p(was), p(now), language) is None


def card(number, shape):
    title, url = f"Pear {number}", f"/{number}.html"
    teaser = f"The {coin(random.Random(number))} pear ripens in week {30 + number} of the year."
    return shape.format(link=link(url, title), url=url, title=title, teaser=teaser, n=number)


CARDS = [
    "<div><h3>{link}</h3><p>{teaser}</p></div>",
    "<h2>{link}</h2><p>{teaser}</p>",
    '<div><p class="date">{n} May 2024</p><h3>{link}</h3><p>{teaser}</p><p>£{n}.50</p></div>',
    '<div><a href="{url}"><h3>{title}</h3><p>{teaser}</p></a></div>',
    '<div><p class="name">{link}</p><p>{teaser}</p></div>',
    '<div><h3>{title}</h3><p>{teaser}</p><a href="{url}">Read more</a></div>',
    '<div><img alt="A picture of {title}"><p>{link}</p><span>£{n}.50</span></div>',
    "<ul><li>{link}: {teaser}</li></ul>",
    "<p>Read next: {link}</p>",
    '<p><a href="{url}">A random page</a></p>',
]


@pytest.mark.parametrize("shape", CARDS)
@pytest.mark.parametrize("count", [1, 3])
def test_cards_that_are_drawn_anew_on_every_page_are_no_edit(shape, count):
    def cards(step):
        return lambda n: "".join(card((n + step + k) % 10, shape) for k in range(count))

    assert everywhere(cards(1), cards(5)) == ({}, [])


@pytest.mark.parametrize("shape", CARDS[:8])
def test_a_page_that_shows_the_latest_is_edited_only_by_its_own_text(shape):
    was, now = ("".join(card(n, shape) for n in shown) for shown in ((1, 2, 3), (4, 1, 2)))
    found = edit(p(PICK) + was, p(PICK, STORE) + now, come_or_gone={SITE + "4.html"})
    assert entries(found) == [(None, STORE)]


def test_a_card_tells_a_new_price_unless_its_page_does():
    def shop(on_card, on_page):
        cards = "".join(
            f"<div><h3>{link(f'/{n}.html', n)}</h3><p>£{on_card * n}</p></div>" for n in (0, 1)
        )
        return lambda n: parsed(n, {1: p(f"£{on_page}"), 9: cards}.get(n, ""))

    assert list(edits(shop(4, 4), shop(5, 5))[0]) == [1]
    assert list(edits(shop(4, 4), shop(5, 4))[0]) == [9]


@pytest.mark.parametrize(
    ("was", "now"),
    [
        (p(PICK), p(f"<b>{PICK}</b>\n<script>count()</script>")),
        (p(f"{PICK} {STORE}"), p(PICK, STORE)),
        (listed("ul", *TIPS), listed("ul", *TIPS[::-1])),
        (listed("ul", "Ann", "Bob", "Cy"), listed("ul", "Cy", "Bob", "Ann")),
        (tagged("div", "Ann", "Bob", "Cy"), tagged("div", "Cy", "Bob", "Ann")),
        (
            "<h2>Sponsors</h2>" + tagged("div", "Ann", "Bob", "Cy"),
            "<h2>Sponsors</h2>" + tagged("div", "Cy", "Bob", "Ann"),
        ),
        (listed("ul", "Wax £4", "Jar £5", "Comb £6"), listed("ul", "Comb £6", "Jar £5", "Wax £4")),
        (
            tagged("div", "Wax £4", "Jar £5", "Comb £6"),
            tagged("div", "Comb £6", "Jar £5", "Wax £4"),
        ),
        (table(("Wax", "£4"), ("Jar", "£5")), table(("Jar", "£5"), ("Wax", "£4"))),
        (
            "<h2>Wax</h2><p>£4</p><h2>Jar</h2><p>£5</p>",
            "<h2>Jar</h2><p>£5</p><h2>Wax</h2><p>£4</p>",
        ),
        (p("Tags: pear, plum, quince"), p("Tags: quince, pear, plum")),
        (
            listed("ol", link("/1.html", "One"), link("/2.html", "Two")),
            listed("ol", link("/2.html", "Two"), link("/1.html", "One")),
        ),
        (p(link("/1.html", "Pears (3)")), p(link("/1.html", "Pears (4)"))),
        (p(link("/1.html", "Next: Pear 1")), p(link("/2.html", "Next: Pear 2"))),
        *(
            (p(f"Sign the {link(was, 'rules')} first."), p(f"Sign the {link(now, 'rules')} first."))
            for was, now in [
                ("/rules.pdf?v=1714000000", "/rules.pdf?v=1715000000"),
                ("/rules.pdf?Expires=1&Signature=a", "/rules.pdf?Expires=2&Signature=b"),
                ("http://example.com/rules", "https://www.example.com/rules/"),
                ("/old.html", "/new.html"),
            ]
        ),
    ],
)
def test_a_new_order_markup_or_spelling_is_no_edit(was, now):
    assert edit(was, now, addresses={SITE + "old.html": SITE + "new.html"}) is None


@pytest.mark.parametrize(
    ("was", "now"),
    [
        (lambda n: f"{100 + 7 * n} katselukertaa", lambda n: f"{140 + 9 * n} katselukertaa"),
        (
            lambda n: f"This page has been opened {n + 5} times.",
            lambda n: f"This page has been opened {3 * n + 9} times.",
        ),
        (lambda n: f"♥ {n}", lambda n: f"♥ {n + n % 3}"),
        (
            lambda n: f"{n + 2} people are looking at this",
            lambda n: f"{(7 * n + 3) % 11} people are looking at this",
        ),
        (lambda n: f"Rendered in 0.0{n}1 s", lambda n: f"Rendered in 0.1{n}3 s"),
        (lambda n: f"Ends in {n + 2} hours", lambda n: f"Ends in {n + 20} minutes"),
        (lambda n: f"{n}00 views", lambda n: f"{n}50 views"),
        (lambda n: f"{n + 9} hours left", lambda n: f"{n + 2} hours left"),
        (lambda n: f"blorg {n + 1} zib", lambda n: f"blorg {n + 2} zibben"),
        (lambda n: "Päivitetty 3.5.2024", lambda n: "Päivitetty 17.6.2024"),
        (lambda n: "Friday, 3 May 2024", lambda n: "Saturday, 4 May 2024"),
        (lambda n: f"Request 3fa9c1e{n}", lambda n: f"Request b77d0a2{n}"),
        (lambda n: TIPS[n % 4], lambda n: TIPS[(n + 1) % 4]),
    ],
)
def test_what_a_site_varies_everywhere_hides_no_edit_in_the_same_markup(was, now):
    before = lambda n: p(was(n), "A crate holds 12 kilograms." * (n == 3))  # noqa: E731
    after = lambda n: p(now(n), "A crate holds 15 kilograms." * (n == 3))  # noqa: E731
    real = [("A crate holds 12 kilograms.", "A crate holds 15 kilograms.")]
    assert everywhere(before, after) == ({3: real}, [])


@pytest.mark.parametrize(
    "line",
    [
        "£{}",
        "{},50 €",
        "{}.99",
        "CHF {}.–",
        "{} zł",
        "{}00円",
        "Price: {}",
        "{} in stock",
        "It costs {} pounds at the gate.",
    ],
)
def test_prices_and_stock_are_never_noise(line):
    pages, shared = everywhere(
        lambda n: p(line.format(n + 1)), lambda n: p(line.format(2 * n + 20))
    )
    assert (pages, shared) == (
        {n: [(line.format(n + 1), line.format(2 * n + 20))] for n in PAGES},
        [],
    )


def test_a_figure_that_changes_on_a_few_pages_is_an_edit_of_each():
    pages, _ = everywhere(
        lambda n: p(f"Weight: {n} kg"), lambda n: p(f"Weight: {n + 20 * (n < 3)} kg")
    )
    assert list(pages) == [0, 1, 2]


def test_a_status_that_some_products_take_on_is_an_edit_of_each():
    line = '<p class="stock">{}</p>'.format
    pages, shared = everywhere(
        lambda n: line("In stock"), lambda n: line("Sold out" if n < 5 else "In stock")
    )
    assert (pages, shared) == ({n: [("In stock", "Sold out")] for n in range(5)}, [])


def test_a_price_beside_the_main_text_is_the_pages_own():
    box = "<aside><p>£{}</p></aside>".format
    assert everywhere(lambda n: box(4), lambda n: box(4 + (n == 2)), "outside") == (
        {2: [("£4", "£5")]},
        [],
    )


@pytest.mark.parametrize(
    ("part", "holders", "frame", "was", "now"),
    [
        (
            "extra",
            5,
            "p",
            "Pullets from our farm cost £18 each.",
            "Pullets from our farm cost £24 each.",
        ),
        ("extra", 10, "p", "Never give honey to a child under one year.", None),
        ("extra", 10, "p", None, "The shop is closed until further notice."),
        (
            "extra",
            10,
            "p",
            "Orders for the fair close on 3 May 2024.",
            "Orders for the fair close on 9 May 2024.",
        ),
        ("extra", 10, "h2", "Ingredients", "What you need"),
        ("outside", 10, "footer", "Call 01632 960123", "Call 01632 960456"),
        ("outside", 10, "footer", "Open 9:00 to 17:00", "Open 9:00 to 18:00"),
    ],
)
def test_a_change_that_many_pages_share_is_told_once(part, holders, frame, was, now):
    before, after = (
        lambda n, t=t: tagged(frame, t) if t and n < holders else "" for t in (was, now)
    )
    assert everywhere(before, after, part) == ({}, [(was, now, holders)])


def test_a_counter_for_the_whole_site_is_noise_and_a_new_one_is_told_once():
    visitor = "<footer>You are visitor number {}</footer>".format
    assert everywhere(lambda n: visitor("9,987"), lambda n: visitor("10,004"), "outside") == (
        {},
        [],
    )
    pages, [(was, _, count)] = everywhere(lambda n: "", lambda n: p(f"{n + 2} katselukertaa"))
    assert (pages, was, count) == ({}, None, 10)


def test_a_shared_link_is_told_once_unless_its_query_is_new_on_each_page():
    def rules(url):
        return lambda n: p(f"Every tenant must sign the {link(url.format(n), 'rules')} first.")

    pages, [(was, now, count)] = everywhere(rules("/v1.pdf"), rules("/v2.pdf"))
    assert (pages, "v1.pdf" in was, "v2.pdf" in now, count) == ({}, True, True, 10)
    assert everywhere(rules("/rules?s=a{}"), rules("/rules?s=b{}")) == ({}, [])


def test_advertisements_with_prices_are_no_edit():
    def advert(step):
        return lambda n: f"<aside><p>£{n + step}: {TIPS[(n + step) % 4]}</p></aside>"

    assert everywhere(advert(1), advert(2), "outside") == ({}, [])


def test_an_index_that_gains_a_letter_with_a_new_page_is_not_edited():
    def index(*letters):
        return "".join(f"<h2>{c}</h2>{listed('ul', link(f'/{c}.html', c * 3))}" for c in letters)

    assert edit(index("A", "C"), index("A", "B", "C"), come_or_gone={SITE + "B.html"}) is None


def test_a_new_title_is_an_edit_and_a_new_name_for_the_site_is_shared():
    pages, _ = edits(
        parsed, lambda n: parsed(n) if n else replace(parsed(0), title="Quinces | Field Notes")
    )
    assert (pages[0].former_title, entries(pages[0])) == ("Pear 0", [("Pear 0", "Quinces")])
    renamed = edits(parsed, lambda n: replace(parsed(n), title=f"Pear {n} | Orchard Diary"))
    assert renamed == ({}, [("Field Notes", "Orchard Diary", 10)])


def test_a_listing_is_edited_only_by_its_introduction():
    was, now = (
        p(intro) + card(n, CARDS[0]) + p(f"Page 1 of {n}") for intro, n in ((PICK, 1), (STORE, 2))
    )
    assert entries(edit(was, now, listings={SITE + "0.html"})) == [(PICK, STORE)]


def test_a_long_diff_is_cut_but_keeps_its_prices():
    rows = [(f"Lot {n}", f"{n} crates") for n in range(3000)]
    found = edit(
        table(*rows, ("Fee", "£1")), table(*((a, f"1{b}") for a, b in rows), ("Fee", "£2"))
    )
    assert (len(found.diff), found.omitted) == (MAX_DIFF, 3001 - MAX_DIFF)
    assert entries(found)[0] == ("Lot 0 | 0 crates", "Lot 0 | 10 crates")
    assert entries(found)[-1] == ("Fee | £1", "Fee | £2")


def test_an_endless_sentence_is_cut_around_what_changed():
    [(was, now)] = entries(
        edit(*(p(f"{'pear ' * 900}{word}{' plum' * 900}") for word in ("old", "new")))
    )
    assert (" old " in was, " new " in now, len(now)) == (True, True, MAX_TEXT + 2)


def test_only_a_page_with_little_left_of_its_text_is_rewritten():
    def plum(n):
        return parse(body(article("plum", n), "0.html")) if not n else parsed(n)

    assert edits(parsed, plum)[0][0].is_rewrite
    assert not edit(p(PICK), p(STORE)).is_rewrite


def test_a_page_is_known_again_by_its_text_its_title_or_a_redirect():
    rules = learn_rules([parsed(n) for n in PAGES], NO_SELECTORS)
    gone = [signature_of(f"old-{n}", [parsed(n)], rules) for n in range(7)]
    come = {
        "retitled": parsed(0, title="Another name"),
        "grown": parsed(1, p(*TIPS)),
        "rewritten": parsed(7),
        "namesake": parsed(8, title="Pear 3"),
        "landing": parsed(9),
    }
    redirects = {"old-2": "rewritten", "old-4": "landing", "old-5": "landing"}
    found = former_urls(
        gone, [signature_of(url, [page], rules) for url, page in come.items()], redirects
    )
    assert found == {"retitled": "old-0", "grown": "old-1", "rewritten": "old-2"}


def test_chapters_are_compared_with_themselves_when_their_numbers_shift():
    def chapters(*pages):
        return [replace(page, url=f"{SITE}book.pdf#page={n}") for n, page in enumerate(pages, 1)]

    rules = learn_rules([parsed(n) for n in PAGES], NO_SELECTORS)
    old, new = chapters(parsed(1), parsed(2)), chapters(parsed(0), parsed(1), parsed(2, p(PICK)))
    found = [
        (c.former_url[-1], c.url[-1], len(c.deltas)) for c in compare_bodies(old, new, rules, rules)
    ]
    assert found == [("1", "2", 0), ("2", "3", 1)]


def test_what_lies_between_the_gaps_is_the_same_on_both_sides():
    chance = random.Random(0)
    for _ in range(300):
        kinds = chance.choice([2, 10, 500])
        old = [chance.randrange(kinds) for _ in range(chance.randrange(150))]
        new = [n if chance.random() < 0.9 else -1 for n in old if chance.random() < 0.9]
        found = gaps(old, new)
        left, come = ({n for gap in found for n in gap[side]} for side in (0, 1))
        assert [x for n, x in enumerate(old) if n not in left] == [
            x for n, x in enumerate(new) if n not in come
        ]
        assert gaps(old, old) == []


def test_an_entry_that_only_mirrors_its_page_is_no_edit():
    def site(title, remark):
        index = listed("ul", f"{link('/1.html', title)}, {remark}")
        return lambda n: parsed(n, index * (n == 0), title=title if n == 1 else None)

    assert list(edits(site("Early pears", "ripe"), site("Summer fruit", "ripe"))[0]) == [1]
    assert list(edits(site("Pears", "ripe"), site("Perry pears", "now all picked"))[0]) == [0, 1]
