import pytest

from hiersum.errors import HiersumError
from hiersum.tables.scores import read_scores

CLEAN = 'sentence,Ann,Bo\n"Bees fly, and sting.",7.5,2\nCafés sell honey.,0,10\n'


def scores_of(tmp_path, content):
    (file := tmp_path / "scores.csv").write_bytes(content)
    return read_scores(file)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        f"{CLEAN}Total,7.5,12".replace("Bo", "Bo,Remarks").replace(",2", ",2,good").encode(),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("utf-16"),
        f"Scores, by sentence\n,,\n\n{CLEAN.replace('sentence', ' SENTENCE ')},,\n".encode(),
        "sep=;\nText;Ann;Bo\nBees fly, and sting.;7,5;2\nCafés sell honey.;0;10\n".encode(),
        "#\tAnn\tBo\tText\n1\t7.5\t2\tBees fly, and sting.\n2\t0\t10\tCafés sell honey.".encode(),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, content):
    scores = scores_of(tmp_path, content)
    assert scores.columns == ["Ann", "Bo"]
    assert scores.sentences == ["Bees fly, and sting.", "Cafés sell honey."]
    assert scores.values.tolist() == [[7.5, 2], [0, 10]]


def test_a_sentence_is_found_by_its_letters(tmp_path):
    scores = scores_of(tmp_path, CLEAN.encode())
    assert scores.rows_of("“CAFE\u0301S  sell honey”") == [1]
    assert scores.rows_of("Bees fly, and stin") == [0]
    assert scores.rows_of("Bees") == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no header"),
        (b"sentence,Ann\n", "holds no scores"),
        (b"PK\x03\x04\0\0", "not text"),
        (CLEAN.replace("7.5", "nan").encode(), "row 2, Ann: 'nan' is no score"),
        (CLEAN.replace("7.5", "").encode(), "row 2, Ann: '' is no score"),
        (CLEAN.replace('"', "").encode(), "row 2 has too many cells"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(HiersumError, match=message):
        scores_of(tmp_path, content)
