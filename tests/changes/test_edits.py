"""What counts as an edit, and how it is told."""

import random
import re
from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace
from sites import SITE, article, body, coin, parse

from hiersum.changes.alignment import gaps
from hiersum.changes.diffs import MAX_DIFF, MAX_TEXT
from hiersum.changes.edits import SiteContext, edits_in
from hiersum.changes.pages import compare_bodies, signature_of
from hiersum.changes.prices import Price, prices_in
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


def judged(before, after, size=10, **known):
    """What is found when some pages turn into others."""
    old, new = ([version(number) for number in range(size)] for version in (before, after))
    old_rules, rules = learn_rules(old, NO_SELECTORS), learn_rules(new, NO_SELECTORS)
    pairs = zip(old, new, strict=True)
    compared = [c for was, now in pairs for c in compare_bodies([was], [now], old_rules, rules)]
    holders = Counter(place for page in new for place in {b.place for b in rules.main_blocks(page)})
    return edits_in(lambda: compared, SiteContext(len(new), holders, **known))


def edits(before, after, **known):
    """The edits by page number, and the shared diff."""
    found = judged(before, after, **known)
    pages = {int(url.removeprefix(SITE)[0]): edit for url, edit in found.pages.items()}
    return pages, [(entry.was, entry.now, entry.pages) for entry in found.shared.diff]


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
        ("<pre>ls /tmp</pre>", "<pre>ls / tmp</pre>", [("ls /tmp", "ls / tmp")]),
        (
            *(tagged("h2", link("/1.html", name)) + p(PICK) for name in ("Fair", "No fair")),
            [("Fair", "No fair")],
        ),
        (
            "<table><tr><th>Plan<th>Lite<th>Pro<tr><td>Export<td>Yes<td></table>",
            "<table><tr><th>Plan<th>Lite<th>Pro<tr><td>Export<td><td>Yes</table>",
            [("Export | Yes", "Export | Pro: Yes")],
        ),
        (
            *(f"<h2>Month</h2><h3>Pro</h3>$5<h2>Year</h2><h3>Pro</h3>${n}" for n in (50, 60)),
            [("Year | Pro | $50", "Year | Pro | $60")],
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
        (
            "en",
            "Check-in closes 3 minutes before departure",
            "Check-in closes 45 minutes before departure",
        ),
        ("en", "3 days before", "14 days before"),
        ("en", "Fever that began 3 days ago", "Fever that began 14 days ago"),
        ("en", "The symptoms began 3 days ago or less.", "The symptoms began 5 days ago or less."),
        ("de", "3 Tage vor der Operation absetzen", "14 Tage vor der Operation absetzen"),
        ("ja", "手術の3日前に服用を中止", "手術の14日前に服用を中止"),
        ("en", "3 downloads a month", "7 downloads a month"),
        ("en", "Approved by 3 votes", "Approved by 7 votes"),
        ("en", "Rating: 4.5", "Rating: 3.5"),
        ("en", "Monday: open, Friday: closed", "Monday: closed, Friday: open"),
        ("en", "Update by 3 May 2024", "Update by 9 May 2024"),
        ("en", "Next update: 3 May 2024", "Next update: 9 May 2024"),
        ("en", "To be reviewed on 3 May 2024", "To be reviewed on 9 May 2024"),
        ("en", "Built 1921", "Built 1932"),
        ("en", "Updated deadline: 3 May 2024", "Updated deadline: 9 May 2024"),
        ("en", "Last day to register: 3 May", "Last day to register: 9 May"),
        ("en", "Doses: 10, 20, 30, 40", "Doses: 20, 10, 30, 40"),
        ("en", "Take 1 5 times", "Take 15 times"),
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
            "Last updated: Friday, May 3rd, 2024 at 9:30 am",
            "Last updated: Monday, June 17th, 2025 at 4:05 pm",
        ),
        ("en", "© 2019–2024 The Club", "© 2019–2025 The Club"),
        ("en", "£4.50 · 12 reviews", "£4.50 · 13 reviews"),
        ("en", "This page was updated on 3 May 2024.", "This page was updated on 4 May 2024."),
        ("en", "This post has been viewed 123 times.", "This post has been viewed 127 times."),
        ("en", "By Ann Lee, 3 May 2024 | 12 comments", "By Ann Lee, 3 May 2024 | 13 comments"),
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
    known = {"come_or_gone": {SITE + "4.html"}, "amounts": lambda url: {3.5, 4.5}}
    assert entries(edit(p(PICK) + was, p(PICK, STORE) + now, **known)) == [(None, STORE)]


@pytest.mark.parametrize("listings", [set(), {SITE + "0.html"}])
@pytest.mark.parametrize(
    ("on_its_page", "prices"), [(set(), [(9, None), (None, 50)]), ({9, 50}, [])]
)
def test_a_card_is_an_offer_if_the_page_that_it_links_to_lacks_its_price(
    listings, on_its_page, prices
):
    def plans(**prices):
        cards = (
            f"<h3>{link(f'/{name}', name)}</h3><p>${n} a month</p>" for name, n in prices.items()
        )
        return tagged("div", *cards)

    known = {"listings": listings, "amounts": lambda url: on_its_page}
    found = edit(plans(Lite=3, Pro=9), plans(Lite=3, Max=50), **known)
    diff = [entry for entry in found.diff if entry.price] if found else []
    assert [(entry.price.was, entry.price.now) for entry in diff] == prices
    assert [entry.context for entry in diff] == ["Pro", "Max"][: len(prices)]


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


def over_runs(line, runs=5):
    """What each run finds, as `line` makes new markup of each page's number and the run's."""
    history = {}
    for run in range(runs):
        before, after = (lambda n, run=r: parsed(n, line(n, run)) for r in (run, run + 1))
        found = judged(before, after, size=4, history=history)
        history = found.history
        yield found


@pytest.mark.parametrize(
    "line",
    [
        lambda n, run: f"{100 + 7 * n + 3 * run} katselukertaa",
        lambda n, run: f"This page has been opened {n + 5 * run} times.",
        lambda n, run: f"Friday, {run + 1} {('May', 'June')[run % 2]} 2024",
        lambda n, run: f"Request 3fa9c{run}e{n}",
        lambda n, run: TIPS[(n + run) % 4],
    ],
)
def test_a_line_is_told_until_it_has_changed_at_nearly_every_run(line):
    def markup(n, run):
        return p(line(n, run)) + "<hr>" + p("Crates", f"A crate holds {12 + run // 5} kilograms.")

    *early, fourth, fifth = over_runs(markup)
    assert all(len(found.pages) == 4 or found.shared.diff for found in early)
    assert (fourth.pages, fourth.shared.diff) == ({}, ())
    assert [(noise.reason, noise.count) for noise in fourth.set_aside] == [("varies", 4)]
    assert [(entry.now, entry.pages) for entry in fifth.shared.diff] == [
        ("A crate holds 13 kilograms.", 4)
    ]
    assert not fifth.pages


@pytest.mark.parametrize(
    "line",
    [
        lambda n, run: f"£{4 + n + run}",
        lambda n, run: f"Opened {n + 9 * run} times, and the dose is {10 + run // 4} mg.",
        lambda n, run: f"{n + 9 - run} in stock" if run < 4 else "Sold out",
    ],
)
def test_a_line_that_always_varies_hides_no_price_and_no_change_of_another_sort(line):
    *_, last = over_runs(lambda n, run: p(line(n, run)), runs=4)
    assert len(last.pages) == 4


def test_any_change_to_a_number_or_a_word_in_a_sentence_is_told():
    chance = random.Random(24)
    phrases = [
        "# days before",
        "# hours ago",
        "# views",
        "# comments",
        "posted yesterday",
        "updated # May 2024",
        "# mg",
        "© 201#",
        "in stock",
        "£#",
        "in 0.# s",
        "by Ann",
        "pear, plum, quince",
        "3fa9c1e#",
    ]
    for _ in range(60):
        text = "Then we have " + " and ".join(chance.sample(phrases, 2)) + " here."
        words = text.replace("#", str(chance.randrange(1, 10))).split()
        changed, n = list(words), chance.randrange(len(words) - 1)
        figure = re.sub(r"\d", lambda digit: str(int(digit[0]) % 9 + 1), words[n])
        changed[n] = figure if figure != words[n] else chance.choice(["today", "not", "reads"])
        was, now, pages = " ".join(words), " ".join(changed), chance.randrange(1, 5)
        frame = chance.choice(["<p>{}</p>", "<ul><li>{}</ul>", "<h2>Notes</h2><div>{}</div>"])
        before, after = (
            lambda n, t=t, frame=frame, pages=pages: parsed(n, frame.format(t) * (n < pages))
            for t in (was, now)
        )
        found, shared = edits(before, after, size=4)
        told = [entries(edit) for edit in found.values()] or [
            [entry[:2]] * 1 for entry in shared
        ] * 4
        assert told == [[(was, now)]] * pages


def test_what_is_set_aside_is_counted_by_reason_and_can_be_shown():
    def site(age, items, menu):
        text = listed("ul", *items) + p(f"Posted {age} days ago")
        return lambda n: parsed(n, text, f"<nav>{link('/shop', menu)}</nav>")

    found = judged(site(2, TIPS[:3], "Shop"), site(3, TIPS[1:3] + TIPS[:1], "Store"), size=3)
    assert (found.pages, found.shared.diff) == ({}, ())
    assert {s.reason: (s.count, [(e.was, e.now) for e in s.entries]) for s in found.set_aside} == {
        "counter": (3, [("Posted 2 days ago", "Posted 3 days ago")]),
        "order": (3, [(PICK, PICK)]),
        "template": (6, [("Shop", None), (None, "Store")]),
    }


@pytest.mark.parametrize(
    "group",
    [
        lambda name, items: f"<h2>{name}</h2>" + listed("ul", *items),
        lambda name, items: f"<h2>{name}</h2>" + p(*items),
        lambda name, items: tagged("dl", tagged("dt", name) + tagged("dd", *items)),
        lambda name, items: f"<h1>{name}</h1>" + listed("ul", *items),
        lambda name, items: f"<h2>{name}</h2><h3>Raw</h3>" + listed("ul", *items),
        lambda name, items: tagged("div class=name", name) + tagged("div class=item", *items),
        lambda name, items: f"<h2>{name}</h2>" + listed("ol", *items),
        lambda name, items: p(f"<b>{name}</b>") + listed("ul", *items),
        lambda name, items: listed("ul", name + listed("ul", *items)),
        lambda name, items: f"<h2>{name}</h2>" + listed("ul", *(link(f"/{i}", i) for i in items)),
        lambda name, items: f"<h2>{name}</h2>" + "".join(f"<h3>{i}</h3>" for i in items),
    ],
)
def test_an_item_that_goes_to_another_heading_is_told_with_both(group):
    was = group("Safe", ["Carrots", "Grapes"]) + group("Harmful", ["Onions"])
    now = group("Safe", ["Carrots"]) + group("Harmful", ["Grapes", "Onions"])
    assert entries(edit(was, now)) == [("Safe | Grapes", "Harmful | Grapes")]


@pytest.mark.parametrize(
    "group",
    [
        "<table><caption>{0}</caption>{1}</table>",
        "<table><caption>{0}</caption><tr><th>Food<th>Form{1}</table>",
        "<table><tr><th>{0}<th>Form{1}</table>",
        "<table><tr><th colspan=2>{0}{1}</table>",
        "<p>These foods are {0} for all dogs.</p><ul>{2}</ul>",
        "<p><b>{0}</b></p>{3}",
    ],
)
def test_an_item_that_goes_to_another_group_is_told_and_a_shuffle_is_not(group):
    def foods(safe, harmful):
        forms = "<tr><td>{}<td>raw", "<li>{}", "<p>We have fed {} to dogs.</p>"
        return "".join(
            group.format(name, *("".join(map(form.format, items.split())) for form in forms))
            for name, items in (("Safe", safe), ("Harmful", harmful))
        )

    was = foods("figs plums grapes", "leeks onions")
    [(left, come)] = entries(edit(was, foods("figs plums", "grapes leeks onions")))
    assert "Safe" in left and "Harmful" in come and "grapes" in come
    assert edit(was, foods("grapes figs plums", "onions leeks")) is None


@pytest.mark.parametrize(
    "shape",
    [
        "<li><p class=name>Pear {0}</p><p>Row {0}</p></li>",
        "<dt>Pear {0}<dd>Row {0}<dd>Crate {0}",
        "<div><ul><li>Ripe<li>Row {0}</ul><p>Pear {0}</p></div>",
        "<div><p>Pear {0}</p><p>Row {0}</p><div class=by>Grower {0}</div></div>",
        "<div><p>We like our pear {0} very much.</p><p>It is sweet.</p><cite>Ann {0}</cite></div>",
        "<div><h3>Pear {0}</h3><p>£{0}</p><h4>Includes</h4><ul><li>A crate<li>Row {0}</ul></div>",
    ],
)
def test_cards_in_another_order_are_no_edit(shape):
    was, *others = (
        tagged("dl" if "<dt>" in shape else "ul", "".join(map(shape.format, order)))
        for order in ("1234", "3142", "4321", "2341")
    )
    assert [entries(edit(was, now)) for now in others] == [[], [], []]


def test_a_notice_beside_one_pages_text_is_its_edit():
    notice = "This crate has been recalled by its maker."
    found, _ = everywhere(lambda n: "", lambda n: tagged("div", notice) * (n == 2), "outside")
    assert found == {2: [(None, notice)]}


def test_a_heading_that_is_reworded_or_put_in_moves_no_sentence():
    steps = listed("ol", PICK, STORE)
    assert entries(edit("<h2>Care</h2>" + steps, "<h2>Keeping</h2>" + steps)) == [
        ("Care", "Keeping")
    ]
    found = edit("<h2>Care</h2>" + p(*TIPS), f"<h2>Care</h2>{p(PICK)}<h2>Later</h2>{p(*TIPS[1:])}")
    assert entries(found) == [(None, "Later")]


@pytest.mark.parametrize(
    "shape",
    [
        "<h3>{name}</h3><p>{price}</p><p>{motto}</p>",
        "<div><h4>{name}</h4><h1>{price}</h1><p>{motto}</p></div>",
        '<div><p class="price">{price}</p><h3>{name}</h3><p>{motto}</p></div>',
        '<div>{badge}<div class="n">{name}</div><p>{motto}</p><div class="p">{price}</div></div>',
        "<dl><dt>{name}<dd>{price}</dl>",
    ],
)
def test_a_price_comes_with_the_name_of_its_plan(shape):
    def cards(**prices):
        badges = {"Pro": '<div class="badge">Popular</div>'}
        return tagged(
            "div",
            "".join(
                shape.format(
                    name=name,
                    price=f"${price} per month",
                    motto=f"Made for {name.lower()} folk",
                    badge=badges.get(name, ""),
                )
                for name, price in prices.items()
            ),
        )

    found = edit(cards(Lite=3, Pro=10, Annual=84), cards(Lite=3, Pro=12, Max=50))
    assert {(e.context, e.price) for e in found.diff if e.kind == "price"} == {
        ("Pro", Price(10, 12, "$")),
        ("Annual", Price(84, None, "$")),
        ("Max", Price(None, 50, "$")),
    }
    assert (None, "Max | $50 per month") in entries(found)


@pytest.mark.parametrize("shape", [table, lambda *rows: listed("ul", *map(" ".join, rows))])
def test_one_product_in_anothers_place_is_no_new_price(shape):
    found = edit(shape(("Wax", "£4"), ("Jar", "£2")), shape(("Wax", "£5"), ("Comb", "£9")))
    assert {(e.price.was, e.price.now) for e in found.diff} == {(4, 5), (2, None), (None, 9)}


def test_a_plans_limit_is_no_counter():
    plan = "<div><h3>{}</h3><p>${}</p><ul><li>{} downloads</ul></div>".format
    found = edit(plan("Lite", 3, 3) + plan("Pro", 9, 6), plan("Lite", 4, 7) + plan("Pro", 9, 6))
    assert entries(found) == [("Lite | $3", "Lite | $4"), ("3 downloads", "7 downloads")]


def test_a_price_in_a_grid_comes_with_its_row_and_column():
    head = "<table><tr><th>Plan<th>Lite<th>Pro<tr><td>Monthly<td>$3<td>${}</table>".format
    [entry] = edit(head(10), head(12)).diff
    assert (entry.context, entry.price) == ("Pro, Monthly", Price(10, 12, "$"))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("$5,000 per year for 50 users", [(5000, "$")]),
        ("1.234,56 € or CHF 1'200.50", [(1234.56, "€"), (1200.5, "CHF")]),
        ("£4.50 12 reviews", [(4.5, "£")]),
        ("$0.002 a call", [(0.002, "$")]),
        ("₹1,25,000 or 3万円", [(125_000, "₹"), (30_000, "円")]),
        ("Wax | 4.99", [(4.99, None)]),
        ("Price: 12", [(12, None)]),
        ("Python 3.11 raised $5 million, and costs 5% less", []),
    ],
)
def test_a_price_is_read_as_an_amount_and_a_currency(text, found):
    assert prices_in(text) == found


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


@pytest.mark.parametrize("pages", [3, 6, 10])
def test_a_figure_that_changes_on_any_share_of_the_pages_is_an_edit_of_each(pages):
    found, _ = everywhere(
        lambda n: p(f"Dose: {n} mg"), lambda n: p(f"Dose: {n + 20 * (n < pages)} mg")
    )
    assert list(found) == list(range(pages))


def test_a_line_that_is_corrected_beside_one_pages_text_is_its_edit():
    box = "<aside><p>The gate is locked at {} each evening.</p></aside>".format
    found, _ = everywhere(lambda n: box(8), lambda n: box(8 + (n == 2)), "outside")
    assert list(found) == [2]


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
        ("outside", 10, "footer", "Returns within 14 days", "Returns within 30 days"),
        ("outside", 10, "footer", "Deadline: 3 May 2024", "Deadline: 9 May 2024"),
        ("outside", 10, "footer", "Call 01632 960123", "Call 01632 960456"),
        ("outside", 10, "footer", "Open 9:00 to 17:00", "Open 9:00 to 18:00"),
    ],
)
def test_a_change_that_many_pages_share_is_told_once(part, holders, frame, was, now):
    before, after = (
        lambda n, t=t: tagged(frame, t) if t and n < holders else "" for t in (was, now)
    )
    assert everywhere(before, after, part) == ({}, [(was, now, holders)])


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("You are visitor number 9,987", "You are visitor number 10,004"),
        ("Friday, 3 May 2024", "Saturday, 4 May 2024"),
        ("Page made in 0.031 s", "Page made in 0.12 s"),
        ("This page was last edited on 3 May 2024.", "This page was last edited on 9 May 2024."),
    ],
)
def test_the_templates_clock_and_counter_are_noise(was, now):
    assert everywhere(
        lambda n: tagged("footer", was), lambda n: tagged("footer", now), "outside"
    ) == ({}, [])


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
    assert entries(edit(was, now, listings={SITE + "0.html"}, come_or_gone={SITE + "2.html"})) == [
        (PICK, STORE)
    ]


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
