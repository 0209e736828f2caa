"""A topic is given by its id or its name."""

import pytest

from hiersum.errors import HiersumError
from hiersum.workspace.history import topic_id


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("Hens", r"try 'Keeping hens' \(t2\)\.$"),
        ("bekeeping", r"try 'Beekeeping' \(t1\)\.$"),
        ("tractors", "'hiersum show' lists"),
    ],
)
def test_a_name_that_is_nearly_right_is_refused_with_the_right_one(typed, hint):
    with pytest.raises(HiersumError, match=hint):
        topic_id({"t1": "Beekeeping", "t2": "Keeping hens"}, typed)
