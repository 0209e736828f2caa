"""Writing a file so that a reader, a crash or a full disk never meets half of it."""

from pathlib import Path


def write_atomically(path: Path, content: str) -> None:
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_text(content, encoding="utf-8", newline="")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
