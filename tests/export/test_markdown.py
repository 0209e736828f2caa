import random
import re
import string
from dataclasses import replace

import lxml.html
import pytest
from markdown_it import MarkdownIt
from trees import HOSTILE, SITE, garden, hostile, publication, topic

from hiersum.errors import HiersumError
from hiersum.export import render
from hiersum.export.markdown import escape, link
from hiersum.model.tree import Overview, Page, Quote
from hiersum.plain import plain

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# The pattern by which llmstxt.org's own parser reads an item.
ITEM = re.compile(r"-\s*\[(?P<title>[^\]]+)\]\((?P<url>[^\)]+)\)(?::\s*(?P<note>.*))?")


def read(text):
    return lxml.html.fragment_fromstring(READER.render(text), create_parent=True)


def texts(document, path):
    return [element.text_content() for element in document.xpath(path)]


def test_topics_are_headings_with_their_quotations_and_pages():
    document = read(render(garden(), "markdown"))
    assert texts(document, "h1") == ["Garden"]
    assert texts(document, "h2") == ["Bees", "Bread", "Unplaced pages"]
    assert texts(document, "h3") == ["Honey", "Hives"]
    assert texts(document, "h3[1]/following::ul[1]/li") == ["Harvesting", "Extracting", "Bottling"]
    assert texts(document, "blockquote[1]/p")[2] == "Garden comes last. (Home)"
    assert document.xpath("ul//a/@href")[0] == f"{SITE}t0/0.html"


def described():
    pages = (Page(f"{SITE}tin", "Tin loaf", "2021-03-04T10:00:00Z"), Page(f"{SITE}rye", "Rye"))
    bread = replace(
        topic("t1", "Bread", ["Tin loaf"]),
        pages=pages,
        label=Quote("A well-greased tin helps.", pages[0].url, example=True),
        summary=(Quote("All about rye.", pages[1].url, description=True),),
        overview=Overview("Loaves (2); 2021"),
    )
    return publication(replace(topic("t0", "Garden", ["Home"]), children=(bread,)))


def test_the_overview_comes_first_and_an_example_names_its_page():
    document = read(render(described(), "markdown"))
    assert texts(document, "h2[1]/following-sibling::p")[:2] == ["Loaves (2); 2021", "Examples:"]
    assert texts(document, "blockquote[2]/p") == [
        "A well-greased tin helps. (Tin loaf)",
        "All about rye. (the description of Rye)",
    ]
    assert document.xpath("blockquote[2]//@href") == [
        f"{SITE}tin#:~:text=A%20well%2Dgreased%20tin%20helps.",
        f"{SITE}rye",
    ]
    assert texts(document, "ul[2]/li") == ["Tin loaf (2021-03-04)", "Rye"]


def test_in_llms_txt_the_overview_is_a_topics_first_item():
    first = render(described(), "llms-txt").partition("## Bread\n\n")[2].splitlines()[0]
    note = "Overview of this topic's pages: Loaves (2); 2021"
    assert ITEM.fullmatch(first).groups() == ("Bread", f"{SITE}tin", note)


@pytest.mark.parametrize("format", ["markdown", "llms-txt"])
def test_page_text_stays_text(format):
    document = read(render(hostile(), format))
    assert texts(document, "ul/li/a") == list(map(plain, HOSTILE))
    # The first topic has the site's name, which llms.txt does not repeat.
    first = "Overview" if format == "llms-txt" else plain(HOSTILE[0])
    assert texts(document, "h2")[:-1] == [first, *map(plain, HOSTILE[1:])]
    assert {element.tag for element in document.iterdescendants()} == {
        *("h1", "h2", "blockquote", "p", "ul", "li", "a")
    }
    assert all(url.startswith(SITE) for url in document.xpath("//@href"))


def test_any_text_reads_back_wherever_it_stands():
    chance = random.Random(1)
    pieces = [*string.punctuation, " ", " ", "a", "1", "é", "&amp;", "&#60;", "__", "---", "<b>"]
    for _ in range(500):
        text = plain("".join(chance.choices(pieces, k=chance.randint(1, 6)))) or "a"
        for lead, path in ("", "p"), ("# ", "h1"), ("> ", "blockquote/p"), ("- ", "ul/li"):
            [element] = read(lead + escape(text)).xpath(path)
            assert (element.text, len(element)) == (text, 0)
        assert texts(read(link(text, SITE)), "p/a") == [text]


def test_nothing_in_a_url_ends_its_link():
    document = read(link("A", f"{SITE}a b)<c>\\?d&copy;=1&e=%20"))
    assert document.xpath("//@href") == [f"{SITE}a%20b%29%3Cc%3E%5C?d&copy;=1&e=%20"]


def test_llms_txt_is_a_title_a_summary_and_flat_lists():
    text = render(replace(garden(), notes={f"{SITE}t3/0.html": "Take full frames."}), "llms-txt")
    document = read(text)
    assert [element.tag for element in document] == ["h1", "blockquote", *["h2", "ul"] * 6]
    assert texts(document, "h2") == [
        "Overview",
        "Bees",
        "Bees > Honey",
        "Bees > Hives",
        "Bread",
        "Optional",
    ]
    items = [item.groups() for item in ITEM.finditer(text)]
    assert len(items) == 10
    assert items[2] == ("Harvesting", f"{SITE}t3/0.html", "Take full frames.")


def test_brackets_in_a_title_do_not_end_an_llms_txt_link():
    text = render(publication(topic("t0", "C", ["argv[0]"])), "llms-txt")
    assert ITEM.fullmatch(text.splitlines()[-1])["url"] == f"{SITE}t0/0.html"


def test_a_word_budget_is_kept_and_shared_among_the_topics(caplog):
    for words in range(10, 60):
        assert len(render(garden(), "llms-txt", words).split()) <= words
    caplog.clear()
    titles = texts(read(render(garden(), "llms-txt", 39)), "ul/li")
    assert titles == ["Home", "Keeping bees", "Harvesting", "Frames", "Flour", "Blank"]
    assert caplog.messages == ["The word budget has room for 6 of 10 links."]


def test_a_word_budget_counts_text_without_spaces():
    with pytest.raises(HiersumError, match="alone take 17 words"):
        render(publication(topic("t0", "養蜂の手引き本集", ["巣箱"])), "llms-txt", 12)
