from typing import get_args

import pytest
from trees import hostile

from hiersum.export import render
from hiersum.options import Format


@pytest.mark.parametrize("format", get_args(Format))
def test_no_format_holds_what_a_terminal_would_obey(format):
    assert not set(render(hostile(), format)) & set("\x00\x07\x1b\x9b\u202e")
