"""What starts without a site: the package, the help and the Scrapy project."""

import subprocess
import sys

import pytest
from support import ROOT

HEAVY = {"numpy", "scipy", "scrapy", "sklearn", "sqlalchemy", "twisted"}
HELP = "from hiersum.cli import main; main({}, standalone_mode=False)"


def python(*arguments):
    words = [sys.executable, *arguments]
    return subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(
    "code", ["import hiersum", HELP.format(["--help"]), HELP.format(["run", "--help"])]
)
def test_no_heavy_library_is_loaded(code):
    loaded = python("-c", f"{code}; import sys; print(*sys.modules)").splitlines()[-1].split()
    assert "hiersum" in loaded
    assert not HEAVY.intersection(loaded)


def test_scrapy_finds_the_spider_in_a_checkout():
    assert python("-m", "scrapy", "list").split() == ["site"]
