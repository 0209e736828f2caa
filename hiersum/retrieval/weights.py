"""The numbers of the ranking by words. The report's script is given them all, by these names."""

from hiersum.retrieval import words
from hiersum.retrieval.fields import Field

FIELD_WEIGHTS = {
    Field.TITLE: 6,
    Field.HEADING: 3,
    Field.ANCHOR: 2,
    Field.ADDRESS: 4,
    Field.TEXT: 1,
    Field.CODE: 0.4,
    Field.MENU: 0.15,
    Field.ABOUT: 1,
}
"""What one occurrence counts for. With the first four lower, a page that keeps mentioning a subject
beats the page on it; with code and menus higher, examples and tables of contents do."""
GROWS_WITH_PAGE = Field.TEXT, Field.CODE, Field.MENU
NAMES_PAGE = Field.TITLE, Field.ADDRESS

SATURATION = 2.5
"""BM25's k1. Lower, and a passing mention is nearly as good as a title; higher, and repeats win."""
LENGTH_PENALTY = 0.4
"""BM25's b. Higher, and a stub beats the reference chapter; lower, and the longest page wins."""
OTHER_FORM = 0.4
"""What "vacuuming" counts for "vacuum". Higher, and names blur; lower, and a plural misses."""
OPENING = 3
"""The factor for opening a paragraph or a cell, as a term does where it is defined. Lower, and its
uses outweigh its definition; higher, and any sentence that begins with it does."""
FILLING, LONG_LINE = 4, 15
"""What filling a line of under so many words adds. Lower, and "Bread" ties with "Bread and butter
pudding"; higher, and one table cell outweighs a chapter."""
STOP_WORD = 0.15
"""Higher, and the "how" of a question decides; at 0, a word that a stop list wrongs is lost."""
PAIR, NEAR = 0.3, 6
"""The weight of two words within so many of each other. Higher, and a chance pair in a question
outweighs its subject; lower, and it is all one whether the words meet."""
MINOR_PAGE = 0.7
"""The factor for listings and forms. Higher, and tag pages bury the posts that have the word in
their titles; lower, and a category is not found by its name."""

GOOD_COVERAGE, AROUND = 0.65, 30
"""A hit is good if a block, with so many words around it and the title, holds this share of the
query. Lower, and a page on the subject passes for an answer; higher, and an odd word fails it."""
MAX_WORDS = 64
"""A query's later words are ignored. More, and a pasted page takes seconds."""
MAX_TOPICS = 3
"""Topics that are offered. More push the pages off the screen."""
ONE_SLIP, TWO_SLIPS, ANY_TWO_SLIPS = 4, 6, 9
"""A word of so many letters may have one slip; two that leave its consonants; or any two.
Lower, and a name that the site lacks is taken for another word."""
SLIP_ODDS = 3
"""How much less likely each slip makes a word. Lower, and a common word beats a near one."""


def numbers() -> dict[str, object]:
    """With what says where a word ends."""
    letters = {"UNSPACED": words.UNSPACED, "SIGNS": words.SIGNS, "ACCENTS": words.ACCENTS.pattern}
    return {name: value for name, value in globals().items() if name.isupper()} | letters
