import pytest
from publications import with_pages
from trees import hostile

from hiersum.export import FORMATS, render


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_holds_what_a_terminal_would_obey(format):
    text = render(with_pages(hostile()), format)
    assert "bell" in text
    assert "養蜂の手引き" in text
    assert not set(text) & set("\x00\x07\x1b\x9b\u202e")
