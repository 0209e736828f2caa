"""The report, in a real browser."""

import random
import shutil
from dataclasses import replace
from itertools import combinations, count

import pytest
from playwright.sync_api import expect, sync_playwright
from support import missing
from trees import HOSTILE, SITE, garden, hostile, publication, topic

from hiersum.export import render
from hiersum.export.report import URLS_FOR_A_REASON
from hiersum.model.crawl import Skipped
from hiersum.model.tree import Quote

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or missing("The report's tests need chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def faults():
    """Whatever a report logs, throws, asks or loads. A test must leave none."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def show(browser, faults, tmp_path):
    def show(publication, address="", **options):
        file = tmp_path / "report.html"
        file.write_text(render(publication, "html"), encoding="utf-8")
        page = browser.new_page(**options)
        for event in "console", "pageerror", "dialog":
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", lambda asked: asked.url == file.as_uri() or faults.append(asked))
        page.goto(file.as_uri() + address)
        return page

    yield show
    for context in browser.contexts:
        context.close()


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
    expect(page.locator(".rows a")).to_have_text(["Harvesting", "Extracting", "Bottling"])
    page.locator(".outline summary").click()
    page.get_by_text("The heart of Honey.").click()
    expect(page.locator(".leaf").last).to_contain_text("A passage of Bottling.")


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
    page = show(publication(topic("t0", "All", [], children)), reduced_motion="reduce")
    whole, gap = page.locator("#map").bounding_box(), 6
    for n, sizes in enumerate(groups):
        page.goto(f"{page.url.partition('#')[0]}#g{n}")
        expect(page.locator(".level0")).to_have_count(len(sizes))
        boxes = [tile.bounding_box() for tile in page.locator(".level0").all()]
        areas = [(box["width"] + gap) * (box["height"] + gap) for box in [whole, *boxes]]
        shares = [size / sum(sizes) for size in sorted(sizes, reverse=True)]
        assert [area / areas[0] for area in areas[1:]] == pytest.approx(shares, abs=0.002)
        assert not any(overlap(a, b) for a, b in combinations(boxes, 2))


def overlap(a, b):
    axes = ("x", "width"), ("y", "height")
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in axes)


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
    expect(page.locator("#results li > a")).to_have_text(["Bees", "Keeping bees"])
    expect(page.locator(".level0.faded")).to_contain_text(["Bread"])
    page.fill("#search", "zebra")
    expect(page.locator("#results")).to_have_text("Nothing matches.")
    page.fill("#search", "yeas")
    page.keyboard.press("Enter")
    expect(page.locator("h2")).to_have_text("Bread")
    page.keyboard.press("Escape")
    expect(page.locator("#tree")).to_be_visible()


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
    expect(page.locator(".rows li", has=page.locator(".badge"))).to_have_text("Bottlingadded")
    page.get_by_role("link", name="Changes").click()
    rows = ["Hives", "Apiaryinto Honey, Hives", "BottlingHoney", "FlourBread", "SkepsHives"]
    expect(page.locator(".rows li")).to_have_text(rows)


def test_a_first_run_marks_nothing(show):
    page = show(replace(garden(), changes=replace(garden().changes, since=None)), "#t3")
    expect(page.locator("h2")).to_have_text("Honey")
    expect(page.locator(".mark, .badge, .news, [href='#changes']")).to_have_count(0)


def test_the_crawl_lists_broken_links_and_unplaced_pages(show):
    many = [Skipped(f"{SITE}{n}.pdf", "skipped", "no page") for n in range(URLS_FOR_A_REASON + 5)]
    page = show(replace(garden(), skipped=[*garden().skipped, *many]), "#crawl")
    expect(page.locator("section", has_text="Broken links")).to_contain_text(
        f"{SITE}lost.htmlLinked from Home"
    )
    expect(page.locator("section", has_text="Unplaced pages")).to_contain_text("Blankno text")
    page.get_by_text("no page").click()
    expect(page.get_by_text("and 5 more")).to_be_visible()


@pytest.mark.parametrize(
    "text",
    [
        "Short, well-known & safe.",
        "Well-kept bees, as a rule, survive the winter if they have stores enough, a dry hive, "
        "and a keeper who leaves them in peace (until March).",
        "巣箱は日当たりのよい乾いた場所に置き、冬の間は蜜蜂が十分な蓄えを持っているかどうかを、"
        "ときどき持ち上げて確かめます。",
    ],
)
def test_a_quotation_opens_at_its_place(show, serve, tmp_path, text):
    filler = "<p>Something else.</p>" * 200
    html = f"<meta charset=utf-8>{filler}<p id=here>{text}</p>{filler}"
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    root = replace(topic("t0", "Bees", ["Bees"]), label=Quote(text, f"{serve(tmp_path)}page.html"))
    page = show(publication(root))
    with page.context.expect_page() as opened:
        page.locator(".label a").click()
    expect(opened.value.locator("#here")).to_be_in_viewport()


def test_page_text_stays_text(show):
    page = show(hostile())
    assert page.locator("#tree ul .text").all_text_contents() == HOSTILE
    for address, heading in ("#t2", HOSTILE[1]), ("#changes", "Changes"), ("#crawl", "Crawl"):
        page.goto(page.url.partition("#")[0] + address)
        expect(page.locator("h2")).to_have_text(heading)
        expect(page.locator("img, .text *, [href^='javascript']")).to_have_count(0)


def test_the_policy_forbids_loading(show, faults, serve, tmp_path):
    page = show(garden(), "#t1")
    fetch = "url => fetch(url, {mode: 'no-cors'}).then(() => 'loaded', () => 'refused')"
    assert page.evaluate(fetch, serve(tmp_path)) == "refused"
    assert "Content Security Policy" in faults[0].text
    page.close()
    faults.clear()


def test_japanese_fits_a_phone_and_can_be_searched(show):
    names = ["ネットワークの設定と管理について知っておくべきこと", "x" * 200]
    children = [topic(f"t{n}", name, [name]) for n, name in enumerate(names, 1)]
    site = publication(topic("t0", names[0], [], children))
    tree = replace(site.tree, run=replace(site.tree.run, language="ja"))
    page = show(replace(site, tree=tree), "#t2", viewport={"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.fill("#search", "ﾈｯﾄﾜｰｸ")
    expect(page.locator("#results li > a :lang(ja)")).to_have_text([names[0]] * 3)


def test_colours_follow_the_system(show):
    def brightness(scheme):
        body = show(garden(), color_scheme=scheme).locator("body")
        return int(body.evaluate("body => getComputedStyle(body).backgroundColor.match(/\\d+/)[0]"))

    assert brightness("dark") < 50 < 200 < brightness("light")
