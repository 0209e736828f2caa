"""Where sentences end, and which can be quoted alone."""

import pytest

from hiersum.language.sentences import sentences, split_sentences


def found(text, language="en"):
    return list(sentences([text], "page", language))


@pytest.mark.parametrize(
    ("language", "gap", "parts"),
    [
        ("en", " ", ["Dr. Hale sprays 2.5 litres, e.g. in May.", "Is that enough?", "Yes!"]),
        ("en", " ", ["Edit orchard.conf in version 3.11 first.", "Restart the pump."]),
        ("de", " ", ["Wir ernten z. B. am 3. Oktober.", "Danach wird gepresst."]),
        ("de", " ", ["Im 19. Jahrhundert kam zum 3. Mal Frost.", "Das kostet 20.", "Wir zahlen."]),
        (
            "de",
            " ",
            ["Die Kiste kostet inkl. Steuer acht Euro.", "Sie kam 2004.", "Birnen halten."],
        ),
        ("pl", " ", ["Sad zajął 3. miejsce, m.in. za gruszki.", "To dobrze."]),
        ("fr", " ", ["M. Dupont et J.-C. Martin cueillent des poires.", "Est-ce vrai ?"]),
        ("es", " ", ["El 1.º de mayo llega el Sr. García.", "¿Es cierto?"]),
        ("en", " ", ["Pears keep well.[1]", "The crate costs 5.", "pg_dump saves it."]),
        ("ja", "", ["「甘い。」と言った。", "次です。"]),
        ("ja", "", ["梨を収穫します。", "倉庫は涼しいですか？", "はい。"]),
        ("zh", "", ["我们采摘梨子。", "仓库凉快吗？", "是的。"]),
    ],
)
def test_where_sentences_end(language, gap, parts):
    assert [sentence.text for sentence in found(gap.join(parts), language)] == parts


@pytest.mark.parametrize(("language", "part"), [("en", "Pears ripen late. "), ("ja", "梨です。")])
def test_a_long_paragraph_is_cut_as_a_short_one_is(language, part):
    assert split_sentences(part * 2500, language) == [part.strip()] * 2500


def test_sentences_know_their_place():
    placed = sentences(["Dig a hole. Plant the tree.", "", "Water it well."], "page", "en")
    assert [sentence.position for sentence in placed] == [0, 1, 2]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Pears ripen best in a cool and dark cellar."),
        ("en", "Pears[12] ripen best in a cool cellar.[3]"),
        ("en", "Thistles spread quickly along the edge of a field."),
        ("en", "Italian plums dry well in a slow oven."),
        ("de", "Birnen reifen am besten in einem kühlen Keller."),
        ("ja", "梨は涼しい倉庫でゆっくりと熟成させます。"),
        ("zh", "梨子要放在凉爽的仓库里慢慢成熟。"),
    ],
)
def test_a_whole_statement_stands_alone(language, text):
    assert [sentence.stands_alone for sentence in found(text, language)] == [True]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "This makes them ripen in a week or two."),
        ("en", "However, the cellar must stay free of frost."),
        ("en", "Pears ripen."),
        ("en", "in the cellar, where the pears ripen for a month."),
        ("en", "The tools that you will need for the job are:"),
        ("en", "Pears ripen best in a cool and dark..."),
        ("en", "Set crate[0] = {size: 12} | crate[1] = {size: 14}."),
        ("en", f"Pears ripen {'very, ' * 70}slowly."),
        ("de", "Dies gilt auch für alle späten Sorten."),
        ("ja", "これは涼しい倉庫でゆっくりと熟成させます。"),
        ("zh", "但是仓库里的温度不能低于零度。"),
    ],
)
def test_a_fragment_code_or_a_dangling_sentence_does_not(language, text):
    assert {sentence.stands_alone for sentence in found(text, language)} == {False}
