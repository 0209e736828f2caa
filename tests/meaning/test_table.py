import numpy as np

from hiersum.meaning import embedder


def test_texts_of_one_meaning_are_nearer_than_texts_of_one_word():
    soup, broth, tax = embedder()(["a hot soup", "warm broth", "a hot tax debate"])
    assert soup @ broth > soup @ tax


def test_a_row_has_length_one_or_is_empty():
    lengths = np.linalg.norm(embedder()(["pears", "", "梨 " * 500]), axis=1)
    assert np.allclose(lengths, [1, 0, 1])
    assert len(embedder()([])) == 0


def test_a_text_does_not_depend_on_its_company():
    assert np.allclose(embedder()(["pears"])[0], embedder()(["plums", "pears"])[1])
