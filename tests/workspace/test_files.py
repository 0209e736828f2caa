import resource
from contextlib import contextmanager

import pytest

from hiersum.errors import HiersumError
from hiersum.workspace.files import write_atomically


@contextmanager
def room_for(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_write_that_runs_out_of_room_leaves_the_old_file(tmp_path):
    write_atomically(file := tmp_path / "tree.json", "old")
    with pytest.raises(HiersumError, match=r"Cannot write to .*tree\.json"), room_for(100):
        write_atomically(file, "new" * 100)
    assert file.read_text() == "old"
    assert list(tmp_path.iterdir()) == [file]


def test_a_link_and_a_file_s_mode_are_kept(tmp_path):
    (file := tmp_path / "private").touch(mode=0o600)
    (link := tmp_path / "link").symlink_to(file)
    write_atomically(link, "é\r\n")
    assert link.is_symlink()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == ("é\r\n".encode(), 0o600)
