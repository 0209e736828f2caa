import csv
import io

import pytest
from trees import SITE, garden, hostile

from hiersum.export import render


def rows(publication):
    content = render(publication, "csv").encode()
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_each_page_has_a_row():
    found = rows(garden())
    assert len(found) == 10
    assert found[2] == {
        "url": f"{SITE}t3/0.html",
        "title": "Harvesting",
        "topic_id": "t3",
        "topic_path": "Bees > Honey",
        "unplaced_reason": "",
    }
    assert list(found[-1].values()) == [f"{SITE}blank.html", "Blank", "", "", "no text"]


def test_the_file_has_a_byte_order_mark_and_crlf():
    content = render(garden(), "csv").encode()
    assert content.startswith(b"\xef\xbb\xbf")
    assert content.count(b"\r\n") == content.count(b"\n") == 11


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r\x00=1", "＝1"])
def test_no_cell_is_a_formula(formula):
    row = rows(hostile([formula]))[0]
    assert row["title"] == row["topic_path"] == "'" + formula.lstrip("\t\r\x00")


def test_quotes_commas_and_japanese_read_back():
    title = '養蜂, "bees"; hives'
    assert rows(hostile([title]))[0]["title"] == title


@pytest.mark.parametrize("title", ["a;=1+1;b", 'a;"=1+1', "a; @SUM(A1);-2", ";+1"])
def test_no_cell_is_a_formula_where_the_separator_is_a_semicolon(title):
    lines = render(hostile([title]), "csv").splitlines()
    cells = [cell.lstrip(' "') for row in csv.reader(lines, delimiter=";") for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert rows(hostile([title]))[0]["title"].replace("'", "") == title
