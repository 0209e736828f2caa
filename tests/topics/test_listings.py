"""A blog is grouped by subject, whatever its archives put side by side."""

import re

import pytest
from sites import article, page, paths, read, summarize

from hiersum.topics.listings import listings

THEMES = ["pear", "plum", "hazel"]


def teaser(path, post, paragraphs):
    title, quoted = re.search("<h1>(.*?)</h1>", post)[1], re.findall("<p>.*?</p>", post)
    return f'<h2><a href="/{path}">{title}</a></h2>{"".join(quoted[:paragraphs])}'


def blog(address, paragraphs):
    """Each month has a post on each theme, and a page that quotes them."""
    site = {}
    for month in range(1, 10):
        archive = f"2025/{month:02}/"
        back = f'<div><a href="/{archive}">Month {month}</a></div>'
        posts = {
            address.format(month, theme): article(theme, month, before=back) for theme in THEMES
        }
        teasers = (teaser(path, post, paragraphs) for path, post in posts.items())
        site |= posts | {archive: page(f"Month {month}", after="".join(teasers))}
    return site


@pytest.mark.parametrize("paragraphs", [1, 3], ids=["excerpts", "whole posts"])
@pytest.mark.parametrize("address", ["2025/{:02}/{}", "{}-{}"])
def test_posts_group_by_theme_and_not_by_month(address, paragraphs):
    site = blog(address, paragraphs)
    assert len(listings(read(site).pages)) == 9
    root = summarize(site).root
    assert paths(root) == site.keys()
    themes = [{t for t in THEMES for path in paths(child) if t in path} for child in root.children]
    assert sorted(map(sorted, themes)) == [["hazel"], ["pear"], ["plum"]]
    quotes = (quote for topic in root.walk() for quote in (topic.label, *topic.summary))
    assert not any(quote.url.endswith("/") for quote in quotes)


def test_a_hub_of_teasers_still_heads_a_section_whose_pages_belong_together():
    site = {}
    for theme in THEMES:
        posts = {f"{theme}/{number}": article(theme, number) for number in range(4)}
        teasers = "".join(teaser(path, post, 1) for path, post in posts.items())
        site |= posts | {f"{theme}/": page(f"All about the {theme}", after=teasers)}
    names = {child.name for child in summarize(site).root.children}
    assert names == {f"All about the {theme}" for theme in THEMES}
