from typing import get_args

import pytest

from hiersum import digest
from hiersum.errors import HiersumError
from hiersum.options import DigestMethod
from hiersum.pipeline.digest import sentence_count

SHARED = "Engineers will inspect the stone bridge on Friday."
ARTICLES = [
    [
        "A flood swept through the river town on Monday night.",
        "The flood left the town square under a metre of river water.",
        SHARED,
        "Two arches of the stone bridge have cracked.",
    ],
    [
        "Heavy rain brought the worst flood that the town has seen.",
        "Families fled the town by boat as the flood rose.",
        SHARED,
        "Buses may not cross the stone bridge until it is mended.",
    ],
]
DISTINCT = sorted({sentence for article in ARTICLES for sentence in article})


@pytest.fixture
def files(tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for path, article in zip(paths, ARTICLES, strict=True):
        # Wrapped lines, which end no paragraph.
        path.write_text("\n\n".join(sentence.replace(" ", "\n", 1) for sentence in article))
    return paths


def texts(result):
    return [sentence.text for sentence in result.sentences]


def test_the_default_finds_names_and_orders_the_subevents(files):
    result = digest(files, length=3)
    flood, *_, bridge = result.subevents
    assert {"flood", "town", "river"} & {*flood.name.lower().split()}
    assert bridge.name == "Stone bridge"
    assert [quote.text for quote in bridge.sentences] == ARTICLES[0][2:] + ARTICLES[1][2:]
    assert (result.sentences[0].text, result.sentences[0].url) == (
        ARTICLES[0][0],
        files[0].as_uri(),
    )
    assert result.subevents[result.sentences[-1].subevent] == bridge


@pytest.mark.parametrize("method", get_args(DigestMethod))
def test_every_method(files, method, caplog):
    short = digest(files, method=method, length="25%")
    assert len(short.sentences) == 2
    assert short == digest(files[::-1], method=method, length=2)
    assert sum(len(subevent.sentences) for subevent in short.subevents) == 8
    for sentence in short.sentences:
        assert sentence.text in [q.text for q in short.subevents[sentence.subevent].sentences]

    assert sorted(texts(digest(files, method=method, length=99))) == DISTINCT
    assert "only 7 sentences" in caplog.text

    files[0].write_text(SHARED)
    assert texts(digest(files[:1], method=method, length="1%")) == [SHARED]


def test_peoples_scores_name_the_subevents_and_are_averaged_over_judges(files, tmp_path, caplog):
    rain, arches = ARTICLES[1][0], ARTICLES[0][3]
    (sheet := tmp_path / "scores.csv").write_text(
        f"judge,sentence,Flood,Repairs\n1,{rain},9,0\n2,{rain},7,0\n1,{arches},4,5\n2,{arches},4,5"
    )
    results = [digest(files, method=m, scores=sheet, length=1) for m in ("hsa", "sas")]
    assert [(s.text, s.score) for r in results for s in r.sentences] == [(rain, 8), (arches, 9)]
    assert [subevent.name for subevent in results[0].subevents] == ["Flood", "Repairs"]
    assert "6 sentences" in caplog.text


def test_a_share_is_rounded_up_exactly():
    assert [sentence_count(share, 100) for share in ("7%", "7.1 %", "0.01%")] == [7, 8, 1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"length": bad}, "no length") for bad in (0, -1, "0%", "101%", "ten", "")),
        ({"method": "best"}, "method"),
        ({"lenght": 3}, "did you mean 'length'"),
        ({"method": "sas", "k": 0}, "k"),
        ({"scores": "scores.csv"}, "Only sas, hsa and rr"),
        ({"min_words": 50}, "no sentence of 50 words"),
        ({"topic": "t1"}, "workspace"),
    ],
)
def test_bad_options(files, options, message):
    with pytest.raises(HiersumError, match=message):
        digest(files, **options)


@pytest.mark.parametrize("content", [b"", b" \n", bytes(range(256)) * 9])
def test_a_file_without_text_is_an_error_alone_and_a_warning_among_others(files, content, caplog):
    files[0].write_bytes(content)
    with pytest.raises(HiersumError):
        digest(files[:1])
    caplog.clear()
    assert sorted(texts(digest(files, length=4))) == sorted(ARTICLES[1])
    assert "a.txt" in caplog.text
