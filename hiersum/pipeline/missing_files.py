"""Checking the links of a folder source against the disk."""

import os
from collections.abc import Iterable, Sequence, Set
from pathlib import Path
from urllib.parse import unquote_to_bytes

FILE = "file://"


def check_files(
    urls: Iterable[str], sources: Sequence[str], found_from_root: Set[str]
) -> dict[str, bool]:
    """Whether there is a file for each of these URLs that leads into a folder source.

    `found_from_root` are the links, such as "/guide/", that are known to name one of its pages.
    """
    folders = [Path(source) for source in sources if Path(source).is_dir()]
    paths = {url: _path_of(url) for url in urls if folders and url.startswith(FILE)}
    inside = {url: path for url, path in paths.items() if any(map(path.is_relative_to, folders))}
    rooted = {
        url: any(_exists(folder / path.relative_to(path.anchor)) for folder in folders)
        for url, path in paths.items()
        if url not in inside
    }
    # If none of those is found, the folder is only a part of its site, and they lead out of it.
    is_root = bool(found_from_root) or any(
        is_there and paths[u].name for u, is_there in rooted.items()
    )
    return {url: _exists(path) for url, path in inside.items()} | (rooted if is_root else {})


def _path_of(url: str) -> Path:
    return Path(os.fsdecode(unquote_to_bytes(url.removeprefix(FILE))))


def _exists(path: Path) -> bool:
    """Servers of built sites give "guide.html" for "guide". A name may be too long for a file."""
    return any(map(os.path.exists, (str(path), f"{path}.html")))
