"""The sentences that stand for a topic: its label and its summary."""

import pytest
from promises import check_quotations
from sites import SITE, page, summarize, themed
from support import EXAMPLE

KINDS = ["Comice", "Bosc", "Anjou", "Seckel"]
PROSE = "A {} tree gives its best crop beside a warm wall."


@pytest.fixture(scope="module")
def example():
    return {
        p.relative_to(EXAMPLE).as_posix(): p.read_text("utf-8") for p in EXAMPLE.rglob("*.html")
    }


@pytest.fixture(scope="module")
def root(example):
    return summarize(example).root


def test_quotations_are_word_for_word(example, root):
    check_quotations(root, {SITE + path: markup for path, markup in example.items()})


def test_a_summary_is_two_to_four_different_whole_sentences(root):
    for topic in root.walk():
        texts = [quote.text for quote in topic.summary]
        assert 2 <= len(set(texts)) == len(texts) <= 4
        assert all(text[0].isupper() and text.endswith(".") for text in [topic.label.text, *texts])


def test_the_roots_summary_covers_its_parts(root):
    folders = {quote.url.removeprefix(SITE).partition("/")[0] for quote in root.summary}
    assert len(folders - {"index.html"}) >= 3


@pytest.mark.parametrize("method", ["fused", "paper"])
def test_a_child_does_not_repeat_its_parents_label(method):
    root = summarize(themed({"pear": 20, "plum": 4}), method=method).root
    assert root.children
    for topic in root.walk():
        assert topic.label.text not in [child.label.text for child in topic.children]


@pytest.mark.parametrize(
    "rival",
    [
        "<pre>Pear {0} pear harvest and pear storage run in order.</pre>",
        "<table><tr><th>Kind<th>Use<tr><td>{0}<td>The {0} pear harvest goes to storage.</table>",
        "<figure><figcaption>Pear {0} harvest and pear storage in autumn.</figcaption></figure>",
        "<p>This makes the {0} pear harvest and pear storage easy.</p>",
        '<p><a href="/{0}">Read about the {0} pear harvest and pear storage.</a></p>',
        "<p>Pear {0} harvest, pear storage</p>",
    ],
    ids=["code", "cell", "caption", "dangling", "link", "fragment"],
)
def test_prose_that_stands_alone_beats_what_is_nearer_the_centroid(rival):
    site = {k: page(f"Pear {k}", PROSE.format(k), before=rival.format(k)) for k in KINDS}
    root = summarize(site).root
    assert {quote.text for quote in (root.label, *root.summary)} <= set(map(PROSE.format, KINDS))


def test_a_long_paragraph_is_shown_by_one_whole_sentence():
    sentences = [
        f"The pear harvest of row {row} fills the cellar to the roof." for row in range(12)
    ]
    assert summarize({"pears": page("Pears", " ".join(sentences))}).root.label.text in sentences


def test_a_site_without_prose_still_has_short_and_true_labels():
    site = {k: page(k, after=f"<pre>{f'grow({k}, wall); ' * 60}</pre>") for k in KINDS}
    check_quotations(summarize(site).root, {SITE + path: text for path, text in site.items()})


def test_pages_with_one_sentence_in_common_give_a_heading_rather_than_repeat_it():
    sentence = "Every plum in the lower field is sold at the gate."
    plums = {
        f"plums/{part}/{n}": page(f"Plum harvest, {part} row {n}", sentence)
        for part in ("early", "late")
        for n in range(3)
    }
    root = summarize(themed({"pear": 60}, "pears/{number}") | plums).root
    [topic] = (child for child in root.children if child.name == "Plums")
    assert topic.label.text == sentence
    assert [child.label.text[:12] for child in topic.children] == ["Plum harvest"] * 2


@pytest.mark.parametrize("layout", ["<div>{}</div>", "<table><tr><td>{}</table>"])
def test_paragraphs_made_of_line_breaks_give_whole_sentences(layout):
    sentences = list(map(PROSE.format, KINDS))
    text = "<br>\n<br>".join(["<b>Pears on walls</b>", *sentences])
    root = summarize({"pears": layout.format(text)}).root
    assert {quote.text for quote in (root.label, *root.summary)} <= set(sentences)


def test_a_framesets_apology_is_no_label():
    frames = "<frameset><noframes>Your browser does not support the frames of this site.</noframes>"
    assert "frames" not in summarize(themed({"pear": 3}) | {"index.html": frames}).root.label.text


def test_each_section_of_the_example_is_labelled_from_its_own_hub(root):
    assert [t.label.url for t in (root, *root.children)] == [
        t.pages[0].url for t in (root, *root.children)
    ]


def test_a_home_pages_licence_is_not_the_sites_label():
    licence = "The pear notes may be copied under a free license."
    home = page("Pears", licence, "The pear notes tell how to grow the fruit on a wall.")
    assert summarize(themed({"pear": 5}) | {"index.html": home}).root.label.text != licence
