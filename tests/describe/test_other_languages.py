"""The phrases that name a topic, in languages other than English."""

import pytest
from described import beside_plums, group
from sites import page, vocabulary

from hiersum.language.phrases import mentions


def topic_of(text, language):
    """Of five pages with this text, each with a word of its own for the braces."""
    site = {w: page(w, text.replace("{}", w), language=language) for w in vocabulary("x", 6)[1:]}
    return beside_plums(site, group(site))


@pytest.mark.parametrize(
    ("language", "text", "name"),
    [
        ("es", "El paquete llega. Los paquetes son {}. Abrimos el paquete hoy.", "Paquetes"),
        ("de", "Das Paket kommt. Der Inhalt des Pakets ist {}. Wir holen das Paket ab.", "Paket"),
        ("de", "Der Titel des Buches ist {}. Der Preis des Buches auch. Das Buch ist da.", "Buch"),
        ("ru", "{} в теплице, и для теплицы, и в теплице. Теплица, и это всё.", "Теплица"),
        ("ru", "{} для книги. Всю книгу, и ту книгу, и эту книгу. Книга, и всё.", "Книга"),
        ("ru", "{} для хода, и без хода. Ходить, и ходить, и ходить. Ход, и всё.", "Ход"),
        ("ru", "{} в сети, и по сети. Сеть, и сеть, и сеть, и на сеть, и с сетью.", "Сеть"),
        ("pl", "{} w szklarni, i dla szklarni, i w szklarni. Szklarnia, i to już.", "Szklarnia"),
    ],
)
def test_a_plural_or_a_nominative_heads_a_shelf(language, text, name):
    assert name in topic_of(text, language).keywords


@pytest.mark.parametrize(
    ("language", "sentence", "noun", "verb"),
    [
        ("es", "Para {verb} en el {noun}. A {verb}. Hora de {verb}.", "taller", "podar"),
        ("pt", "Para {verb} no {noun}. Para {verb}. Hora de {verb}.", "pomar", "podar"),
        ("fr", "Pour {verb} dans le {noun}. À {verb}. Avant de {verb}.", "verger", "tailler"),
        ("it", "Per {verb} nel {noun}. Da {verb}. Prima di {verb}.", "podere", "potare"),
    ],
)
def test_an_infinitive_is_no_subject_but_a_noun_that_ends_alike_is(language, sentence, noun, verb):
    keywords = topic_of("{}. " + sentence.format(noun=noun, verb=verb), language).keywords
    assert noun.title() in keywords
    assert verb.title() not in keywords


def test_a_language_without_cues_for_nouns_has_subjects():
    topic = topic_of(9 * "Kebun dan {} dengan pupuk untuk benih. ", "id")
    assert {subject.text.lower() for subject in topic.overview.subjects} >= {"pupuk", "benih"}


def test_an_english_article_is_no_subject_in_another_language():
    text = "Le verger est dans le livre de The {}, et dans la revue de The {}s."
    keywords = topic_of(text, "fr").keywords
    assert "Verger" in keywords
    assert "The" not in keywords


def phrases(text, language):
    return set(mentions("", "", text, language).phrases.splitlines())


def test_the_untranslated_part_of_a_page_is_read_as_english():
    text = "Zahrada. This is the ladder that you can lean on a wall, and it is not for sale."
    assert phrases(text, "cs") == {"Zahrada", "ladder", "lean", "wall", "sale"}
    assert "or" in phrases("Le prix de l'or.", "fr")


def test_a_german_noun_is_not_joined_to_its_verb():
    found = phrases("Die Feuerwehr rückte mit einem roten Wagen aus.", "de")
    assert {"Feuerwehr", "roten Wagen"} <= found
    assert "Feuerwehr rückte" not in found


@pytest.mark.parametrize(("language", "word"), [("ca", "instal·lació"), ("fa", "زمان\u200cبندی")])
def test_a_mark_inside_a_word_does_not_part_it(language, word):
    assert phrases(word, language) == {word}
