"""A name for the way that pages are read. Whatever was read in another way is read again."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from hiersum.options import READING, Settings
from hiersum.packing import fingerprint

READING_CODE = (
    "read/**/*.py",
    "language/*.py",
    "model/content.py",
    "model/units.py",
    "pipeline/reading.py",
    "urls.py",
)


def reading_of(settings: Settings) -> str:
    chosen = [getattr(settings, name) for name in READING]
    return fingerprint(_revision().encode(), repr(chosen).encode())


@cache
def _revision() -> str:
    """A hash of the code that reads. Unlike a number, nobody can forget to raise it."""
    package = Path(str(files("hiersum")))
    sources = sorted(file for pattern in READING_CODE for file in package.glob(pattern))
    return fingerprint(*(file.read_bytes() for file in sources))
