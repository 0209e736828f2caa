import pytest
from trees import hostile

from hiersum.cli.export import FORMATS as OFFERED
from hiersum.export import FORMATS, render


def test_the_command_offers_every_format():
    assert tuple(FORMATS) == OFFERED


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_holds_what_a_terminal_would_obey(format):
    assert not set(render(hostile(), format)) & set("\x00\x07\x1b\x9b\u202e")
