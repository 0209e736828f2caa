"""The formats that hold the pages' text: llms-full and chunks."""

import json
import random
import re
from textwrap import dedent

import pytest
from markdown_it import MarkdownIt
from publications import with_pages
from sites import body, parse
from trees import SITE, garden, publication, topic

from hiersum.export import render
from hiersum.export.chunks import MAX_CHARACTERS
from hiersum.export.cutting import runs_within
from hiersum.export.page_markdown import joined, passages_of
from hiersum.model.tree import Unplaced

MORE = " Take your time." * 10
GUIDE = f"""<p>First words.{MORE}<h1 id=top>Guide</h1><h2 id=a>Frames</h2><p>Nail them.{MORE}
<h3 id=b>Wire</h3><p>Pull it tight.{MORE}<h2 id=c>Roofs</h2><p>Paint them.{MORE}"""


def one_page(markup):
    tree = publication(topic("t0", "Bees", ["Guide"]))
    return with_pages(tree, Guide={"blocks": parse(body(markup)).blocks})


def chunks(markup):
    return list(map(json.loads, render(one_page(markup), "chunks").splitlines()))


def test_llms_full_has_each_page_in_the_trees_order():
    text = render(with_pages(garden()), "llms-full")
    assert re.findall("^# (.*)", text, re.MULTILINE) == [
        *("Garden", "Home", "Keeping bees", "Harvesting", "Extracting", "Bottling"),
        *("Frames", "Roofs", "Flour", "Yeast", "Blank"),
    ]
    assert f"# Roofs\n\nSource: {SITE}t4/1.html\nTopic: Bees > Hives\n\nRoofs\n" in text


def test_only_a_pages_title_has_the_first_level():
    text = render(one_page("<h1>Guide</h1><h1>Frames</h1><h2>Wire</h2><p>Pull."), "llms-full")
    assert re.findall("^#.*", text, re.MULTILINE) == ["# Bees", "# Guide", "## Frames", "### Wire"]


@pytest.mark.parametrize("format", ["llms-txt", "llms-full", "chunks"])
def test_listings_are_left_out(format):
    tags = Unplaced(f"{SITE}tags", "Tags", "only lists other pages", "listing")
    tree = publication(topic("t0", "Bees", ["Guide"]), [tags])
    text = render(with_pages(tree, Tags={"kind": "listing"}), format)
    assert ("Guide" in text, "Tags" in text) == (True, False)


def test_chunks_are_cut_at_headings_and_say_where_they_stand():
    found = chunks(GUIDE)
    assert [
        (chunk["anchor"], chunk["headings"], chunk["text"].removesuffix(MORE)) for chunk in found
    ] == [
        (None, [], "First words."),
        ("top", ["Guide", "Frames"], "# Guide\n\n## Frames\n\nNail them."),
        ("b", ["Guide", "Frames", "Wire"], "### Wire\n\nPull it tight."),
        ("c", ["Guide", "Roofs"], "## Roofs\n\nPaint them."),
    ]
    rest = {name: found[0][name] for name in ("url", "title", "topic_id", "topic_path")}
    assert list(rest.values()) == [f"{SITE}t0/0.html", "Guide", "t0", "Bees"]


def test_a_short_section_joins_its_neighbour():
    found = chunks(GUIDE.replace(f"Pull it tight.{MORE}", "Pull."))
    assert [chunk["anchor"] for chunk in found] == [None, "top", "c"]
    assert found[1]["headings"] == ["Guide", "Frames"]
    assert found[1]["text"].endswith(f"{MORE}\n\n### Wire\n\nPull.")


def test_an_id_lasts_while_its_text_does():
    before = [chunk["id"] for chunk in chunks(GUIDE)]
    edited = GUIDE.replace("<h3", f"<h3>New</h3><p>Same.{MORE}" * 2 + "<h3", 1)
    after = [chunk["id"] for chunk in chunks(edited.replace("Paint", "Tar"))]
    assert len(after) == len(set(after)) == 5  # The repeat is given once.
    assert [id in after for id in before] == [True, True, True, False]


def test_a_long_table_is_cut_between_rows_and_keeps_its_head():
    rows = "".join(f"<tr><td>Hive {n}<td>{n} frames of honey" for n in range(200))
    found = [chunk["text"] for chunk in chunks(f"<table><tr><th>Name<th>Yield{rows}</table>")]
    assert len(found) > 2
    assert max(map(len, found)) <= MAX_CHARACTERS
    assert all(text.startswith("| Name | Yield |\n| --- | --- |\n| Hive") for text in found)
    lines = [line for text in found for line in text.splitlines()[2:]]
    assert lines == [f"| Hive {n} | {n} frames of honey |" for n in range(200)]


def test_cutting_keeps_the_size_every_letter_and_whatever_fits():
    chance, size = random.Random(1), 120

    def words():
        pieces = chance.choices(["bee ", "wax. ", "蜂蜜", "\n", "q" * 50], k=chance.randint(1, 30))
        return "a" + "".join(pieces)

    shapes = "<p>{}", "<h2>{}</h2>", "<pre>{}</pre>", "<ul><li>{}<li><pre>{}</pre></ul>"
    shapes += ("<table><tr><td>{}<td>b<tr><td>{}<td>{}</table>",)
    for _ in range(60):
        markup = "".join(s.format(words(), words(), words()) for s in chance.choices(shapes, k=5))
        passages = passages_of(parse(body(markup)).blocks)
        texts = list(map(joined, runs_within(passages, size)))
        assert max(map(len, texts)) <= size
        assert re.findall(r"\w", "".join(texts)) == re.findall(r"\w", joined(passages))
        for passage in passages:
            forms = passage.markdown, dedent(passage.markdown)
            assert len(forms[0]) > size or any(form in text for form in forms for text in texts)
        for text in texts:
            fences = [token for token in MarkdownIt().parse(text) if token.type == "fence"]
            assert 2 * len(fences) == text.count("```")
