"""A site's own sections become topics, where their pages do belong together."""

import pytest
from sites import SITE, article, branches, links, page, paths, starting, summarize, themed

# By their words alone, each section would fall into two topics.
SECTIONS = {
    "Stone fruit": ("plum", "cherry"),
    "Soft fruit": ("currant", "bramble"),
    "Nut trees": ("walnut", "hazel"),
}


def members(themes, path="{theme}-{number}.html", **parts):
    return themed(dict.fromkeys(themes, 4), path, **parts)


def hub(name, after=""):
    return page(name, f"{name} of every kind will grow on a sheltered slope.", after=after)


def by_folder(name, slug, themes):
    return members(themes, slug + "/{theme}-{number}.html")


def by_folder_with_index(name, slug, themes):
    return {f"{slug}/index.html": hub(name)} | by_folder(name, slug, themes)


def by_breadcrumbs(name, slug, themes):
    trail = f'<ol class="breadcrumbs"><li><a href="/">Home</a><li><a href="/{slug}">{name}</a></ol>'
    return {slug: hub(name)} | members(themes, before=trail)


def by_up_links(name, slug, themes):
    return {slug: hub(name)} | members(themes, before=f'<link rel="up" href="/{slug}">')


def by_hub(name, slug, themes):
    pages = members(themes, before=f'<nav><a href="/{slug}">Back</a></nav>')
    return {slug: hub(name, f"<ul>{links(pages)}</ul>")} | pages


@pytest.mark.parametrize(
    "section", [by_folder, by_folder_with_index, by_breadcrumbs, by_up_links, by_hub]
)
def test_sections_become_topics_under_their_own_names(section):
    parts = {
        name: section(name, name.lower().replace(" ", "-"), themes)
        for name, themes in SECTIONS.items()
    }
    root = summarize({path: text for part in parts.values() for path, text in part.items()}).root
    assert {child.name: paths(child) for child in root.children} == {
        name: set(part) for name, part in parts.items()
    }


def test_a_hub_comes_first_in_its_topic():
    site = by_hub("Stone fruit", "the-stone-fruit-hub", ["plum"]) | themed({"hazel": 9})
    [topic] = (child for child in summarize(site).root.children if child.name == "Stone fruit")
    assert topic.pages[0].url == SITE + "the-stone-fruit-hub"


@pytest.mark.parametrize("folders", [("2021", "2022", "2023"), ("may", "june", "july")])
def test_folders_that_mix_the_subjects_make_no_topics(folders):
    themes = ("pear", "plum", "hazel")
    site = {
        f"{folders[n % 3]}/{theme}-{n}": article(theme, n) for theme in themes for n in range(9)
    }
    expected = {frozenset(path for path in site if theme in path) for theme in themes}
    assert branches(summarize(site).root) == expected


def test_a_folder_that_holds_nearly_everything_is_no_topic():
    site = themed({"pear": 8, "plum": 8}, "docs/{theme}-{number}") | {"about": article("pear", 9)}
    found = {urls - {"about"} for urls in branches(summarize(site).root)}
    assert found == starting(site, "docs/pear", "docs/plum")
