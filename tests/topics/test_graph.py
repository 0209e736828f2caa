"""The link graph gives networkx's answers, also where its menus stay out of networkx."""

import random

import networkx as nx
import pytest
from sites import SITE

from hiersum.model.content import Content
from hiersum.topics import graph

URLS = [SITE, *(f"{SITE}{number}" for number in range(1, 60))]
LINKS = {
    url: tuple({*URLS[:4], *random.Random(url).sample(URLS[:-1], 2), "https://example.com/"})
    for url in URLS
}
WHOLE = nx.DiGraph({url: [to for to in LINKS[url] if to in LINKS and to != url] for url in URLS})


@pytest.mark.parametrize(("most", "error"), [(1000, 0.01), (150, 0.5)], ids=["whole", "no menus"])
def test_depths_counts_and_ranks(monkeypatch, most, error):
    monkeypatch.setattr(graph, "MAX_EDGES", most)
    found = graph.LinkGraph([Content(url, "", "en", links=LINKS[url]) for url in URLS])
    assert set(found.digraph.edges) == {
        e for e in WHOLE.edges if most > 150 or e[1] not in URLS[:4]
    }
    assert found.click_depths == nx.single_source_shortest_path_length(WHOLE, SITE)
    assert URLS[-1] not in found.click_depths
    assert (found.links_in, found.links_out) == (dict(WHOLE.in_degree), dict(WHOLE.out_degree))
    assert found.importance == pytest.approx(nx.pagerank(WHOLE), rel=error)
    assert sum(found.importance.values()) == pytest.approx(1)


def test_a_site_without_links():
    found = graph.LinkGraph([Content(url, "", "en") for url in URLS[:2]])
    assert found.importance == pytest.approx(dict.fromkeys(URLS[:2], 0.5))
    assert found.click_depths == {SITE: 0}
