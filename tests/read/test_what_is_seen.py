"""No false number and no unseen text: a page's blocks say what a browser shows."""

import pytest
from sites import SITE, body, parse

from hiersum.language.terms import terms
from hiersum.read.formats.html import blocks_in

NOTE = "Delete this note before publishing."


def seen(markup):
    return " | ".join(block.text for block in blocks_in(SITE, markup))


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("10<sup>9</sup> cells, or 10<sup>-4</sup>.", "10⁹ cells, or 10⁻⁴."),
        ("in 2019<sup>3</sup> and", "in 2019³ and"),
        ("in 2019<sup><a href='#n'>3</a></sup> and", "in 2019[3] and"),
        ("in 2019.<sup>12</sup> And", "in 2019. And"),
        ("aged 85.<sup>12</sup> It costs 6,<sup>10</sup> €", "aged 85. It costs 6,10 €"),
        ("carbon, <sup>14</sup>C", "carbon, ¹⁴C"),
        ("2<sup>n</sup>, e<sup>2x</sup>, 1<sup>st</sup>, A<sup>®</sup>", "2^n, e^(2x), 1st, A®"),
        ("$4<sup>.99</sup> or £4<small>99</small> <small>each</small>", "$4.99 or £4.99 each"),
        ("<b>$10</b><span>a month</span>, <label>Size</label><b>Big</b>", "$10 a month, Size Big"),
        ('<span style="float: left">T</span>\nhe <a hidden href="trap">old</a> tree', "The tree"),
        ("<div>$</div><div>50</div><p>or<div>45</div><div>€</div>", "$50 | or | 45 €"),
        ("H<sub>2</sub>O and x<sub>i</sub>", "H₂O and x_i"),
        ("<a href=a>1</a><a href=b>2</a><b>3</b><a href=c>10</a>", "1 2 3 10"),
        ("1<small>1/2</small> cups", "1 1/2 cups"),
        ('<span class="mi">0</span><span class="n">x1f</span>', "0x1f"),
        ("1<sup>1</sup>/<sub>2</sub> cups, 2<sup>5</sup>⁄<sub>16</sub>", "1½ cups, 2 5/16"),
        ("1<span class=sr-only>+</span><span>1</span>⁄<span>2</span>", "1 1⁄2"),
        ("€4<sup>99</sup>, €5.<sup>49</sup>, 6<sup>10</sup> €", "€4.99, €5.49, 6.10 €"),
        ("<sup>$</sup>1,204<sup>99</sup> or $4.50<sup>12</sup>", "$1,204.99 or $4.50¹²"),
        ('<span class="whole">$14</span><span class="price-fraction">99</span>', "$14.99"),
        ('10<span style="vertical-align: super">6</span>', "10⁶"),
        ('<style>.c1{vertical-align:super}</style>10<span class="c2 c1">6</span>', "10⁶"),
        ("<math><msup><mn>10</mn> <mn>9</mn></msup></math>", "10⁹"),
        ("<math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cups", "1 1/2 cups"),
        ("<math><msqrt><mi>x</mi><mo>+</mo><mn>1</mn></msqrt></math>", "√(x+1)"),
        ("costs <del>£42.00</del> <ins>£29.00</ins>", "costs £29.00"),
        ("is 1<s>0</s>5", "is 15"),
        ('<span style="text-decoration:line-through">£42</span> £29', "£29"),
        ('<span class="old-price">£42</span> £29', "£29"),
        ("<p>A</p><del><p>B</p><ul><li>C</ul></del><p class=line-through>D<p>E", "A | E"),
        ('text<a epub:type="noteref" href="n.xhtml#a">1</a> goes on', "text[1] goes on"),
        ('text<a href="#a">1</a> goes on, see <a href="#b">2</a>', "text[1] goes on, see 2"),
        ('<span class="privacy">PUBLIC</span><a href="/a" class="button">GO</a>', "PUBLIC GO"),
        ('<span class="badge">NEW</span>Spades', "NEW Spades"),
        ("<span>PUBLIC</span><button>Activate</button>", "PUBLIC Activate"),
        ('<a href="a">Monthly</a><a href="b">Yearly</a>', "Monthly Yearly"),
        ('<span class="dropcap">T</span> he tree', "The tree"),
        ('<span class="dropcap">A</span> tree', "A tree"),
        ('<span class="dropcap">“T</span><span class="small-caps">he</span> tree', "“The tree"),
        ('<div class="dropcap">T</div>\n<p>he tree</p>', "The tree"),
    ],
)
def test_text_is_as_it_is_shown(markup, text):
    assert seen(markup) == text


def test_a_raised_figure_leaves_its_word_to_be_found():
    assert terms("CO₂ in 2019³, pears¹ per m²", "en") == terms("CO2 in 2019, pears per m2", "en")


@pytest.mark.parametrize(
    ("markup", "is_read"),
    [
        ("<p hidden>{}</p>", False),
        ('<div id="memo" style="display: none"><p>{}</p></div>', False),
        ('<div class="note d-none">{}</div>', False),
        ('<style>.memo {{ display: none }}</style><p class="memo">{}</p>', False),
        ("<p>Ripe. <span hidden>{}</span></p>", False),
        ("<div hidden>{}<p><button>Send</button></div>", False),
        ("<p>Ripe. <span hidden>{}</span> <button>Show</button></p>", True),
        ('<p class="hidden md:block">{}</p>', True),
        ('<style>@media print {{ .memo {{ display: none }} }}</style><p class="memo">{}</p>', True),
        ('<a href="#memo">Memo</a><p>One<p>Two<div id="memo" hidden>{}</div>', True),
        ("<h2><button>Memo</button></h2><div hidden>{}</div>", True),
        ("<div hidden>{}</div><button>Show</button>", True),
        ("<div hidden>{}</div><button type=submit>Weiter</button>", False),
        ("<div><button>Add to cart</button><p hidden>{}</div>", False),
        ("<div><input type=search><p hidden>{}</div>", False),
        ('<div class="plans a">Monthly</div><div class="plans b" hidden>{}</div>', True),
        ("<select><option>A</select><div>Monthly</div><div hidden>{}</div>", True),
        ("<h2>What else?</h2><div hidden>{}</div>", True),
        ('<div role="tabpanel" hidden>{}</div>', True),
        ('<div class="accordion"><h2>Memo</h2><div hidden>{}</div></div>', True),
        ("<div><div><button>A</button></div><div><p>1<p>2<p hidden>{}</div></div>", True),
    ],
)
def test_hidden_text_is_read_only_if_a_reader_can_open_it(markup, is_read):
    text = "<h1>Pears</h1><p>Pears ripen best in a cellar that is cool and dark, in some weeks.</p>"
    page = parse(body(f"<html lang=en><main>{text}{markup.format(NOTE)}<p>End</p></main>"))
    assert any(NOTE in block.text for block in page.blocks if not block.aside) == is_read


def test_a_page_that_is_hidden_until_it_has_loaded_is_read():
    page = parse(body(f"<html lang=en><p>Loading<div hidden><h1>Pears</h1><p>{NOTE}</div>"))
    assert not any(block.aside for block in page.blocks)


@pytest.mark.parametrize(
    ("markup", "markers"),
    [
        ("<ol start=4><li>a<li value=9>b<li>c", "4. 9. 10."),
        ("<ol type=a start=26><li>a<li>b", "z. aa."),
        ('<ol style="list-style-type: upper-roman" start=8><li>a<li>b', "VIII. IX."),
        ("<ol reversed><li>a<li>b<li>c</ol>", "3. 2. 1."),
        ("<ol reversed start=1><li>a<li>b<li>c</ol>", "1. 0. -1."),
        ('<ol><li data-marker="1.2">a<ul><li data-marker="(a)">b<li>c', "1.2 (a) -"),
    ],
)
def test_items_have_the_labels_that_are_shown(markup, markers):
    assert " ".join(block.marker for block in blocks_in(SITE, markup)) == markers


def test_a_masked_mail_address_is_restored_and_is_no_link():
    code = bytes([7, *(byte ^ 7 for byte in b"ann@example.org")]).hex()
    mask = f'<span class="__cf_email__" data-cfemail="{code}">[email&#160;protected]</span>'
    page = parse(body(f'<p>Write to <a href="/cdn-cgi/l/email-protection#{code}">{mask}</a>.'))
    assert (page.blocks[0].text, page.links) == ("Write to ann@example.org.", ())


@pytest.mark.parametrize(
    "source",
    [
        '//<![CDATA[\n{"@type": "Article", "url": "//a", "datePublished": "2021-06-14"}\n//]]>',
        '/*<![CDATA[*/{"@type": "Article", "datePublished": "2021-06-14",};/*]]>*/',
        '{"@type": "Article", "name": "The "best" pear" "datePublished": "2021-06-14"}',
        "{'@type': 'Article', 'datePublished': 'June 14, 2021'}",
        "{&quot;@type&quot;:&quot;Article&quot;,&quot;datePublished&quot;:&quot;2021-06-14&quot;}",
    ],
)
def test_untidy_json_ld_gives_its_date(source):
    page = parse(body(f'<html lang=en><script type="application/ld+json">{source}</script><p>a'))
    assert page.metadata.published == "2021-06-14"
