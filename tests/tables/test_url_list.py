import pytest

from hiersum.errors import HiersumError
from hiersum.tables.url_list import read_url_list

A, B = "https://a.test/Paris,_Texas", "https://b.test/caf%C3%A9_(1)"


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("list.txt", f"{A}\n{B}\n{A}#again", "utf-8"),
        ("list.txt", f"My pages\r\n\r\n# old: https://c.test/\r\n  {A} \r\n{B}\r\n", "utf-8-sig"),
        ("list.txt", "a.test/Paris,_Texas\rHTTPS://B.TEST/café_(1)", "utf-8"),
        ("list.txt", f"{A}, {B};", "utf-8"),
        ("list.csv", f"{A},{B}", "utf-8"),
        ("list.txt", "a.test/Paris,_Texas,b.test/café_(1)", "utf-8"),
        ("list.txt", f"a.test/Paris,_Texas, {B}", "utf-8"),
        ("list.txt", f"\u200b{A}\u200b\n\u200b\n\u200bb.test/café_(1)\u200e", "utf-8"),
        ("list.md", f"- [Paris]({A})\n2. <{B}> is good", "utf-8"),
        ("list.txt", f"Title\tURL\nParis\t{A}\n\t\nCafé\t{B}\n", "utf-16"),
        ("list.csv", f'Report\nURL,Canonical\n"{A}",https://c.test/\n,\n{B},\n', "utf-8"),
        ("list.csv", f"sep=;\nNode.js, é;{A};1,5\nCafé;{B};2,5\n", "cp1252"),
        ("list.csv", f'URL\n"{A}"\n{B}\n', "utf-8"),
    ],
)
def test_a_list_as_people_save_it(tmp_path, caplog, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_url_list(tmp_path / name) == [A, B]
    assert not caplog.messages


def test_a_bad_line_is_named(tmp_path, caplog):
    file = tmp_path / "list.txt"
    file.write_bytes(f"{A}\nask Sam\nhttp://[x\nhttps://b.test/café\n".encode("cp1252"))
    assert read_url_list(file) == [A, "https://b.test/caf%C3%A9"]
    assert [message.split(", line ")[1][0] for message in caplog.messages] == ["2", "3"]


@pytest.mark.parametrize(("content", "cause"), [(b"URL\n", "no URL"), (b"PK\3\4", "workbook")])
def test_a_file_without_urls_is_refused(tmp_path, content, cause):
    (tmp_path / "list").write_bytes(content)
    with pytest.raises(HiersumError, match=cause):
        read_url_list(tmp_path / "list")
