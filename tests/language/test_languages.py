"""Telling a page's language, and finding its words."""

import pytest
from sites import article, body, parse, read

from hiersum.language.terms import terms

SAMPLES = {
    "en": "The pears are picked while they are still hard, and they ripen slowly in the cellar.",
    "de": "Die Birnen werden gepflückt, solange sie noch hart sind, und reifen im Keller nach.",
    "fr": "Les poires sont cueillies quand elles sont encore dures, et mûrissent dans la cave.",
    "fi": "Päärynät poimitaan vielä kovina, ja ne kypsyvät hitaasti viileässä kellarissa.",
    "ru": "Груши собирают ещё твёрдыми, и они медленно дозревают в прохладном погребе.",
    "ja": "梨はまだ硬いうちに収穫して、涼しい倉庫でゆっくりと熟成させます。",
    "zh": "梨子要在还很硬的时候采摘，然后放在凉爽的仓库里慢慢成熟。",
}


def language(text, declared=""):
    return parse(body(f'<html lang="{declared}"><p>{text}')).language


@pytest.mark.parametrize("code", SAMPLES)
def test_an_undeclared_language_is_detected(code):
    assert language(SAMPLES[code]) == code


@pytest.mark.parametrize(("declared", "code"), [("de-AT", "de"), (" FR ", "fr"), ("{{x}}", "en")])
def test_a_declared_language_is_trusted_if_it_is_one(declared, code):
    assert language(SAMPLES["en"], declared) == code


@pytest.mark.parametrize(
    "text",
    ["Anna Meyer, Jan de Vries, La Paz, Los Angeles, El Paso, Van Nuys", "ls tar sed awk " * 9],
)
def test_names_and_code_do_not_overrule_a_declared_language(text):
    assert language(text, "en") == "en"


@pytest.mark.parametrize("code", ["de", "fr"])
def test_an_english_quotation_does_not_decide_the_language(code):
    assert language(f"{SAMPLES[code]} “Keep the best of the fruit.” {SAMPLES[code]}") == code


def test_a_soft_hyphen_splits_no_term():
    assert terms("Klein\xadgarten", "de") == terms("Kleingarten", "de")


@pytest.mark.parametrize("code", SAMPLES)
def test_a_generators_default_does_not_hide_a_translation(code):
    assert language(SAMPLES[code], "en") == code


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("en", "The pruning of the trees", "pruned tree"),
        ("en", "the grower’s ladders", "Grower's ladder"),
        ("de", "die Gärten und die Häuser", "Garten, Haus"),
        ("nb", "hagene og på husene", "hage, hus"),
        ("ru", "война и город", "войны, города"),
        ("pt", "a viagem e o trabalho", "viagem, trabalhos"),
        ("xx", "PEARS plums", "pears, plums"),
    ],
)
def test_forms_of_a_word_are_one_term_and_stop_words_none(code, one, other):
    assert terms(one, code) == terms(other, code)
    assert len(terms(one, code)) == 2


def test_technical_words_are_no_stop_words():
    assert len(terms("computer web index system C", "en")) == 5


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [
        ("ja", "果物を倉庫で保存する", ["果物", "倉庫", "保存"]),
        ("ja", "Linuxのサーバーと𠮷野の梨", ["linux", "サーバー", "𠮷", "野", "梨"]),
        ("zh", "我们在仓库里保存水果", ["仓库", "保存", "水果"]),
        ("hi", "किसान", ["किसान"]),
    ],
)
def test_words_are_whole_in_any_script(code, text, words):
    assert [term for term in terms(text, code) if term != "里"] == words


def test_an_accent_is_the_same_composed_or_not():
    assert terms("cafe\u0301s", "fr") == terms("caf\u00e9s", "fr")


def test_translated_titles_over_untranslated_text_are_read_in_their_own_language():
    title = "Die Ernte und der Schnitt eines Baums im Jahr {}"
    site = {
        f"{n}": article("pear", n, title=title.format(n), language="de" if n < 3 else "en")
        for n in range(9)
    }
    last = read(site).pages[-1]
    assert (last.language, last.title_language) == ("en", "de")
    assert last.title_terms == read(site).pages[0].title_terms.replace("0", "8")
