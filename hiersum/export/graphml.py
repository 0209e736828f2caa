"""GraphML 1.0 (graphml.graphdrawing.org): the link graph, each page with its topic."""

from io import BytesIO

import networkx as nx

from hiersum.export.paths import page_rows
from hiersum.export.publication import Publication
from hiersum.plain import plain

KEYS = "url", "label", "topic_id", "topic_path"


def render(publication: Publication) -> str:
    assert publication.graph
    rows, graph, file = list(page_rows(publication.tree)), nx.DiGraph(), BytesIO()
    # An id must be an XML name token, which a URL is not.
    ids = {row.url: f"n{number}" for number, row in enumerate(rows)}
    for row in rows:
        values = zip(KEYS, map(plain, row), strict=False)
        graph.add_node(ids[row.url], **{key: value for key, value in values if value})
    for url in filter(publication.pages.get, ids):
        targets = publication.graph.successors(url)
        graph.add_edges_from((ids[url], ids[target]) for target in targets if target in ids)
    nx.write_graphml(graph, file, named_key_ids=True)
    return file.getvalue().decode() + "\n"
