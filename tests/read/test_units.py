"""The four kinds of text unit."""

import pytest
from sites import SITE, read

from hiersum.pipeline.units import topic_units

KINDS = ["plain", "nest", "link", "nest+link"]
LINKED = {
    "jam": '<p>jam jam jam pectin pectin sugar <a href="jar">lid</a>',
    "jar": "<p>glass glass glass",
}


def units(markup, kind):
    site = read({"page": f"<html lang=en>{markup}", **LINKED})
    return topic_units([SITE + "page"], site, kind)


def words(markup, kind):
    return sorted(" ".join(sorted(unit.terms)) for unit in units(markup, kind))


def test_plain_units_are_the_title_and_the_blocks():
    markup = '<title>Fruit</title><h2>Pear</h2><p>plum <a href="jam">fig</a></p><img alt="kiwi">'
    assert words(markup, "plain") == ["fig plum", "fruit", "kiwi", "pear"]


def test_a_title_that_the_page_repeats_is_one_unit():
    assert words("<title>Pear</title><h1>Pear</h1><p>plum", "plain") == ["pear", "plum"]


def test_a_nest_holds_all_below_it_and_its_parts_stay_units():
    markup = "<ul><li>pear<ol><li>plum<li>fig</ol><li>kiwi</ul>"
    nests = {"fig kiwi pear plum", "fig plum"}
    assert set(words(markup, "nest")) == set(words(markup, "plain")) | nests


def test_a_table_is_a_nest():
    assert "pear plum" in words("<table><tr><td>pear<td>plum</table>", "nest")


def test_a_link_adds_a_capped_share_of_its_targets_words():
    assert "jam pear pectin plum" in words('<p>pear <a href="jam">plum</a>', "link")


def test_a_link_reaches_one_hop_and_stored_pages_only():
    markup = '<p>pear plum fig kiwi lime date <a href="jam">melon</a> <a href="gone">nut</a>'
    borrowed = set(" ".join(words(markup, "link")).split())
    assert borrowed - set(" ".join(words(markup, "plain")).split()) == {
        "jam",
        "pectin",
        "sugar",
        "lid",
    }


def test_a_nest_holds_what_its_links_borrow():
    markup = '<ul><li>pear<li><a href="jam">plum</a></ul>'
    assert "jam pear plum" in words(markup, "nest+link")


@pytest.mark.parametrize("kind", KINDS)
def test_a_unit_shows_only_its_own_words(kind):
    found = units('<title>Fruit</title><ul><li>pear<li><a href="jam">plum</a></ul>', kind)
    assert {unit.text for unit in found} == {"Fruit", "pear", "plum"}


def test_only_whole_sentences_of_running_text_are_prose():
    text = "Pears ripen best in a cool and dark {}."
    tags = {"p": "cellar", "pre": "shed", "td": "barn", "h2": "loft"}
    markup = "".join(f"<{tag}>{text.format(place)}</{tag}>" for tag, place in tags.items())
    assert [unit.text for unit in units(markup, "plain") if unit.prose] == [text.format("cellar")]
