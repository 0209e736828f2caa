"""From one page's bytes to its blocks and links."""

import random
import re

import pytest
from sites import SITE, body, coin, parse

from hiersum.export.page_markdown import markdown_of
from hiersum.read import formats as readers
from hiersum.read.content.content import extract
from hiersum.read.content.kinds import page_kinds
from hiersum.read.content.rules import learn_rules
from hiersum.read.formats.parse import Selectors

TAGS = (
    "a b blockquote body br caption dd details div dl dt em figure font footer form h1 h2"  # noqa: SIM905
    " head hr html li main nav ol p pre section span summary table td th tr ul x-card".split()
)
ATTRIBUTES = ("", "", " href=x.html", ' href="#top"', ' href="http://["', " class=menu", " id", "/")
SCRAPS = (
    "<", ">", "</", "<!--", "-->", "<![CDATA[", "<?php", "&", "&#0;", "&#xD800;", "\0", '"', "=",
    "<script>", "</script>", "<style>", "<svg>", "</svg>", "<select>", "<textarea>", "<title>",
    "<template>", "</template>", "<plaintext>", "<frameset>", "<rt>", "<img alt=", "<a href>",
    "<sup>", "</sup>", "<span hidden>", "<i class=icon>", "<button>", "<time datetime=2024-13-45>",
    "<td colspan=9999999 rowspan=²>", "<ol start=-1>", "<math>", "<input type=password>",
    "<div class=comments>", "<p class=tags>", "<article>", "<aside>", "<div class=crumbs>", "\x01",
    '<script type=application/ld+json>{"@type":[1,{}],"@graph":[[]]}</script>', "<h2><a href=b>",
    '<template id="a"></template>', '<div hidden id="b">', '<script>f("a","b")</script>', "Ripe.",
    "<dialog>", "<del>", "<sub>", "<mfrac>", "<ol reversed type=i>", "<p class=dropcap>",
    "<p hidden>",
    "<base href=//>", "<html lang>", "<meta charset=", "<link rel=up href>", "日本", "¶", "<meta",
)  # fmt: skip


def parsed(markup):
    return parse(body(f'<html lang="en">{markup}', "garden/page.html"))


def texts(markup):
    return [block.text for block in parsed(markup).blocks]


def tag(chance):
    name = chance.choice(TAGS)
    return f"</{name}>" if chance.random() < 0.4 else f"<{name}{chance.choice(ATTRIBUTES)}>"


def test_each_block_has_its_kind():
    page = parsed(
        """<title>Pears</title><h2>Picking</h2><p>Lift the fruit.</p><ul><li>Ladder</li></ul>
        <blockquote><p>Never pull.</p></blockquote><pre>pick --all</pre>
        <table><caption>Yields</caption><tr><td>Ten crates</td></tr></table>
        <img src="pear.png" alt="A ripe pear">"""
    )
    assert page.title == "Pears"
    assert [(block.kind, block.text) for block in page.blocks] == [
        ("heading", "Picking"),
        ("paragraph", "Lift the fruit."),
        ("item", "Ladder"),
        ("quote", "Never pull."),
        ("code", "pick --all"),
        ("caption", "Yields"),
        ("cell", "Ten crates"),
        ("caption", "A ripe pear"),
    ]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>Un<b>ripe</b>\n  pears &amp; <i>plums</i>", ["Unripe pears & plums"]),
        ("<p>one<br>two", ["one two"]),
        ("<div>before<p>within</p>after</div>", ["before", "within", "after"]),
        ("<p>a<script>b</script><style>c</style><!-- d --><template>e</template>", ["a"]),
        ("<p><ruby>梨<rt>なし</rt></ruby>の木", ["梨の木"]),
        ('<h2>Pruning<a href="#pruning">¶</a></h2>', ["Pruning"]),
        ("<p>* * *</p><p>\xa0</p>", []),
        ("<p>red\x1b[31m alert\u202e", ["red[31m alert"]),
        ("<body><p>inside</p></body></html><p>after the end</p>", ["inside", "after the end"]),
        ("<svg><title>Icon</title></svg><p>after an icon", ["after an icon"]),
        ('<iframe src="map.html"></iframe><p>after a frame', ["after a frame"]),
        ("<p>cut off in the mid", ["cut off in the mid"]),
        ("<p><ruby>梨<rp>(</rp><rt>なし</rt><rp>)</rp></ruby>の木", ["梨の木"]),
        ("<p>梨子要放在\n  仓库里，\n慢慢 成熟\nin May", ["梨子要放在仓库里，慢慢 成熟 in May"]),
        ('<span class="amount">$5</span><span class="period">a month</span>', ["$5 a month"]),
        ('<span class="text">Un</span><span class="text bold">ripe</span>', ["Unripe"]),
        ('<span class="initial">P</span><span class="rest">ears</span>', ["Pears"]),
        ("<p>배를\n딴다", ["배를 딴다"]),
        ("<p>Klein&shy;gar<wbr>ten&#8203;bau", ["Kleingartenbau"]),
        ('<p><span class="material-icons">schedule</span>Open daily', ["Open daily"]),
        ('<p><i class="material-symbols-outlined">check_circle</i> Ripe', ["Ripe"]),
        ('<p>Ripe <span aria-hidden="true">arrow_forward</span>', ["Ripe"]),
        ('<p>Ripe <img class="emoji" alt="pear"> today <img alt="tick mark">', ["Ripe today"]),
        ('<p><a href="a">Map<span class="sr-only"> (opens in a new tab)</span></a>', ["Map"]),
        ('<p><span aria-hidden="true">£4</span><span class="sr-only">4 pounds</span>', ["£4"]),
        ('<p><span class="sr-only">4 pounds</span> <span aria-hidden="true">£4</span>', ["£4"]),
        ("<p>Watch <video src=a>Your browser cannot play this.</video>it", ["Watch it"]),
        ("<p>Pears <noscript>Turn scripts on.</noscript>keep", ["Pears keep"]),
        ('<p>Picked <span style="display: none">2024-09-01T08:00</span>early', ["Picked early"]),
        ('<p>Ripe<span hidden>{"id": 7, "sku": "a b c d e"}</span>', ["Ripe"]),
        ("<p>Pick them hard.<button>Read more</button>", ["Pick them hard."]),
        ("<p>Press <button>Save</button> twice", ["Press Save twice"]),
        ("<pre><button>Copy</button><span class=lineno>1</span>pick</pre>", ["pick"]),
        ("<div><template shadowrootmode=open><p>drawn</template></div>", ["drawn"]),
        ('<p>Ripe.<sup><a href="#n1">1</a></sup> Sweet.<sup>2</sup> Soft', ["Ripe. Sweet. Soft"]),
        ('<p>Ripe<a href="#n1"><sup>1</sup></a>. Sweet.<a href="#n">[2]</a>', ["Ripe. Sweet."]),
        (
            '<p>Pears<sup><a href="#n">3</a></sup> keep in 5 m<sup>2</sup>',
            ["Pears[3] keep in 5 m²"],
        ),
        ("<p>Ripe.<sup>[citation needed]</sup> Sweet.", ["Ripe. Sweet."]),
        (
            '<p>So <span style="display:none"><math><mi>x</mi><annotation>\\chi</annotation></math>'
            '</span><img aria-hidden="true" alt="chi"> grows',
            ["So x grows"],
        ),
        (
            '<p>So <span class="MathJax_Preview">x</span><span><nobr aria-hidden="true">x</nobr>'
            '<span class="MJX_Assistive_MathML"><math><mi>x</mi></math></span></span> grows',
            ["So x grows"],
        ),
        (
            '<main><!--$?--><template id="B:0"></template><p>Loading</p><!--/$--><p>end</p></main>'
            '<div hidden id="S:0"><p>late</p></div><script>$RC("B:0","S:0")</script>',
            ["late", "end"],
        ),
    ],
)
def test_blocks_hold_what_a_reader_sees(markup, expected):
    assert texts(markup) == expected


@pytest.mark.parametrize("opening", ["<div>", "<span>", "<ul><li>", "<table><tr><td>"])
def test_deep_nesting_loses_nothing(opening):
    assert texts(f"<p>top</p>{opening * 3000}bottom<p>end") == ["top", "bottom", "end"]


def test_links_are_resolved_and_listed_once():
    hrefs = [
        "b.html#x",
        "../c",
        "b.html",
        "#top",
        "mailto:a@example.org",
        "//Example.com",
        "http://[",
    ]
    page = parsed("".join(f'<p>See <a href="{href}">this</a>.</p>' for href in hrefs))
    assert page.links == (SITE + "garden/b.html", SITE + "c", "https://example.com/")


def test_a_query_is_sent_in_the_pages_encoding():
    page = parse(
        body('<a href="?q=Grün">Grün</a>'.encode("cp1252"), "a", "text/html; charset=cp1252")
    )
    assert page.links == (SITE + "a?q=Gr%FCn",)


def test_a_scripts_route_is_a_page():
    page = parsed('<a href="#/guide">Guide</a> <a href="#part">Part</a>')
    assert page.links == (SITE + "garden/page.html#/guide",)


def test_the_first_base_element_moves_links():
    page = parsed('<base href="/shed/"><base href="/barn/"><a href="hoe.html">Hoe</a>')
    assert page.links == (SITE + "shed/hoe.html",)


def test_a_block_that_is_only_a_link_is_no_prose():
    page = parsed('<p><a href="a">All the pears</a></p><p>Store <a href="b">pears</a> cold.</p>')
    assert [block.is_prose for block in page.blocks] == [False, True]
    assert [block.links for block in page.blocks] == [(SITE + "garden/a",), (SITE + "garden/b",)]


def test_a_link_around_several_blocks_counts_in_each():
    page = parsed('<a href="/card"><div>Quince</div><div>A hard fruit</div></a><p>Other text</p>')
    assert [block.links for block in page.blocks] == [(SITE + "card",), (SITE + "card",), ()]


@pytest.mark.parametrize(
    ("content", "content_type"),
    [
        ("<p>Grüße".encode("latin-1"), "text/html; charset=iso-8859-1"),
        ("<meta charset=windows-1252><p>Grüße".encode("cp1252"), "text/html"),
        ("<meta charset=windows-1252><p>Grüße".encode(), "text/html; charset=utf-8"),
        ('<?xml version="1.0" encoding="iso-8859-1"?><p>Grüße'.encode("latin-1"), "text/html"),
        ("<p>Grüße".encode("utf-16"), "text/html"),
        ("<p>Grüße".encode(), "text/html; charset=no-such-thing"),
    ],
)
def test_encodings(content, content_type):
    [block] = parse(body(content, content_type=content_type)).blocks
    assert block.text == "Grüße"


def test_plain_text_is_split_at_blank_lines_and_holds_no_markup():
    page = parse(body("One line\r\nand <b> more.\r\n \r\nNext.", content_type="text/plain"))
    assert [block.text for block in page.blocks] == ["One line and <b> more.", "Next."]


@pytest.mark.parametrize("seed", range(4))
def test_tags_in_any_order_lose_no_word(seed):
    chance = random.Random(seed)
    for _ in range(100):
        words = [coin(chance) for _ in range(30)]
        markup = "".join(f"{tag(chance)}{tag(chance)} {word} " for word in words)
        assert " ".join(texts(markup)).split() == words, markup


@pytest.mark.parametrize("seed", range(4))
def test_broken_markup_gives_clean_blocks_and_absolute_links(seed):
    chance = random.Random(seed)
    for _ in range(150):
        pieces = (chance.choice([chance.choice(SCRAPS), tag(chance), " ab "]) for _ in range(40))
        content = bytearray(f"<html lang=en><p>first</p>{''.join(pieces)}".encode())
        content[chance.randrange(30, len(content))] = chance.randrange(256)
        page = parse(body(bytes(content[: chance.randrange(30, len(content))])))
        assert page.blocks[0].text == "first"
        assert not any(re.search(r"[\0-\x1f]|^ | $|  |^$", block.text) for block in page.blocks)
        assert all(link.startswith(("http://", "https://")) for link in page.links)


@pytest.mark.parametrize("selectors", [Selectors(), Selectors(("main", "td"), ("p, nav",))])
def test_any_markup_is_read_to_the_end(selectors):
    chance = random.Random(len(selectors.drop))
    pieces = [chance.choice([chance.choice(SCRAPS), tag(chance), " the ab "]) for _ in range(400)]
    markups = ["".join(pieces[start : start + 60]) for start in chance.choices(range(340), k=150)]
    bodies = [body(f"<html lang=de>{markup}", f"{n}") for n, markup in enumerate(markups)]
    pages = [page for each in bodies for page in readers.read(each, selectors) if page.blocks]
    rules = learn_rules(pages, selectors)
    contents = [extract(page, rules.of(page)) for page in pages]
    assert all(markdown_of(content.blocks) for content in contents)
    assert all(content.terms.count("\n") + 1 == len(content.blocks) for content in contents)
    assert len(page_kinds(contents)) == len(pages) > 50
