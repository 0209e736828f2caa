"""Cue words, and the dates that each language writes."""

import tomllib
from pathlib import Path

import pytest

from hiersum import language
from hiersum.language.cues import cue_pattern, cues
from hiersum.language.dates import iso_date
from hiersum.language.sentences import stands_alone
from hiersum.model.content import Content, Sketch
from hiersum.read.content.quality import quality

FILES = sorted(Path(language.__file__).with_name("cues").glob("*.toml"))


def lists_in(file):
    tables = tomllib.loads(file.read_text("utf-8"))
    return {f"{name}.{key}": own for name, table in tables.items() for key, own in table.items()}


def test_every_list_is_in_lower_case_and_is_explained_in_english():
    known = lists_in(FILES[0].with_stem("en"))
    for file in FILES:
        for name, own in lists_in(file).items():
            assert name in known, file
            if name != "names.other":  # It is shown, and never matched.
                assert all(cue and cue == cue.lower().strip() for cue in own), (file, name)


def test_a_language_has_its_own_cues_and_english():
    assert {"ich", "you"} <= cues("quotes.personal", "de") < cues("quotes.personal")
    assert cues("quotes.personal", "xx") == cues("quotes.personal", "en")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("THANKS, Ann", ["THANKS"]),
        ("Thanksgiving displeased them", []),
        ("N’hésitez pas", ["N’hésitez"]),
        ("Copyright 2024", ["Copyright 2024"]),
        ("Teşekkürler!", ["Teşekkürler"]),
        ("MITライセンスです", ["ライセンス"]),
    ],
)
def test_cues_match_whole_words(text, found):
    assert cue_pattern("quotes.asides").findall(text) == found


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("hr", "5. listopada 2024."),
        ("pl", "5 października 2024"),
        ("fi", "5. lokakuuta 2024"),
        ("cs", "5. října 2024"),
        ("cs", "5. 10. 2024"),
        ("tr", "5 Ekim 2024"),
        ("uk", "5 жовтня 2024 р."),
        ("hu", "2024. október 5."),
        ("lt", "2024 m. spalio 5 d."),
        ("ca", "5 d’octubre del 2024"),
        ("el", "5 Οκτωβρίου 2024"),
        ("hi", "5 अक्टूबर 2024"),
        ("vi", "5 tháng 10, 2024"),
        ("de", "Oct. 5th, 2024"),
        ("en", "5 de octubre de 2024"),
    ],
)
def test_a_date_is_read_in_its_pages_language(code, text):
    assert iso_date(text, code) == "2024-10-05"


@pytest.mark.parametrize("text", ["5 listopada 2024", "05/10/2024", "5 pears 2024"])
def test_a_date_is_not_guessed(text):
    assert iso_date(text, "en") is None


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "Copyright law protects the work of an author for seventy years."),
        ("en", "Heat pumps move the warmth of the ground into a work room."),
        ("en", "UPDATE changes the values of a column in the rows that work."),
        ("en", "Source code is the form of a work that people read and edit."),
        ("en", "Alexander the Great was at work in the east for ten years."),
        ("en", "IT staff look after the machines that are at work in the school."),
        ("en", "Next.js is a framework for the sites that work on a server."),
        ("it", "Il work è una parola che viene dalla lingua degli inglesi."),
    ],
)
def test_a_sentence_is_not_demoted_for_its_first_word(code, text):
    assert stands_alone(text, code)
    assert (
        quality(
            text, ["work"], Content("", "", code, sketch=Sketch(top_terms="work")), False, False
        )
        == 1
    )
