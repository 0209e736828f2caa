"""JSON, as tree.schema.json describes it."""

from hiersum.export.publication import Publication
from hiersum.safe_json import indented


def render(publication: Publication) -> str:
    tree = publication.tree.to_dict()
    topics = [tree["root"]] if publication.merges else []
    for topic in topics:
        topic["merges"] = publication.merges[topic["id"]]
        topics.extend(topic["children"])
    return indented(tree)
