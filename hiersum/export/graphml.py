"""GraphML 1.0 (graphml.graphdrawing.org): the link graph, each page with its topic."""

from xml.etree.ElementTree import Element

from hiersum.export.paths import page_rows
from hiersum.export.xml import add, document
from hiersum.model.publication import Publication

KEYS = "url", "label", "topic_id", "topic_path"


def render(publication: Publication) -> str:
    rows = [row[: len(KEYS)] for row in page_rows(publication.tree)]
    # An id must be an XML name token, which a URL is not.
    ids = {url: f"n{number}" for number, (url, *_) in enumerate(rows)}

    graphml = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for key in KEYS:
        add(graphml, "key", id=key, **{"for": "node", "attr.name": key, "attr.type": "string"})
    graph = add(graphml, "graph", edgedefault="directed")
    for row in rows:
        node = add(graph, "node", id=ids[row[0]])
        for key, value in zip(KEYS, row, strict=True):
            if value:
                add(node, "data", value, key=key)
    for url, source in ids.items():
        for target in dict.fromkeys(publication.links.get(url, ())):
            if target in ids and target != url:
                add(graph, "edge", source=source, target=ids[target])
    return document(graphml)
