import json

import pytest
from markdown_it import MarkdownIt
from support import EXAMPLE, command


def test_urls_are_fetched_and_not_followed(serve):
    urls = [serve(EXAMPLE) + page for page in ("bread/yeast.html", "bread/proving.html")]
    result = json.loads(command("digest", *urls, "--length", 3, "--format", "json").stdout)
    assert list(result) == ["format", "method", "sentences", "subevents"]
    assert [list(s) for s in result["sentences"]] == [["text", "url", "score", "subevent"]] * 3
    assert {q["url"] for subevent in result["subevents"] for q in subevent["sentences"]} == set(
        urls
    )


def test_text_stays_text(tmp_path):
    (file := tmp_path / "a.txt").write_text(
        "A <b>bold</b> and [linked](x) \x1b[31m claim was made."
    )
    shown = command("digest", file).stdout
    assert "\x1b" not in shown
    assert f"claim was made.\n    {file.as_uri()} (" in shown
    page = MarkdownIt().render(command("digest", file, "--format", "markdown").stdout)
    assert "&lt;b&gt;bold&lt;/b&gt; and [linked](x)" in page


@pytest.mark.parametrize("flag", ["--k=0", "--length=x", "--redundancy=2", "--min-words=0"])
def test_a_bad_flag_is_wrong_usage(flag):
    command("digest", EXAMPLE / "hens", flag, code=2)
