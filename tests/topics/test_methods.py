"""One suite that both methods pass."""

import random

import pytest
from promises import check_names, check_pages, check_quotations
from sites import SITE, article, branches, documents, links, paths, starting, summarize, themed

import hiersum

THEMES = {"pear": 7, "plum": 6, "quince": 5}
LINKED = {
    f"{theme}-{number}.html": article(theme, number, after=links([f"{theme}/shop", "about"]))
    for theme, size in THEMES.items()
    for number in range(size)
}
EMPTY = {"blank": "", "shell": "<title>Soon</title><script>load()</script>", "rule": "<p>* * *"}


@pytest.fixture(params=["fused", "paper"])
def method(request):
    return request.param


def checked(site, method):
    tree, markup = summarize(site, method=method), {SITE + p: text for p, text in site.items()}
    check_pages(tree, markup)
    check_names(tree.root)
    check_quotations(tree.root, markup)
    return tree


@pytest.mark.parametrize("site", [{}, EMPTY], ids=["no pages", "empty pages"])
def test_nothing_to_summarize_is_an_error(site, method):
    with pytest.raises(hiersum.HiersumError, match="No page has any text"):
        summarize(site, method=method)


def test_themes_become_topics(method):
    assert branches(checked(LINKED, method).root) == starting(LINKED, *THEMES)


def test_empty_pages_are_unplaced_and_change_nothing(method):
    tree = checked(LINKED | EMPTY, method)
    assert {page.url: page.reason for page in tree.unplaced} == {SITE + p: "no text" for p in EMPTY}
    assert tree.root == summarize(LINKED, method=method).root


def test_repeated_and_shuffled_input_gives_the_same_root(method):
    given = documents(LINKED) * 2
    random.Random(0).shuffle(given)
    assert hiersum.summarize(given, method=method).root == summarize(LINKED, method=method).root


def test_copies_of_one_page_count_once(method):
    tree = checked({f"copy{'x' * n}": article("pear", 0) for n in range(8)}, method)
    assert paths(tree.root) == {"copy"}


@pytest.mark.parametrize("size", [1, 2, 5])
@pytest.mark.parametrize("related", [True, False])
def test_a_tiny_site_stands_in_the_root(method, size, related):
    themes = ["pear", "plum", "fig", "quince", "medlar"][:size]
    tree = checked(themed({"pear": size} if related else dict.fromkeys(themes, 1)), method)
    assert len(tree.root.pages) == size
    assert tree.root.summary


def test_without_links_the_words_decide_and_the_papers_method_says_so(method):
    site = themed(THEMES)
    tree = checked(site, method)
    assert branches(tree.root) == starting(site, *THEMES)
    assert any("VSM was used alone" in note for note in tree.run.notes) == (method == "paper")


def test_a_menu_that_all_pages_share_is_no_link_in_common(method):
    site = themed(THEMES, before=f"<nav>{links(['shop', 'about'])}</nav>")
    assert branches(checked(site, method).root) == starting(site, *THEMES)


def test_a_menu_of_the_sites_own_pages_does_not_hide_the_themes(method):
    site = themed(THEMES, before=f"<nav>{links(['pear-0.html', 'plum-0.html'])}</nav>")
    assert branches(checked(site, method).root) == starting(site, *THEMES)


@pytest.mark.parametrize(
    "texts",
    [
        ["the", "of the", "and so on", "to be or not", "if it is", "as it was", "we do", "you are"],
        [str(number) for number in range(40)],
        ["x" * 5000, "y " * 5000, "梨" * 900],
    ],
    ids=["stop words", "numbers", "no sentences"],
)
def test_pages_with_hardly_a_word_are_still_accounted_for(method, texts):
    checked({f"{n}": f"<html lang=en><p>{text}" for n, text in enumerate(texts)}, method)
