import io

import networkx
from lxml import etree
from publications import with_pages
from trees import HOSTILE, SITE, garden, hostile

from hiersum.export import render
from hiersum.plain import plain


def opml(publication):
    return etree.fromstring(render(publication, "opml").encode())


def graph(publication):
    return networkx.read_graphml(io.BytesIO(render(publication, "graphml").encode()))


def test_opml_nests_topics_and_links_pages():
    document = opml(garden())
    assert (document.get("version"), [part.tag for part in document]) == ("2.0", ["head", "body"])
    assert document.findtext("head/dateCreated") == "Sun, 01 Mar 2026 04:05:06 GMT"
    assert document.xpath("body/outline/@text") == ["Garden", "Unplaced pages"]
    [honey] = document.xpath("body/outline/outline[@text='Bees']/outline[@text='Honey']")
    label = "All about Honey, in a well-made paragraph."
    assert honey.get("_note") == f"{label} Honey comes first. Honey comes last."
    assert honey[0].attrib == {"text": "Harvesting", "type": "link", "url": f"{SITE}t3/0.html"}


def test_opml_text_stays_text():
    document = opml(hostile())
    assert document.xpath("//outline[@type='link']/@text") == list(map(plain, HOSTILE))
    assert all(url.startswith(SITE) for url in document.xpath("//@url"))


def test_graphml_holds_each_page_and_each_link_within_the_site_once():
    home, flour = f"{SITE}t0/0.html", f"{SITE}t2/0.html"
    links, blank = (flour, home, "https://example.com/"), f"{SITE}blank.html"
    found = graph(with_pages(garden(), Home={"links": links}, Flour={"links": (blank,)}))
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
    labels = [label for _, label in graph(with_pages(hostile())).nodes(data="label")]
    assert labels == [*map(plain, HOSTILE), "Script"]
