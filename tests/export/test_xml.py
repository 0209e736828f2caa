import io
from dataclasses import replace

import feedparser
import lxml.html
import networkx
from lxml import etree
from trees import HOSTILE, SITE, TIME, garden, hostile

from hiersum.export import atom, render
from hiersum.plain import plain


def opml(publication):
    return etree.fromstring(render(publication, "opml").encode())


def graph(publication):
    return networkx.read_graphml(io.BytesIO(render(publication, "graphml").encode()))


def feed(tree, *history):
    parsed = feedparser.parse(atom.feed(tree, history).encode(), sanitize_html=False)
    assert (parsed.version, parsed.bozo) == ("atom10", False)
    return parsed


def test_opml_nests_topics_and_links_pages():
    document = opml(garden())
    assert (document.get("version"), [part.tag for part in document]) == ("2.0", ["head", "body"])
    assert document.findtext("head/dateCreated") == "Sun, 01 Mar 2026 04:05:06 GMT"
    assert document.xpath("body/outline/@text") == ["Garden", "Unplaced pages"]
    [honey] = document.xpath("body/outline/outline[@text='Bees']/outline[@text='Honey']")
    assert honey.get("_note") == "Honey comes first. Honey comes last."
    assert honey[0].attrib == {"text": "Harvesting", "type": "link", "url": f"{SITE}t3/0.html"}


def test_opml_text_stays_text():
    document = opml(hostile())
    assert document.xpath("//outline[@type='link']/@text") == list(map(plain, HOSTILE))
    assert all(url.startswith(SITE) for url in document.xpath("//@url"))


def test_graphml_holds_each_page_and_each_link_within_the_site_once():
    home, flour = f"{SITE}t0/0.html", f"{SITE}t2/0.html"
    links = {home: [flour, flour, home, "https://example.com/"], flour: [f"{SITE}blank.html"]}
    found = graph(replace(garden(), links=links))
    labels = dict(found.nodes(data="label"))
    assert type(found) is networkx.DiGraph
    assert len(found) == 10
    assert [(labels[a], labels[b]) for a, b in found.edges] == [
        ("Home", "Flour"),
        ("Flour", "Blank"),
    ]
    assert found.nodes["n2"] == {
        "url": f"{SITE}t3/0.html",
        "label": "Harvesting",
        "topic_id": "t3",
        "topic_path": "Bees > Honey",
    }


def test_graphml_text_stays_text():
    labels = [label for _, label in graph(hostile()).nodes(data="label")]
    assert labels == [*map(plain, HOSTILE), "Script"]


def test_the_feed_has_an_entry_for_each_run():
    tree, changes = garden().tree, garden().changes
    first = replace(changes, run=1, since=None, time="2026-02-01T00:00:00Z")
    parsed = feed(tree, changes, first)
    assert (parsed.feed.title, parsed.feed.updated) == ("Changes in Garden", TIME)
    assert parsed.feed.author == "hiersum"
    new, old = parsed.entries
    assert new.title == (
        "Run 2: 1 page added, 1 page removed, 1 page edited, 1 topic new, 1 topic split"
    )
    content = lxml.html.fromstring(new.content[0].value)
    assert content.xpath("//a/text()") == ["source", "Bottling", "Flour", "Skeps"]
    assert "Warm the jars." in content.text_content()
    assert "Apiary, into Honey; Hives" in content.text_content()
    assert "first tree" in old.content[0].value
    assert new.id != old.id == feed(tree, first).entries[0].id


def test_feed_text_stays_text():
    [entry] = feed(hostile().tree, hostile().changes).entries
    content = lxml.html.fromstring(entry.content[0].value)
    assert content.xpath("//strong/text()") == list(map(plain, HOSTILE))
    assert not content.xpath("//a | //b | //img | //script")
