import copy
import shutil

import pytest
from orchard import Orchard


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    """An orchard, and a copy of its files as its first run left them."""
    folder = tmp_path_factory.mktemp("orchard")
    return Orchard(folder), shutil.copytree(folder, tmp_path_factory.mktemp("saved") / "orchard")


@pytest.fixture
def orchard(first_run):
    """An orchard after one run. It is put back where it was, as its URLs name the folder."""
    orchard, saved = first_run
    shutil.rmtree(orchard.folder.parent)
    shutil.copytree(saved, orchard.folder.parent)
    return copy.copy(orchard)
