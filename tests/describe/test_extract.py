from collections import Counter

from hiersum.describe.extract import extract, rank
from hiersum.describe.sampling import MAX_CLUSTERED
from hiersum.language.sentences import sentences

BEES = [
    "Honey bees store nectar in the wax combs of their hive.",
    "A hive of bees needs ten combs of honey for winter.",
    "Smoke calms the bees while a keeper opens the hive.",
]
BREAD = [
    "Bread dough is made of flour, water and yeast.",
    "Kneading gives dough the strength that bread needs to rise.",
]


def pages(*texts):
    return [s for n, text in enumerate(texts) for s in sentences([text], f"page{n}", "en")]


def test_little_input():
    assert extract([], 3) == []
    assert extract(one := pages(BEES[0]), 3) == one
    assert len(extract(pages("It is what it is.", "It is what it is.", "So it was."), 3)) == 2


def test_a_smaller_subject_gets_its_sentence():
    texts = {sentence.text for sentence in extract(pages(*BEES, *BREAD), 2)}
    assert len(texts & set(BEES)) == len(texts & set(BREAD)) == 1


def test_a_rewording_is_a_repeat():
    again = "In their hive, the honey bees will store nectar in combs of wax, keepers say."
    assert len(extract(pages(BEES[0], again, BREAD[0]), 3)) == 2


def test_speech_and_dangling_sentences_yield_to_plain_ones():
    plain = "The keeper moved the bees to the orchard."
    for weaker in [f"“{plain}”", f"However, {plain}"]:
        assert extract(pages(weaker, plain), 1)[0].text == plain


def test_subevents_join_runs_of_sentences_across_pages():
    found = pages(" ".join(BEES + BREAD), " ".join(BEES[::-1] + BREAD[::-1]))
    labels = rank(found).subevents.tolist()
    assert set(labels[3:5] + labels[8:]) == {labels[3]}
    assert labels.count(labels[3]) == 4


def test_sentences_beyond_the_sample_join_their_subevent():
    half = MAX_CLUSTERED // 2 + 50
    found = pages(*[BEES[0], BREAD[0]] * half)
    assert list(Counter(rank(found).subevents).values()) == [half, half]


def test_a_fact_that_two_chosen_sentences_tell_between_them_waits_its_turn():
    fire = "A fire destroyed the old mill at Ashby on Monday."
    crews = "Forty firefighters from three towns fought the flames overnight."
    both = "Forty firefighters fought flames at the Ashby mill on Monday."
    cause = "Police blame the fire at the mill on faulty wiring in a grain dryer."
    found = pages(fire, crews, f"{fire} {crews} {both} {cause}")
    assert [found[place].text for place in rank(found).choices][2:] == [cause, both]
