"""What is new in a page."""

from sites import body, page, parse

from hiersum.text.extraction.edits import edit_between
from hiersum.text.extraction.template import Template

PICK = "Pears are picked while they are still hard."
STORE = "A cool cellar keeps the crop until January."
CHECK = "Every crate needs a weekly look for rot."
PRESS = "Bruised fruit goes straight to the press."


def edit(old, new):
    return edit_between(old and parse(body(old)), parse(body(new)), Template())


def news(found):
    return [sentence.text for sentence in found.news]


def test_new_markup_around_the_same_words_is_no_edit():
    new = page("Pears", f"<b>{PICK}</b>\n<script>count()</script>", before="<nav>Shop</nav>")
    assert edit(page("Pears", PICK), new) is None


def test_a_sentence_added_to_a_paragraph_is_the_only_news():
    found = edit(page("Pears", f"{PICK} {STORE}"), page("Pears", f"{PICK} {CHECK} {STORE}"))
    assert news(found) == [CHECK]
    assert not found.is_rewrite


def test_a_deletion_or_a_new_order_is_an_edit_without_news():
    old = page("Pears", PICK, STORE, CHECK)
    assert news(edit(old, page("Pears", PICK, STORE))) == []
    assert news(edit(old, page("Pears", CHECK, PICK, STORE))) == []


def test_a_changed_number_is_an_edit():
    old, new = (page("Pears", f"A crate holds {weight} kilograms of fruit.") for weight in (12, 15))
    assert news(edit(old, new)) == ["A crate holds 15 kilograms of fruit."]


def test_all_of_a_new_pages_prose_is_news():
    assert news(edit(None, page("Pears", PICK, STORE))) == [PICK, STORE]


def test_a_page_with_nothing_left_of_its_text_is_rewritten():
    assert edit(page("Pears", PICK, STORE), page("Pears", CHECK, PRESS)).is_rewrite
