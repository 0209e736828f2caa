"""JSON, as tree.schema.json describes it. A topic at a time, since a large site's is huge."""

from collections.abc import Iterator
from dataclasses import replace

from hiersum.export.publication import Publication
from hiersum.model.tree import Topic
from hiersum.safe_json import indented


def render(publication: Publication) -> Iterator[str]:
    tree = publication.tree
    frame = replace(tree, root=replace(tree.root, children=())).to_dict() | {"root": None}
    before, after = indented(frame).split('\n  "root": null')
    yield f'{before}\n  "root": '
    yield from _topic(tree.root, publication, "\n  ")
    yield after


def _topic(topic: Topic, publication: Publication, margin: str) -> Iterator[str]:
    fields = replace(topic, children=()).to_dict()
    if publication.merges:
        fields["merges"] = publication.merges[topic.id]
    before, after = indented(fields).rstrip().split('\n  "children": []')
    yield f'{before}\n  "children": ['.replace("\n", margin)
    for number, child in enumerate(topic.children):
        yield f"{',' * bool(number)}{margin}    "
        yield from _topic(child, publication, f"{margin}    ")
    yield f"{margin}  " * bool(topic.children) + "]" + after.replace("\n", margin)
