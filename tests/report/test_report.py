"""The report, in a real browser."""

import random
import re
import shutil
from dataclasses import replace
from itertools import combinations, count, pairwise

import pytest
from orchard import THEMES, Orchard
from playwright.sync_api import expect, sync_playwright
from sites import article, themed
from sites import page as markup
from support import EXAMPLE, missing
from trees import HOSTILE, SITE, TIME, garden, hostile, publication, topic

import hiersum
from hiersum.changes.records import (
    Changes,
    Difference,
    PageChange,
    PageChanges,
    PastRun,
    SharedChanges,
    SharedDifference,
)
from hiersum.export import render
from hiersum.jobs.export import publication_for
from hiersum.model.crawl import Skipped
from hiersum.model.reasons import Reason
from hiersum.model.tree import Overview, Page, Quote, Subject, Unplaced
from hiersum.pipeline.report import SiteParts, assembled
from hiersum.report.page import URLS_FOR_A_REASON
from hiersum.report.records import AuditExcerpt, PageTexts, ReportParts
from hiersum.report.scope import Scope
from hiersum.workspace.folder import open_workspace

DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 320, "height": 640}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def tab():
    chromium = shutil.which("chromium") or missing("The report's tests need chromium on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        yield browser.new_context(reduced_motion="reduce", timezone_id="UTC").new_page()


@pytest.fixture
def faults(tab):
    """Whatever a report logs, throws, asks or loads. A test must leave none."""
    found = []

    def note(event):
        if not getattr(event, "url", "").endswith("report.html"):
            found.append(event)

    events = "console", "pageerror", "dialog", "request"
    for event in events:
        tab.on(event, note)
    yield found
    for event in events:
        tab.remove_listener(event, note)
    assert found == []


@pytest.fixture
def show(tab, faults, tmp_path):
    def show(publication, address="", viewport=DESKTOP, served_at=None):
        (tmp_path / "report.html").write_text(render(publication, "html"), encoding="utf-8")
        tab.set_viewport_size(viewport)
        tab.goto(f"{served_at or tmp_path.as_uri() + '/'}report.html{address}")
        return tab

    return show


NOTES = {
    "pruning": ("Pruning", "Cut the old wood in winter, and paint no wounds."),
    "saws": ("Saws", "Pruning takes a saw. Pruning blunts it, so pruning means sharpening."),
    "store": ("The store", "Each berry is dried, and a wet berry spoils the other berries."),
    "juice": (
        "Juice",
        "One cherry gives little, and max_press_load limits the press -> see below.",
    ),
    "loads": ("Loads", "The max load of a press is the load that a press can bear at most."),
    "cafe": ("Our shop", "The Café serves cider, with bread and cheese from the valley."),
    "zh": ("果园", "冬天我们修剪果树，春天蜜蜂在果园里采蜜，我们编好日程。"),
    "zh2": ("蔬菜", "我们在田里种蔬菜，树下的水果很甜，晚上学编程。"),
}


@pytest.fixture(scope="module")
def orchard(tmp_path_factory):
    site = themed(THEMES) | {f"{name}.html": markup(*words) for name, words in NOTES.items()}
    site["plum-0.html"] = article("plum", 0, after="<p>A damson is the sourest of them all.</p>")
    for path in "pear-0.html", "plum-1.html":
        theme, number = path.removesuffix(".html").split("-")
        lost = '<p>Ask for <a href="tarif été.pdf">our prices</a> at the gate of the farm.</p>'
        site[path] = article(theme, int(number), after=lost)
    return Orchard(tmp_path_factory.mktemp("orchard"), site)


def exported(orchard, **options):
    with open_workspace(orchard.workspace) as workspace:
        return publication_for(workspace, "html", **options)


def with_history(publication, *runs):
    return replace(publication, report=ReportParts(history=runs))


def hits(page):
    return page.locator("#results li > a")


def item(page, name):
    return page.get_by_role("treeitem", name=f"{name},")


def test_choosing_a_topic_shows_all_about_it(show):
    page = show(garden())
    expect(item(page, "Honey")).to_be_hidden()
    page.locator("#tree").get_by_text("Bees").click()
    page.locator("#tree").get_by_text("Honey").click()
    expect(page.locator("h2")).to_have_text("Honey")
    expect(page.locator(".label p")).to_have_text("All about Honey, in a well-made paragraph.")
    expect(page.locator("#detail")).to_contain_text("Honey comes last.")
    expect(page.locator(".keywords button")).to_have_text(["Honey", "care"])
    expect(page.locator(".pages a:not(.badge)")).to_have_text(
        ["Harvesting", "Extracting", "Bottling"]
    )
    page.locator(".outline summary").click()
    page.get_by_text("The heart of Honey.").click()
    expect(page.locator(".leaf").last).to_contain_text("A passage of Bottling.")


def test_an_overview_comes_first_and_its_subjects_lead_to_their_pages(show):
    def dated(id, name, year):
        pages = (Page(f"{SITE}{id}/{n}", f"{name} {n}", f"{year}-0{n}-09") for n in (1, 2, 3))
        return replace(topic(id, name, [name] * 3), pages=tuple(pages))

    pies, cakes = dated("t1", "Pie", 2020), dated("t2", "Cake", 2021)
    fruit = Subject("fruit & nuts", (pies.pages[0].url, cakes.pages[1].url))
    root = replace(
        topic("t0", "Baking", [], [pies, cakes]),
        overview=Overview("Fruit & nuts (2); 2020 to 2021", (fruit,)),
        label=Quote("Bake it slowly.", pies.pages[0].url, example=True, description=True),
    )
    page = show(publication(root))
    expect(page.locator("h2 + .facts + .overview")).to_have_text(root.overview.text)
    examples = page.locator("section", has_text="Examples from its pages")
    expect(examples.locator("a").first).to_have_text("The description of Pie 1")
    expect(page.locator(".newest a")).to_have_text(["Cake 3", "Cake 2", "Cake 1", "Pie 3", "Pie 2"])
    page.get_by_role("link", name="Fruit & nuts").click()
    expect(page.locator(".subject li")).to_have_text(["9 Feb 2021Cake 2", "9 Jan 2020Pie 1"])


def test_the_map_zooms_in_and_out(show):
    page = show(garden())
    page.locator("#map .heading", has_text="Bees").click()
    expect(page.locator("#trail a")).to_have_text(["All topics", "Bees"])
    expect(page.locator("#map .level0")).to_contain_text(["Honey", "Hives"])
    page.locator("#map .heading", has_text="Hives").click()
    expect(page.locator("#map a")).to_have_text(["Frames", "Roofs"])
    expect(page.locator("#map a").first).to_have_attribute("href", f"{SITE}t4/0.html")
    page.keyboard.press("Escape")
    expect(page.locator("h2")).to_have_text("Bees")
    page.get_by_text("All topics").click()
    expect(page.locator("#map .level0")).to_contain_text(["Bees", "Bread"])


def test_tiles_fill_the_map_in_proportion_and_never_overlap(show):
    chance, ids = random.Random(1), count(1)
    groups = [[chance.randint(8, 30) for _ in range(n)] for n in (1, 2, 3, 7, 12)]
    children = [
        topic(f"g{n}", "Group", [], [topic(f"t{next(ids)}", "T", ["P"] * size) for size in sizes])
        for n, sizes in enumerate(groups)
    ]
    page = show(publication(topic("t0", "All", [], children)))
    whole, gap = page.locator("#map").bounding_box(), 6
    for n, sizes in enumerate(groups):
        page.goto(f"{page.url.partition('#')[0]}#g{n}")
        expect(page.locator(".level0")).to_have_count(len(sizes))
        boxes = page.locator(".level0").evaluate_all(
            "all => all.map(t => t.getBoundingClientRect().toJSON())"
        )
        areas = [(box["width"] + gap) * (box["height"] + gap) for box in [whole, *boxes]]
        shares = [size / sum(sizes) for size in sorted(sizes, reverse=True)]
        assert [area / areas[0] for area in areas[1:]] == pytest.approx(shares, abs=0.002)
        assert not any(overlap(a, b) for a, b in combinations(boxes, 2))


def overlap(a, b):
    axes = ("x", "width"), ("y", "height")
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in axes)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_every_tile_has_its_whole_name(show, viewport):
    chance, ids = random.Random(2), count(1)
    words = [
        "of",
        "Bees",
        "Replication",
        "pg_stat_statements",
        "Internationalization",
        "養蜂の手引き",
    ]

    def name():
        return " ".join(chance.choices(words, k=chance.randint(1, 5)))

    def grown(depth):
        children = [grown(depth - 1) for _ in range(chance.choice([0, 3, 9]) if depth else 0)]
        titles = [name() for _ in range(chance.choice([1, 4, 40]))]
        return topic(f"t{next(ids)}", name(), titles, children)

    page = show(publication(topic("t0", "All", [], [grown(2) for _ in range(12)])), "", viewport)
    unreadable = """tiles => tiles.filter(tile => {
        const letters = new Range();
        letters.selectNodeContents(tile);
        const [inner, outer] = [letters, tile].map(each => each.getBoundingClientRect());
        return !tile.textContent || inner.left < outer.left || inner.right > outer.right
            || inner.top < outer.top || inner.bottom > outer.bottom;
    }).map(tile => tile.outerHTML)"""
    assert page.locator(".tile").count() > 5
    assert page.locator(".tile").evaluate_all(unreadable) == []


def test_the_tile_of_what_has_no_room_leads_to_its_list(show):
    page = show(publication(topic("t0", "All", [f"Page {n}" for n in range(300)])), "", PHONE)
    page.locator(".tile", has_text="more pages").click()
    expect(page.locator(".pages a").first).to_be_in_viewport()


def test_a_link_opens_its_topic_and_back_returns(show):
    page = show(garden(), "#t4")
    expect(item(page, "Hives")).to_have_attribute("aria-selected", "true")
    expect(page).to_have_title("Hives – Garden")
    page.locator("#tree").get_by_text("Bread").click()
    expect(page.locator("h2")).to_have_text("Bread")
    page.go_back()
    expect(page.locator("h2")).to_have_text("Hives")


def test_a_link_to_a_topic_that_is_gone_says_so(show):
    expect(show(garden(), "#t99").get_by_role("status")).to_contain_text("no topic “t99”")


def test_search_finds_topics_and_titles(show):
    page = show(garden())
    page.keyboard.press("/")
    page.keyboard.type("BÉES")
    expect(hits(page)).to_have_text(["Bees", "Keeping bees"])
    expect(page.locator(".level0.faded")).to_contain_text(["Bread"])
    page.fill("#search", "zebra")
    expect(page.locator("#results")).to_have_text("Nothing matches.")
    page.fill("#search", "yeas")
    page.keyboard.press("Enter")
    expect(page.locator("h2")).to_have_text("Bread")
    page.keyboard.press("Escape")
    expect(page.locator("#tree")).to_be_visible()


def test_search_reads_the_text_as_people_ask(show, orchard):
    page = show(exported(orchard))
    for query, titles in {
        "PRUNING": ["Pruning", "Saws"],
        "How do I paint wounds?": ["Pruning"],
        "cherries": ["Juice"],
        "max_press_load": ["Juice"],
        '"load of a press"': ["Loads"],
        "cafe": ["Our shop"],
        "sharpenning": ["Saws"],
        "sharpe": ["Saws"],
        "修剪果树": ["果园"],
        "编程": ["蔬菜"],
        "(spoils [ \\ *": ["The store"],
    }.items():
        page.fill("#search", query)
        expect(page.locator("#results li:not(.topic) > a")).to_have_text(titles)
    page.fill("#search", "cafe zebra")
    expect(page.locator("#results mark")).to_have_text("Café")
    expect(page.get_by_role("status")).to_have_text(
        "No page matches well. 1 page. Found nowhere: zebra"
    )


def test_search_ranks_as_the_command_does(show, tmp_path):
    hiersum.run(EXAMPLE, tmp_path / "workspace")
    with open_workspace(tmp_path / "workspace") as workspace:
        page = show(publication_for(workspace, "html"))
    for query in "honey", "hens", '"the starter"', "rye bread", "soil", "queen", "sourdouhg":
        page.fill("#search", query)
        titles = [hit.title for hit in hiersum.search(tmp_path / "workspace", query, 3)]
        expect(page.locator("#results li:not(.topic) > a")).to_contain_text(titles)
        expect(page.locator("#results li:not(.topic) > a").first).to_have_text(titles[0])
    expect(page.get_by_role("status")).to_contain_text("Searched for “sourdough”")


def test_the_pages_that_match_stand_out_in_their_topic(show, orchard):
    page = show(exported(orchard))
    page.fill("#search", "damson")
    page.locator("#results small a").click()
    url = f"{orchard.base}plum-0.html"
    expect(page.locator("#map .found")).to_have_attribute("href", url)
    expect(page.locator("#matching a")).to_have_attribute("href", url)


def test_a_topic_found_by_its_name_alone_is_not_faded(show):
    page = show(garden())
    page.fill("#search", "hives")
    hits(page).click()
    expect(page.locator("#map a")).to_have_text(["Frames", "Roofs"])
    expect(page.locator(".faded")).to_have_count(0)


def test_results_begin_at_the_top_and_have_no_end(show):
    children = [topic(f"t{n}", f"Part {n}", ["A seed"] * 2) for n in range(1, 81)]
    page = show(publication(topic("t0", "All", [], children)), "#t80")
    page.fill("#search", "seeds")
    expect(hits(page).first).to_be_in_viewport()
    page.get_by_role("button", name="Show 140 more").click()
    expect(hits(page)).to_have_count(160)


def test_a_large_site_says_what_is_left_out(show, orchard, monkeypatch):
    monkeypatch.setattr("hiersum.report.texts.MAX_BYTES", 2000)
    monkeypatch.setattr("hiersum.report.trimming.MAX_SUMMARY_BYTES", 0)
    monkeypatch.setattr("hiersum.report.page.MAX_PLAIN_BYTES", 0)
    page = show(exported(orchard, depth=0))
    expect(page.locator("#detail")).to_contain_text("Its summary had no room in this report.")
    page.fill("#search", "berries")
    expect(hits(page)).to_have_text(["The store"])
    expect(page.locator("#results")).to_contain_text("only by their title and most frequent words")


def test_escape_keeps_the_focus(show):
    page = show(garden(), "#t3")
    page.locator(".keywords button").first.focus()
    page.keyboard.press("Escape")
    expect(page.locator("#detail")).to_be_focused()
    item(page, "Bees").press("Escape")
    expect(item(page, "Garden")).to_be_focused()
    page.fill("#search", "flour")
    page.keyboard.press("ArrowDown")
    expect(hits(page)).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#search")).to_be_focused()
    expect(page.locator("#tree")).to_be_visible()


def test_on_a_phone_the_tree_comes_first_and_back_returns_to_its_row(show):
    children = [topic(f"t{n}", f"Part {n}", ["Page"]) for n in range(1, 61)]
    page = show(publication(topic("t0", "All", [], children)), viewport=PHONE)
    expect(item(page, "Part 1")).to_be_in_viewport()
    item(page, "Part 40").click()
    expect(page.get_by_role("heading", name="Part 40")).to_be_in_viewport()
    expect(item(page, "Part 40")).not_to_be_in_viewport()
    page.go_back()
    expect(item(page, "Part 40")).to_be_in_viewport()
    for _ in "first", "again":
        item(page, "Part 30").press("Enter")
        expect(page.locator("#detail")).to_be_focused()
        expect(page.get_by_role("heading", name="Part 30")).to_be_in_viewport()


def test_on_a_phone_a_tab_opens_while_the_search_box_is_full(show, orchard):
    page = show(exported(orchard), viewport=PHONE)
    page.fill("#search", "pear")
    expect(hits(page).first).to_be_visible()
    page.get_by_role("link", name="Audit").click()
    expect(page.get_by_role("heading", name="Audit")).to_be_in_viewport()


def test_the_tree_works_by_keyboard(show):
    page = show(garden())
    page.focus("#search")
    for key in "Tab", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowDown", "Enter":
        page.keyboard.press(key)
    expect(page.locator("h2")).to_have_text("Hives")
    for key in "ArrowLeft", "ArrowLeft", "ArrowDown":
        page.keyboard.press(key)
    expect(item(page, "Hives")).to_be_hidden()
    expect(item(page, "Bread")).to_be_focused()


def test_changes_are_marked_and_listed(show):
    page = show(garden(), "#t3")
    marks = page.locator("#tree [data-id=t1] .mark")
    assert [mark.get_attribute("title") for mark in marks.all()] == [
        "1 page added, 1 page removed",
        "1 page added",
        "New topic, 1 page removed",
    ]
    expect(page.locator(".news")).to_contain_text("Warm the jars.")
    expect(page.locator(".pages li", has=page.locator(".badge"))).to_have_text("Bottlingadded")
    expect(page.locator("#legend")).to_have_text("changednewon 1 Mar 2026, 04:05")
    page.get_by_role("link", name="Changes", exact=True).click()
    expect(page.locator("h4")).to_have_text(["Bees › Honey", "Bread", "Bees › Hives"])
    rows = [
        "Bottlingadded/t3/2.html",
        "Flouredited/t2/0.html",
        "Skepsremoved/old.html",
        "Hivesnew",
        "Apiarysplitinto Honey, Hives",
    ]
    page.get_by_text("pages in another topic").click()
    expect(page.locator(".rows li")).to_have_text(rows)


def test_changes_say_what_the_text_was_and_is(show):
    diff = [Difference(None, f"Note {n}.") for n in range(5)]
    diff.append(Difference("A jar costs $84 a year.", "A jar costs $50 a year."))
    old, new = f"{SITE}caf%C3%A9.html", f"{SITE}t2/1.html"
    pages = PageChanges(
        edited=(PageChange(f"{SITE}t2/0.html", "Flour", "t2", "t2", tuple(diff), 7),),
        added=(PageChange(new, "Yeast", "t2", None, former_url=old),),
        removed=(PageChange(old, "Yeast", None, "t2"),),
    )
    shared = SharedChanges((SharedDifference("Open on Monday.", "Open on Friday.", 9, (new,)),))
    changes = Changes(2, 1, TIME, pages, shared=shared)
    page = show(replace(garden(), changes=changes), "#changes")
    expect(page.locator("del")).to_have_text(["84", "Monday"])
    expect(page.locator("ins")).to_have_text(["Note 0.", "Note 1.", "Note 2.", "50", "Friday"])
    expect(page.locator("summary")).to_have_text("On 9 pages")
    expect(page.locator(".rows > li", has_text="Yeast")).to_have_text(
        f"Yeastat a new addressWas at {SITE}café.html, now at {new}"
    )
    page.get_by_role("button", name="Show 2 more differences").click()
    expect(page.locator(".card .diff")).to_have_count(6)
    expect(page.locator(".card")).to_contain_text("And 7 more differences")
    page.get_by_role("link", name="Topics").click()
    expect(page.locator(".news")).to_contain_text("1 change to shared text")


def test_the_history_opens_on_the_latest_change_and_tells_of_failures(show):
    site, gone = garden(), PageChanges(removed=(PageChange(SITE, "Rye", None, "t2"),))
    site = replace(site, tree=replace(site.tree, run=replace(site.tree.run, id=5)))
    outcomes = {
        7: ("failed", "The site is down.", None),
        6: ("failed", "The site is down.", None),
        5: ("built", None, None),
        4: ("built", None, None),
        3: ("built", None, Changes(3, 2, TIME, gone)),
        2: ("built", None, site.changes),
        1: ("built", None, Changes(1, None, TIME)),
    }
    runs = (PastRun(id, f"2026-03-0{id}T04:00:00Z", *how) for id, how in outcomes.items())
    page = show(with_history(site, *runs), "#changes")
    expect(page.get_by_role("alert")).to_contain_text("The last 2 runs have failed, since 6 Mar")
    expect(page.locator(".history li")).to_contain_text(
        [
            "7 Mar 2026, 04:00Failed: The site is down. (2 runs",
            "5 Mar 2026, 04:00No changes (2 runs",
            "3 Mar 2026, 04:00" + "1 page removed",
            "2 Mar 2026",
            "The first run",
        ]
    )
    expect(page.locator(".rows li")).to_have_text("Ryeremoved/")
    expect(item(page, "Bees").locator(".mark")).to_have_count(0)
    page.get_by_role("link", name="2 Mar 2026").click()
    expect(page.locator(".rows li").first).to_contain_text("Bottlingadded")
    expect(item(page, "Bees").locator(".mark")).to_have_count(1)


def a_fortnight():
    """A price moves three times, a note comes and goes, a page is removed, and a run fails."""
    flour, note = f"{SITE}t2/0.html", PageChange(f"{SITE}note", "Note", "t2", None)

    def price(was, now):
        entry = Difference(f"${was} a sack", f"${now} a sack", context="Spelt")
        return (PageChange(flour, "Flour", "t2", "t2", (entry,)),)

    rye = PageChange(f"{SITE}rye", "Rye", None, "t2", former_text=("Rye is dark.",))
    days = {
        2: PageChanges(edited=price(10, 12)),
        10: PageChanges(added=(note,), edited=price(12, 15)),
        12: PageChanges(removed=(replace(note, topic=None, former_topic="t2"), rye)),
        13: PageChanges(edited=price(15, 14)),
    }
    times = {day: f"2026-03-{day:02}T04:00:00Z" for day in (1, *days, 11, 15)}
    built = [1, *days]
    runs = [
        PastRun(1, times[1], "built", None, Changes(1, None, times[1])),
        PastRun(11, times[11], "failed", "The site is down. " * 20 + "The end.", None),
        PastRun(15, times[15], "built", None, None, unchecked=3),
        *(
            PastRun(day, times[day], "built", None, Changes(day, since, times[day], days[day]))
            for since, day in pairwise(built)
        ),
    ]
    site = garden()
    run = replace(site.tree.run, id=15, finished=times[15])
    site = replace(
        site, tree=replace(site.tree, run=replace(run, crawl=replace(run.crawl, unchecked=3)))
    )
    scope, parts = (
        Scope(site.tree.root, site.tree.root, ()),
        SiteParts(15, "", PageTexts(), AuditExcerpt()),
    )
    return assembled(site, scope, parts, sorted(runs, key=lambda run: -run.id))


def test_the_reader_picks_a_span_and_gets_its_brief_and_net_changes(show):
    page = show(a_fortnight(), "#changes")
    expect(page.locator(".spans [aria-current=true]")).to_have_text("Last 7 days")
    expect(page.locator("#detail")).to_contain_text("of which 1 failed")
    expect(page.locator(".brief li")).to_contain_text([re.compile(r"Spelt.*\$12.*\$14"), "Rye"])
    expect(page.locator("#detail")).not_to_contain_text("Note")
    page.get_by_text("What it said").click()
    expect(page.locator(".former")).to_have_text("Rye is dark.")
    page.get_by_role("link", name="Last 14 days").click()
    expect(page.locator("del, ins")).to_have_text(["10", "14"])
    page.get_by_role("link", name="Last day").click()
    expect(page.locator(".outcome")).to_have_text("No changes; 3 pages could not be checked")
    expect(page.locator(".warning")).to_contain_text("3 pages could not be checked")
    page.locator(".history .failed a").click()
    expect(page.locator(".outcome")).to_contain_text("The end.")


def test_a_page_shows_its_versions_and_a_chart_of_its_price(show):
    page = show(a_fortnight(), "#t2")
    page.locator(".pages .badge").click()
    expect(page.locator("h2")).to_have_text("Flour")
    expect(page.locator(".card ins")).to_have_text(["14", "15", "12"])
    expect(page.locator("figcaption")).to_have_text("Spelt ($)")
    expect(page.locator(".chart .amount")).to_have_text(["10", "12", "15", "14"])


def test_a_topics_report_names_its_site(show, orchard):
    whole = exported(orchard).tree.root
    page = show(exported(orchard, topic=whole.children[0].id))
    expect(page.locator("#totals")).to_contain_text(f"Part of {whole.name}")
    expect(page).to_have_title(f"{whole.children[0].name} – {whole.name}")


def test_the_audit_names_each_page_that_holds_a_broken_link(show, orchard):
    page = show(exported(orchard), "#audit")
    expect(page.locator(".card .rows > li > a")).to_have_text(f"{orchard.base}tarif été.pdf")
    expect(page.locator(".related li")).to_contain_text(["“our prices”"] * 2)
    expect(page.locator("#detail")).to_contain_text("#fragments are never checked")
    page.get_by_role("link", name="thin pages").click()
    expect(page.locator(".card", has_text="Saws")).to_contain_text("words of its own")


def test_a_first_run_marks_nothing(show):
    page = show(replace(garden(), changes=replace(garden().changes, since=None)), "#t3")
    expect(page.locator("h2")).to_have_text("Honey")
    expect(page.locator(".mark, .badge, .news, [href='#changes']")).to_have_count(0)


def test_the_crawl_lists_broken_links_and_unplaced_pages(show):
    many = [Skipped(f"{SITE}{n}.pdf", "skipped", "no page") for n in range(URLS_FOR_A_REASON + 5)]
    tags = [Unplaced.of(f"{SITE}tag/{n}", "A tag", Reason.LISTING) for n in range(20)]
    site = publication(garden().tree.root, [*tags, *garden().tree.unplaced])
    page = show(replace(site, skipped=[*garden().skipped, *many]), "#crawl")
    expect(page.locator("section", has_text="Broken links")).to_contain_text(
        f"{SITE}lost.htmlLinked from Home"
    )
    unplaced = page.locator("section", has_text="Unplaced pages")
    expect(unplaced.locator("summary")).to_contain_text(["No text1", "Listings"])
    expect(unplaced.locator("li a")).to_have_text(["Blank"])
    page.get_by_text("No page").click()
    expect(page.get_by_text("And 5 more")).to_be_visible()


OPENING = "Well-kept bees, as a rule, survive the winter if they have stores enough,"
SENTENCES = [
    "Short, well-known & safe.",
    f"{OPENING} a dry hive, and a keeper who leaves them in peace (until March).",
    "Hens lay<br>best when the days are long, and the run is dry, and the fox keeps to the wood.",
    "Geese need grass, a pond, a shed for the night and a gate that<br>shuts by itself.",
    "Mill Farm,<br>Low Lane,<br>Oakham,<br>Rutland.",
    "巣箱は日当たりのよい乾いた場所に置き、冬の間は蜜蜂が十分な蓄えを持っているかどうかを、"
    "ときどき持ち上げて確かめます。",
]


def test_a_quotation_opens_at_its_place(show, serve, tmp_path):
    filler = "<p>Something else.</p>" * 60
    sought = "".join(f"{filler}<p id=s{n}>{text}</p>" for n, text in enumerate(SENTENCES))
    html = f"<meta charset=utf-8><p>{OPENING} but not always.</p>{sought}{filler}"
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    url = f"{serve(tmp_path)}page.html#/a-route"
    quotes = tuple(Quote(text.replace("<br>", " "), url) for text in SENTENCES)
    page = show(publication(replace(topic("t0", "Bees", ["Bees"]), summary=quotes)))
    links = page.locator("section blockquote a")
    with page.context.expect_page() as opened:
        links.first.click()
    with opened.value as other:
        for n, href in enumerate(links.evaluate_all("all => all.map(link => link.href)")):
            if n:
                other.goto(href.replace("#", f"?{n}#"))
            expect(other.locator(f"#s{n}")).to_be_in_viewport()
        assert other.evaluate("location.hash") == "#/a-route"


def test_documents_heads_and_names_are_shown_for_what_they_are(show):
    file, home = "https://xn--bcher-kva.example/%E9%A4%8A%E8%9C%82.pdf", f"{SITE}bees/"
    label = Quote("Bees dance.", f"{file}#page=2", anchor="page=5")
    root = topic("t0", "Bees", ["Bees"])
    root = replace(root, label=label, pages=(Page(label.url, ""),), url=home, named_by="model")
    page = show(publication(root))
    expect(page.locator(".label a")).to_have_attribute("href", f"{file}#page=5")
    expect(page.locator(".pages a")).to_have_text("https://bücher.example/養蜂.pdf#page=2")
    expect(page.locator(".head")).to_have_attribute("href", home)
    expect(page.locator(".facts")).to_contain_text("named by a model")


def test_a_served_report_says_why_files_are_not_linked(show, orchard, serve, tmp_path):
    page = show(exported(orchard), served_at=serve(tmp_path))
    expect(page.locator(".warning")).to_contain_text("open this report from the disk")
    expect(page.locator("[href^='file:']")).to_have_count(0)


def test_page_text_stays_text(show):
    page = show(hostile())
    assert page.locator("#tree ul .text").all_text_contents() == HOSTILE
    for address, heading in ("#t2", HOSTILE[1]), ("#changes", "Changes"), ("#crawl", "Crawl"):
        page.goto(page.url.partition("#")[0] + address)
        expect(page.locator("h2")).to_have_text(heading)
        expect(page.locator("img, .text b, [href^='javascript']")).to_have_count(0)


def test_the_policy_forbids_loading(show, faults, serve, tmp_path):
    page = show(garden(), "#t1")
    fetch = "url => fetch(url, {mode: 'no-cors'}).then(() => 'loaded', () => 'refused')"
    assert page.evaluate(fetch, serve(tmp_path)) == "refused"
    assert "Content Security Policy" in faults[0].text
    page.goto("about:blank")
    faults.clear()


def test_japanese_fits_a_phone_and_can_be_searched(show):
    names = ["ネットワークの設定と管理について知っておくべきこと", "x" * 200]
    children = [topic(f"t{n}", name, [name]) for n, name in enumerate(names, 1)]
    site = publication(topic("t0", names[0], [], children))
    tree = replace(site.tree, run=replace(site.tree.run, language="ja"))
    page = show(replace(site, tree=tree), "#t2", viewport=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.fill("#search", "ﾈｯﾄﾜｰｸ")
    expect(page.locator("#results li > a > :lang(ja)")).to_have_text([names[0]] * 3)


def test_colours_follow_the_system(show):
    page = show(garden())

    def brightness(scheme):
        page.emulate_media(color_scheme=scheme)
        return int(
            page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
        )

    assert brightness("dark") < 50 < 200 < brightness("light")
