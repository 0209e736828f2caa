"""JSON, as tree.schema.json describes it."""

import msgspec

from hiersum.model.publication import Publication
from hiersum.plain import UNSAFE


def render(publication: Publication) -> str:
    tree = publication.tree.to_dict()
    topics = [tree["root"]] if publication.merges else []
    for topic in topics:
        topic["merges"] = publication.merges[topic["id"]]
        topics.extend(topic["children"])
    return indented(tree)


def indented(value: object) -> str:
    return msgspec.json.format(compact(value)) + "\n"


def compact(value: object) -> str:
    # JSON may hold, unescaped, some characters that a terminal would obey.
    text = msgspec.json.encode(value).decode()
    return UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
