"""Example 34 of "Hierarchical Summarizing and Evaluating for Web Pages", from its markup on.

Figure 5 is missing from our copy; these pages follow its description. The paper counts the
linked page's word C alone, so that page is one word long here.
"""

import pytest
from sites import SITE, read

from hiersum.describe.hierarchy import Hierarchy
from hiersum.pipeline.units import topic_units
from hiersum.vectors import unit_rows

PAGES = {
    "first": """<title>Apricot Barley</title>
        <ul><li>apricot barley clover</li></ul>
        <ol>damson<li><a href="linked">elder</a></li></ol>
        <blockquote>clover damson elder</blockquote>""",
    "linked": "<p>clover</p>",
}


def units(kind):
    return topic_units([SITE + "first"], read(PAGES), kind)


def letters(unit):
    return "".join(sorted(term[0].upper() for term in unit.terms))


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("plain", ["AB", "ABC", "D", "E", "CDE"]),
        ("nest", ["AB", "ABC", "DE", "E", "CDE"]),
        ("link", ["AB", "ABC", "D", "CE", "CDE"]),
        ("nest+link", ["AB", "ABC", "CDE", "CE", "CDE"]),
    ],
)
def test_example_34_gives_five_units_of_each_kind(kind, expected):
    assert sorted(map(letters, units(kind))) == sorted(expected)


def test_example_34_from_its_pages_to_its_merges():
    merges = Hierarchy(units("nest+link"), "average", weigh=unit_rows).merges()
    similarities = [node.similarity for node in reversed(merges) if node.size > 1]
    assert similarities == [1, 0.8165, 0.8165, 0.1792]
