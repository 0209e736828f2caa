from dataclasses import replace

import lxml.html
from trees import HOSTILE, SITE, garden, hostile, topic

from hiersum.model.tree import Page
from hiersum.plain import plain


def test_repr_is_one_short_line():
    tree = garden().tree
    assert repr(tree) == "<Tree 'Garden': 9 pages, 5 topics>"
    assert repr(tree.root.children[1]) == "<Topic t2 'Bread': 2 pages>"


def test_a_notebook_shows_an_outline_that_is_open_at_the_top():
    outline = lxml.html.fromstring(garden().tree._repr_html_())
    assert outline.xpath("//details[@open]/summary/b/text()") == ["Garden"]
    assert outline.xpath("div/details/div/details/summary/b/text()") == ["Honey", "Hives"]
    assert outline.xpath("//a[.='Flour']/@href") == [f"{SITE}t2/0.html"]


def test_page_text_stays_text_in_a_notebook():
    outline = lxml.html.fromstring(hostile().tree._repr_html_())
    assert outline.xpath("//a/text()") == list(map(plain, HOSTILE))
    assert not outline.xpath("//script | //img")
    scripted = replace(topic("t0", "A", ["A"]), pages=(Page("javascript:alert(1)", "Run"),))
    assert "javascript" not in scripted._repr_html_()
