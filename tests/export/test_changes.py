"""The changes as an email and as a feed."""

import random
from dataclasses import replace

import feedparser
import lxml.html
import pytest
from markdown_it import MarkdownIt
from trees import HOSTILE, SITE, TIME, garden

from hiersum.changes.marks import differing, marked
from hiersum.changes.records import Changes, Difference, PageChange, PageChanges
from hiersum.export import atom, changes_html, changes_markdown
from hiersum.plain import plain


def from_markdown(changes):
    return MarkdownIt().render(changes_markdown.render(changes, "Garden"))


def from_html(changes):
    return changes_html.render(changes, "Garden")


def from_feed(changes):
    return feed(changes).entries[0].content[0].value


def feed(*history):
    parsed = feedparser.parse(atom.feed(garden().tree, history).encode(), sanitize_html=False)
    assert (parsed.version, parsed.bozo) == ("atom10", False)
    return parsed


def edited(*diff, url=SITE, title="Honey", **more):
    page = PageChange(url, title, None, None, diff=diff, **more)
    return Changes(2, 1, TIME, PageChanges(edited=(page,)))


FORMATS = pytest.mark.parametrize("html", [from_markdown, from_html, from_feed])


@FORMATS
def test_the_words_that_differ_are_marked_and_a_cut_is_told(html):
    shown = lxml.html.fromstring(
        html(edited(Difference("A jar costs 6 pounds.", "A jar costs 8 pounds."), omitted=7))
    )
    assert shown.xpath("//del/text() | //ins/text() | //strong/text()") == ["6", "8"]
    assert "Now: A jar costs 8 pounds." in " ".join(shown.text_content().split())
    assert "and 7 more" in shown.text_content()


@FORMATS
def test_a_page_at_a_new_address_is_one_entry(html):
    pages = PageChanges(
        added=(PageChange(f"{SITE}hives", "Bees", None, None, former_url=f"{SITE}bees"),),
        removed=(PageChange(f"{SITE}bees", "Bees", None, None),),
    )
    [item] = lxml.html.fromstring(html(Changes(2, 1, TIME, pages))).xpath("//li")
    assert " ".join(item.text_content().split()) == f"New address: Bees (was at {SITE}bees)"


@FORMATS
@pytest.mark.parametrize("text", HOSTILE)
def test_text_stays_text(html, text):
    text = plain(text)
    diff = Difference(f"Old words {text}", f"New words {text}"), Difference(None, text)
    shown = lxml.html.fromstring(html(edited(*diff, url="javascript:alert(1)", title=text)))
    assert not shown.xpath("//a | //b | //img | //script | //code | //em")
    assert shown.text_content().count(text) == 4


def test_the_feed_has_an_entry_for_each_run():
    changes = garden().changes
    first = replace(changes, run=1, since=None, time="2026-02-01T00:00:00Z")
    parsed = feed(changes, first)
    assert (parsed.feed.title, parsed.feed.updated) == ("Changes in Garden", TIME)
    assert parsed.feed.author == "hiersum"
    new, old = parsed.entries
    assert new.title == f"Run 2: {changes}"
    content = lxml.html.fromstring(new.content[0].value)
    assert sorted(content.xpath("//a/text()")) == ["Bottling", "Flour", "Skeps", "source"]
    assert "Warm the jars." in content.text_content()
    assert "Apiary, into Honey; Hives" in content.text_content()
    assert "first tree" in old.content[0].value
    assert new.id != old.id == feed(first).entries[0].id


@pytest.mark.parametrize(
    ("was", "now", "words"),
    [
        ("It costs £6.50 a jar.", "It costs £6.75 a jar.", ("6.50", "6.75")),
        ("価格は400円です", "価格は500円です", ("400", "500")),
        ("Add 1/3 cup.", "Add 2/3 cup.", ("1/3", "2/3")),
        (
            "See this <https://a.example/x>.",
            "See this <https://a.example/y>.",
            ("<https://a.example/x>", "<https://a.example/y>"),
        ),
        ("Pick them early.", "Pick them very early.", ("", "very")),
    ],
)
def test_whole_words_are_marked(was, now, words):
    assert differing(was, now) == words


def test_the_pieces_join_to_the_text_and_agree_where_they_are_not_marked():
    chance = random.Random(0)
    for _ in range(200):
        texts = [
            "".join(chance.choices(["pear ", "plum, ", "1.5", " ", "梨"], k=chance.randrange(30)))
            for _ in "ab"
        ]
        sides = marked(Difference(*texts))
        assert ["".join(piece.text for piece in side) for side in sides] == texts
        assert len({"".join(p.text for p in side if not p.differs) for side in sides}) == 1
