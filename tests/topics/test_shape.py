"""The limits that keep a tree readable, on sites of many forms."""

import random

import pytest
from promises import check_names, check_pages, check_quotations, check_shape
from sites import SITE, article, coin, links, paths, starting, summarize, themed


def random_site(seed):
    """Themes of very unequal size, some in folders, some linked, some with near-duplicates."""
    chance, site = random.Random(seed), {}
    for _ in range(chance.randint(2, 16)):
        theme, size = coin(chance), chance.choice([1, 1, 2, 3, 4, 6, 9, 15, 35])
        folder = chance.choice(["", f"{theme}/", f"misc/{theme}/", "misc/"])
        own = [f"{folder}{theme}-{number}" for number in range(size)]
        for number, path in enumerate(own):
            targets = chance.choices([*own, *list(site)[:5]], k=chance.choice([0, 3]))
            site[path] = article(theme, number, after=links(targets))
            if chance.random() < 0.1:
                site[f"{path}?print"] = site[path].replace("</h1>", " in print</h1>")
    return site


def many(count, size, path):
    chance = random.Random(0)
    return themed({coin(chance): size for _ in range(count)}, path)


def nested_folders():
    return {
        f"{'deeper/' * level}{side}/{number}": article(f"{side}{'o' * level}k", number)
        for level in range(12)
        for side in ("left", "right")
        for number in range(3)
    }


def breadcrumbs_in_a_ring():
    trail = '<nav class="breadcrumb"><a href="/{}">Up</a></nav>'
    return {f"{n}": article("pear", n, before=trail.format((n + 1) % 50)) for n in range(50)}


def versions_of_one_page():
    text = article("pear", 0)
    return {f"v{n}": text.replace("</h1>", f" {n}</h1>") for n in range(70)}


FORMS = {
    "one theme": lambda: themed({"pear": 130}),
    "one page too many for a list": lambda: themed({"pear": 31}),
    "nothing in common": lambda: many(90, 1, "{theme}"),
    "many tiny folders": lambda: many(50, 2, "{theme}/{number}"),
    "one folder too many": lambda: many(13, 4, "{theme}/{number}"),
    "nested folders": nested_folders,
    "breadcrumbs in a ring": breadcrumbs_in_a_ring,
    "versions of one page": versions_of_one_page,
}


def check(site):
    tree, markup = summarize(site), {SITE + path: text for path, text in site.items()}
    assert not tree.unplaced
    check_pages(tree, markup)
    check_shape(tree.root)
    check_names(tree.root)
    check_quotations(tree.root, markup)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_site_keeps_to_the_limits(seed):
    check(random_site(seed))


@pytest.mark.parametrize("form", FORMS)
def test_an_awkward_site_keeps_to_the_limits(form):
    check(FORMS[form]())


def test_a_large_theme_does_not_swallow_the_small_ones():
    site = themed({"pear": 60, "plum": 6, "quince": 6})
    topics = {frozenset(paths(topic)) for topic in summarize(site).root.walk()}
    assert starting(site, "plum", "quince") <= topics
