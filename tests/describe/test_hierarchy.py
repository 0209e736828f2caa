import random
from collections import Counter

import pytest

from hiersum.describe.hierarchy import MAX_LABEL, merges, outline
from hiersum.describe.sampling import MAX_CLUSTERED
from hiersum.model.units import Unit


def unit(text, url="page", prose=True):
    return Unit(text, url, text.split(), prose)


def themed(count, themes, seed=0):
    """Units that each use the words of one theme, which their URL names."""
    chance = random.Random(seed)
    return [
        unit(" ".join([f"{n}", *(f"{n % themes}-{word}" for word in words)]), f"{n % themes}")
        for n in range(count)
        for words in [chance.sample(range(12), 5)]
    ]


def levels(node):
    nodes = [node]
    while nodes:
        yield nodes
        nodes = [child for parent in nodes for child in parent.children]


def test_units_without_terms_give_no_hierarchy():
    assert outline([], "average") is None
    assert merges([unit("")], "average") == []


def test_copies_are_one_leaf_on_the_first_of_their_pages():
    top = outline([unit("bees fly", "b"), unit("bees fly", "a"), unit("")], "average")
    assert (top.text, top.url, top.size, top.children) == ("bees fly", "a", 2, ())


def test_a_label_is_prose_where_there_is_any():
    texts = ["Bees make wax in the spring.", "Honey is kept in a hive."]
    both = unit(" ".join(texts), prose=False)
    assert outline([*map(unit, texts), both], "average").text == texts[0]
    assert outline([*map(unit, texts), unit(both.text)], "average").text == both.text


@pytest.mark.parametrize("text", ["honey and wax " * 40, "蜂蜜と蜜蝋、" * 60, "x" * 500])
def test_a_long_label_is_cut_in_an_outline_alone(text):
    label = outline([unit(text)], "average").text
    assert MAX_LABEL // 2 < len(label) <= MAX_LABEL
    assert text.startswith(label)
    assert text[len(label)] in " 、x"
    assert merges([unit(text)], "average")[0].text == text


@pytest.mark.parametrize("linkage", ["average", "complete"])
@pytest.mark.parametrize("count", [1, 2, 3, 9, 40, 300])
def test_any_hierarchy_is_whole_and_its_outline_small(count, linkage):
    units = themed(count, 7, seed=count)
    nodes, top = merges(units, linkage), outline(units, linkage)
    assert [node.id for node in nodes] == list(range(2 * count - 1))
    sizes = Counter()
    for node in nodes[1:]:
        assert node.parent < node.id
        sizes[node.parent] += node.size
    assert all(node.size == sizes.get(node.id, 1) for node in nodes)
    widths = [len(level) for level in levels(top)]
    assert len(widths) <= 3
    assert sum(widths) <= 16
    random.Random(1).shuffle(units)
    assert (merges(units, linkage), outline(units, linkage)) == (nodes, top)


@pytest.mark.parametrize("count", [200, MAX_CLUSTERED + 400])
def test_an_outline_shows_the_themes_even_from_a_sample(count):
    top = outline(themed(count, 4), "average")
    assert top.size == count
    assert {child.url: child.size for child in top.children} == dict.fromkeys("0123", count // 4)


def test_a_chain_deeper_than_the_recursion_limit():
    units = [Unit(f"{n:04}", "page", ["hub", *[f"{n // 2}"] * (1 + n)]) for n in range(800)]
    assert len(merges(units, "complete")) == 1599
