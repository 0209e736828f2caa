"""A page's structure, and its text as Markdown."""

import random
import re

import pytest
from lxml import html
from markdown_it import MarkdownIt
from sites import SITE, body, parse

from hiersum.export.page_markdown import joined, markdown_of, passages_of
from hiersum.model.content import Block, Cell

TABLE = (
    "<table><thead><tr><td>Tree<td colspan=2>Crates<tbody><tr><td rowspan=2>Pear<td>1<td>2<tr><td>3"
)


def blocks_of(markup):
    return parse(body(f"<html lang=en>{markup}")).blocks


@pytest.mark.parametrize(
    ("markup", "markdown"),
    [
        ('<ol type=a><li>Dig<li data-marker="<b>">Sow', "- a. Dig\n- \\<b> Sow"),
        ("<h3>Pears</h3><details><summary>When?</summary>Now", "### Pears\n\n#### When?\n\nNow"),
        (
            '<p>A mapping and <a href="/b">map</a>!<a href="/c">c</a>',
            f"A mapping and [map]({SITE}b)\\![c]({SITE}c)",
        ),
        (
            "<ol start=9><li>a<ul><li>b<li>c</ul><li><p>d<p>e</ol>",
            "9. a\n   - b\n   - c\n10. d\n\n    e",
        ),
        ("<blockquote><p>a<p>b</blockquote><p>c", "> a\n>\n> b\n\nc"),
        ("<pre>\nif a:\n\t``` *b*</pre>", "````\nif a:\n\t``` *b*\n````"),
        ("<pre><div>a</div><div>  b<br></div>c</pre>", "```\na\n  b\nc\n```"),
        (TABLE, "| Tree | Crates |  |\n| --- | --- | --- |\n| Pear | 1 | 2 |\n|  | 3 |  |"),
        ("<table><tr><td><h1>Pears</h1><td><p>Laid out</table>", "# Pears\n\nLaid out"),
    ],
)
def test_structure_becomes_markdown(markup, markdown):
    assert markdown_of(blocks_of(markup)) == markdown


def test_a_heading_has_its_anchor():
    markup = '<h2 id="a">A</h2><section id="b"><h2>B</h2></section><h2><a name="c"></a>C</h2><h2>D'
    assert [block.anchor for block in blocks_of(markup)] == ["a", "b", "c", ""]


def test_a_text_that_begins_within_a_table_has_its_head():
    assert joined(passages_of(blocks_of(TABLE))[1:]).startswith("| Tree | Crates |  |\n| ---")


def test_what_a_cut_or_a_table_parts_from_its_list_does_not_become_code():
    steps = "<ol start=10><li><p>a<p>b<pre>if c:\n  d</pre><li><p>e<p>f</ol>"
    assert (
        joined(passages_of(blocks_of(steps))[1:]) == "b\n\n```\nif c:\n  d\n```\n\n11. e\n\n    f"
    )
    assert markdown_of(blocks_of(f"<ol start=10><li>a{TABLE}</table><p>b")).endswith("|\n\nb")


def test_page_text_stays_text():
    chance, render = random.Random(0), MarkdownIt("commonmark").enable("table").render
    signs = [*"#*_`[]()<>|!&\\-+=~:.", "1.", " ", "a", "&amp;", "<b>", "---"]
    for _ in range(400):
        before, after = ("".join(chance.choices(signs, k=3)) for _ in "ab")
        text = " ".join(f"{before}word{after}".split())
        shape = chance.choice([{}, {"marker": "-", "nest": (1,)}, {"cell": Cell(1, 0, 0)}])
        links = chance.choice([{}, {"links": (SITE,), "link_texts": ("word",)}])
        markdown = markdown_of([Block(text, "paragraph", **shape, **links)])
        assert re.sub(r"\s+", " ", html.fromstring(render(markdown)).text_content()).strip() == text
