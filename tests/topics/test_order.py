"""Pages and topics keep their authors' order."""

import random

import pytest
from made import arranged, check_limits, listing, own, post, posts
from msgspec.structs import replace
from sites import SITE

from hiersum.model.content import Crumb

OTHERS = posts({"oak": 12, "elm": 12}, "{theme}/{number}")
SHUFFLED = random.Random(0).sample(range(12), 12)


def topic(pages):
    root = arranged(pages + OTHERS).root
    return next(group for group in root.children if pages[0].url in group.urls)


def test_a_hubs_table_of_contents_overrules_dates():
    pages = [post(f"plum/{n}", "plum", date=f"2024-01-{n + 1:02}") for n in SHUFFLED]
    hub = listing("plum/", "Plums", pages, "hub")
    found = topic([hub, *pages])
    assert (found.url, own(found.own)) == (hub.url, own([hub, *pages]))


def test_dated_posts_come_newest_first_after_the_hub():
    pages = [
        post(f"plum/{n}", "plum", date=f"2024-01-{30 - day}") for day, n in enumerate(SHUFFLED)
    ]
    hub = listing("plum/", "Plums", pages[5:8], "hub")
    assert own(topic([hub, *pages]).own) == own([hub, *pages])


def test_numbered_titles_are_in_the_order_of_their_numbers():
    pages = [post(f"plum/{n}", "plum", title=f"43.{k + 1}. Plums") for k, n in enumerate(SHUFFLED)]
    assert own(topic(pages).own) == own(pages)


def test_topics_follow_the_menu_and_bear_its_words():
    sizes = {"plum": 5, "oak": 9, "pear": 7}
    hubs = [
        post(f"{theme}/", theme, title=f"{theme} at the Old Mill", kind="hub") for theme in sizes
    ]
    home = post("", "home", kind="hub", links=tuple(h.url for h in hubs), link_texts=tuple(sizes))
    root = arranged([home, *hubs, *posts(sizes, "{theme}/{number}")]).root
    assert [child.heading for child in root.children] == list(sizes)


def test_a_scripts_routes_are_folders():
    root = arranged(posts({"oak": 6, "elm": 7}, "#/{theme}/{number}")).root
    assert [child.heading for child in root.children] == ["Elm", "Oak"]


@pytest.mark.parametrize("others", [OTHERS, []], ids=["in a site", "alone"])
@pytest.mark.parametrize("length", [2, 12, 31, 400])
def test_a_documents_chapters_are_one_topic_in_their_order(length, others):
    crumbs = (Crumb(SITE + "book.pdf", "The Book"),)
    first, *rest = (
        post(f"book.pdf#page={n + 1}", ["oak", "elm"][n % 2], breadcrumbs=crumbs)
        for n in range(length)
    )
    chapters = [replace(first, links=tuple(page.url for page in rest)), *rest]
    root = arranged(chapters + others).root
    [book] = (group for group in root.walk() if group.heading == "The Book")
    assert (book.url, own(book.urls)) == (first.url, own(chapters))
    check_limits(root, chapters + others)
