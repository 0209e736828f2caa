"""Where a long document stands among the topics that are found."""

from itertools import cycle, islice

import pytest
from made import arranged, check_limits, post, posts
from sites import SITE

from hiersum.model.content import Crumb

THEMES = ["oak", "elm", "ash", "yew"]
POSTS = posts(dict.fromkeys(THEMES, 14))


def parent_of_book(themes, chapters):
    crumbs = (Crumb(SITE + "book.pdf", "The Book"),)
    book = [
        post(f"book.pdf#page={number}", theme, breadcrumbs=crumbs)
        for number, theme in enumerate(islice(cycle(themes), chapters))
    ]
    root = arranged(POSTS + book).root
    check_limits(root, POSTS + book)
    [parent] = (g for g in root.walk() if any(c.heading == "The Book" for c in g.children))
    return None if parent is root else parent


def test_a_document_on_one_subject_stands_in_its_topic():
    topic = parent_of_book(["elm"], 6)
    assert {url for url in topic.urls if "book" not in url} == {
        p.url for p in POSTS if "elm" in p.url
    }


@pytest.mark.parametrize(("themes", "chapters"), [(THEMES, 12), (["fir"], 6), (["elm"], 20)])
def test_one_on_everything_on_something_else_or_of_more_weight_is_a_main_topic(themes, chapters):
    assert parent_of_book(themes, chapters) is None
