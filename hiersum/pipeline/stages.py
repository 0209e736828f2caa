"""What the result of each stage depends on. It is reused for as long as its key stays the same."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import CodeType

from hiersum import options
from hiersum.packing import fingerprint

PACKAGE = Path(__file__).parents[1]
GROUND = ("*.py", "model/*.py")


@dataclass(frozen=True)
class Stage:
    settings: tuple[str, ...]
    files: tuple[str, ...] = ()
    """Globs of the code and data that make it. Unlike a version number, none can be forgotten."""
    essence: Callable[[Path], bytes] = Path.read_bytes
    """What counts of such a file."""

    def key(self, settings: options.Settings) -> str:
        chosen = [getattr(settings, name) for name in self.settings]
        return fingerprint(_revision(self).encode(), repr(chosen).encode())

    def sources(self) -> list[Path]:
        return sorted({file for glob in self.files for file in PACKAGE.glob(glob)})


@cache
def _revision(stage: Stage) -> str:
    return fingerprint(*map(stage.essence, stage.sources()))


def _logic(file: Path) -> bytes:
    """A file without its comments, docstrings and line numbers."""
    if file.suffix != ".py":
        lines = (line.strip() for line in file.read_bytes().splitlines())
        return b"\n".join(line for line in lines if line and not line.startswith(b"#"))
    return repr([*_parts(compile(file.read_bytes(), "", "exec", optimize=2))]).encode()


def _parts(code: CodeType) -> Iterator[object]:
    yield code.co_code, code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _parts(constant)
        else:  # A set's order differs from process to process.
            yield sorted(map(repr, constant)) if isinstance(constant, frozenset) else constant


READING = Stage(
    options.READING,
    ("pipeline/reading.py", "read/**/*.py", "language/**/*.py", "language/**/*.toml", *GROUND),
    _logic,
)
"""A page's parse, the site's rules and a page's text. All the layers below `read` count."""
GROUPING = Stage(options.GROUPING)
"""The tree's shape. No code counts, so that an upgrade moves no page."""
_NAMERS = [f"describe/{f}" for f in ("candidates.py", "lexicon.py", "names.py", "weights.toml")]
NAMING = Stage(("embeddings",), ("language/phrases.py", "language/forms.py", *_NAMERS), _logic)
"""The names that we choose. Until this changes, a topic keeps its name for as long as it lasts."""
BUILDING = Stage(options.BUILDING, ("**/*.py", "**/*.toml"))
"""All else: the topics' words, the index and the report's parts."""
