"""The index against a plain reading of the text, on random pages."""

import random

import pytest

from hiersum.model.catalog import number_for
from hiersum.model.content import Block
from hiersum.packing import pack
from hiersum.retrieval import segment, updating
from hiersum.retrieval.fields import Field
from hiersum.retrieval.forms import Forms
from hiersum.retrieval.index import Index, in_a_row
from hiersum.retrieval.query import parse_query
from hiersum.retrieval.ranking import Lookup
from hiersum.retrieval.snippets import SNIPPET, excerpt
from hiersum.retrieval.words import fold, words

PIECES = [
    *["bee", "Hive", "WAX", "café", "ß", "ﬁg", "蜂", "蜜", "7", "x_y", "c++", "हिन्दी", "мёд"],
    *"    ,.-—\n\0",
    "k" * 70,
]


def text(chance, most=12):
    return "".join(chance.choices(PIECES, k=chance.randint(0, most)))


def document(key, texts):
    blocks = [Block(text, "paragraph") for text in texts]
    return segment.Document(
        key, "content", "en", [(Field.TITLE, "")], pack(blocks), number_for(*texts)
    )


class Memory:
    """What the store does for an index."""

    def __init__(self):
        self.segments, self.rows, self.indexed = {}, {}, 0

    def update(self, pages):
        sizes = {key: 1 + len(words(" ".join(texts))) for key, texts in pages.items()}
        plan = updating.plan_update(
            self.segments, sizes, {key: number_for(*pages[key]) for key in pages}
        )
        kept = {id: old for id, old in self.segments.items() if id not in plan.dropped}
        self.segments = kept | plan.revised
        self.indexed += len(plan.to_index)
        for keys in updating.in_segments({key: sizes[key] for key in plan.to_index}):
            id = max(self.segments, default=0) + 1
            new, _, blocks = segment.build_segment(
                None, [document(key, pages[key]) for key in keys]
            )
            self.segments[id] = new
            self.rows |= {(w, id): b for w, b in zip(new.first_words, blocks, strict=True)}
        return Index(self.segments, lambda places: self.rows)


@pytest.fixture(autouse=True)
def small_segments(monkeypatch):
    monkeypatch.setattr(updating, "WORDS_PER_SEGMENT", 200)
    monkeypatch.setattr(segment, "POSITIONS_PER_BLOCK", 20)


def ranking(index, typed):
    scores = Lookup(index, parse_query(typed, ())).scores().tolist()
    return {
        key: score for key, score in zip(index.pages["key"].tolist(), scores, strict=True) if score
    }


def test_a_run_of_words_is_found_on_the_pages_that_have_it_in_one_line():
    chance = random.Random(1)
    pages = {key: [text(chance) for _ in range(chance.randint(0, 4))] for key in range(80)}
    lines = {key: [f" {' '.join(words(t))} " for t in texts] for key, texts in pages.items()}
    index, hits = Memory().update(pages), 0
    assert len(index.segments) > 1
    for run in filter(None, (words(text(chance, 4)) for _ in range(300))):
        found = index.look_up([Forms(word, []) for word in run])
        positions = in_a_row([found[word] for word in run]).positions
        having = {key for key in pages if any(f" {' '.join(run)} " in line for line in lines[key])}
        assert set(index.pages["key"][index.pages_at(positions)]) == having
        hits += bool(having)
    assert hits > 100


def test_updates_rank_as_a_new_index_does_and_leave_few_segments():
    chance, memory = random.Random(2), Memory()
    pages = {key: [text(chance, 20)] for key in range(200)}
    memory.update(pages)
    for night in range(60):
        edited = {key: [text(chance, 20)] for key in (200 + night, *chance.sample([*pages], 2))}
        pages |= edited
        del pages[chance.choice([*pages])]
        index = memory.update(pages)
        if night % 10 == 9:
            fresh = Memory().update(pages)
            assert len(index.segments) <= 3 * len(fresh.segments)
            for typed in "bee", "hive wax", "蜂蜜", "x_y café":
                expected = ranking(fresh, typed)
                assert expected
                assert ranking(index, typed) == expected
    assert memory.indexed < 200 + 60 * 20


def test_an_excerpt_is_a_short_piece_of_the_text_that_shows_the_word():
    chance = random.Random(3)
    for _ in range(200):
        whole = f"{text(chance, 150)} Queen {text(chance, 150)}"
        piece = excerpt(whole, [Forms("queen", [])])
        assert "Queen" in piece
        assert piece.strip("…") in whole
        assert len(piece) <= SNIPPET + 2


@pytest.mark.parametrize(
    ("written", "typed"),
    [("Straße", "STRASSE"), ("ＡＢＣ１", "abc1"), ("ёлка", "Елка"), ("bee\xadhive", "beehive")],
)
def test_folding(written, typed):
    assert fold(written) == fold(typed)


def test_folding_keeps_the_marks_that_make_another_letter():
    assert len({*map(fold, ["мой", "мои", "がき", "かき"])}) == 4
