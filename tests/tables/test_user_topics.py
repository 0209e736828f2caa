import pytest

from hiersum.errors import HiersumError
from hiersum.tables.user_topics import read_topics

HOME, WAX, RYE = "https://a.org/bees/", "https://a.org/bees/wax.html", "https://a.org/r%C3%BFe"


def topics_of(tmp_path, text):
    (file := tmp_path / "topics.csv").write_text(text, "utf-8")
    return read_topics(file, {HOME, WAX, RYE})


@pytest.mark.parametrize(
    "text",
    [
        f"url,topic\n{HOME},Bees\n{WAX},Bees\n{RYE},Bread\n",
        f"{HOME},Bees\n{WAX}, bees \n{RYE},Bread",
        f"Page\tSection\n{HOME}index.html\tBees\n{WAX}#top\tBees\nA.org/rÿe\tBread",
        f"\ufeffMine\r\n;;\r\nTitle;TOPIC;URL\r\na;Bees;{HOME}\r\nb;Bees;{WAX}\r\nc;Bread;{RYE}",
    ],
)
def test_topics_read_alike_however_they_were_saved(tmp_path, text, caplog):
    assert topics_of(tmp_path, text) == {"Bees": {HOME, WAX}, "Bread": {RYE}}
    assert not caplog.messages


def test_rows_that_cannot_be_used_are_counted(tmp_path, caplog):
    text = f"url,topic\nhttps://b.org/,Bees\n{WAX},Bees\n{RYE},\n"
    assert topics_of(tmp_path, text) == {"Bees": {WAX}}
    assert "2 rows with no topic or no page of this tree, first row 2" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "names no page"),
        (f"{WAX},Wax,Bees", "which column"),
        (f"url,topic\n{WAX},", "no page a"),
    ],
)
def test_a_faulty_table_is_refused(tmp_path, text, message):
    with pytest.raises(HiersumError, match=message):
        topics_of(tmp_path, text)
