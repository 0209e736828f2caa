import json
from dataclasses import replace
from importlib.resources import files

import msgspec
import pytest
from jsonschema import Draft202012Validator
from trees import SITE, garden, hostile

from hiersum.export import render
from hiersum.model.tree import Merge, Tree

SCHEMA = json.loads((files("hiersum.export") / "tree.schema.json").read_text())


@pytest.mark.parametrize("publication", [garden(), hostile()])
def test_a_tree_is_valid_and_reads_back_whole(publication):
    text = render(publication, "json")
    Draft202012Validator(SCHEMA).validate(json.loads(text))
    assert msgspec.json.decode(text, type=Tree) == publication.tree


def test_the_schema_refuses_a_faulty_subtopic():
    tree = garden().tree.to_dict()
    del tree["root"]["children"][0]["children"][0]["label"]["url"]
    assert not Draft202012Validator(SCHEMA).is_valid(tree)


ADDED = {
    "Topic": ("url", "named_by", "overview"),
    "Page": ("published", "modified"),
    "Quote": ("anchor", "description", "example"),
    "Unplaced": ("code",),
    "CrawlStats": ("quick_runs", "unchecked", "doubted"),
}
"""Files of the first release lack these fields, and must stay valid."""


def shape(schema):
    """A field's type, without its description and bounds."""
    if "anyOf" in schema:
        return set().union(*map(shape, schema["anyOf"]))
    kind = schema.get("type") or schema.get("$ref", "").replace("Account", "CrawlStats")
    kind = kind or {str: "string", int: "integer"}[type(schema.get("enum", [1])[0])]
    if inner := schema.get("items") or schema.get("additionalProperties"):
        return {(kind, *shape(inner))}
    return set(kind) if isinstance(kind, list) else {kind}


def test_schema_and_model_agree():
    Draft202012Validator.check_schema(SCHEMA)
    _, model = msgspec.json.schema_components([Tree, Merge])
    shipped = {"Tree": SCHEMA, **SCHEMA["$defs"]}
    shipped["CrawlStats"] = shipped.pop("Account")  # Programs may refer to it by that name.
    assert shipped.keys() == model.keys()
    for name, definition in shipped.items():
        fields = {key: shape(field) for key, field in definition["properties"].items()}
        fields.pop("merges", None)
        assert fields == {key: shape(field) for key, field in model[name]["properties"].items()}
        assert definition["required"] == [key for key in fields if key not in ADDED.get(name, ())]
        assert all(field["description"] for field in definition["properties"].values())


def test_merges_stand_in_their_topics():
    publication = garden()
    merges = {topic.id: [] for topic in publication.tree.root.walk()}
    merges["t3"] = [Merge(0, None, "Honey is sweet.", SITE, 1, 1.0)]
    tree = json.loads(render(replace(publication, merges=merges), "json"))
    Draft202012Validator(SCHEMA).validate(tree)
    assert tree["root"]["merges"] == []
    assert tree["root"]["children"][0]["children"][0]["merges"][0]["text"] == "Honey is sweet."
