"""Which files of a folder may be pages. None is opened here."""

import os
import time
from collections import deque
from collections.abc import Collection, Iterator
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple
from urllib.parse import quote

from hiersum.errors import HiersumError
from hiersum.ingest.files import File, unreadable
from hiersum.model.frontier import Resource
from hiersum.model.reasons import Reason
from hiersum.read.formats.sniffing import HTML, is_source_text, may_be_a_page, type_by_name
from hiersum.workspace.settings_file import SETTINGS_FILE

HIDDEN = (".", "~$")
"""Office keeps a file of the second kind beside each one that is open."""
FOR_ROBOTS = ("robots.txt", "llms.txt", "llms-full.txt")
JEKYLL_SETTINGS = ("_config.yml", "_config.yaml", "_config.toml")
JEKYLL_TEMPLATES = ("_includes", "_layouts")
JEKYLL_UNPUBLISHED = ("_data", "_drafts", "_plugins", "_sass", "_site")
FINE_TICK, COARSE_TICK = 50 * 10**6, 2 * 10**9
"""Nanoseconds within which a file can change again and keep its times, by the file system's clock.
A younger file is read again next time, so that such a change is not missed."""


class Folder(NamedTuple):
    path: str
    url: str
    depth: int = 0
    is_generated: bool = False
    """Whether a site builder keeps the sources of its pages here, as Sphinx does in _sources."""


def files_of(source: Path) -> Iterator[File]:
    """A file, or those of a folder: the shallowest first, and in the order of their paths."""
    if not source.exists():
        raise HiersumError(f"{source} is missing; put it back, or name another source.")
    if not source.is_dir():
        yield _file_at(str(source), source.as_uri(), 0, type_by_name(source.name), is_named=True)
        return
    waiting = deque([Folder(str(source), source.as_uri().rstrip("/"))])
    while waiting:
        folder = waiting.popleft()
        names, inner = _listing(folder.path)
        if SETTINGS_FILE not in names:  # Our own results.
            kinds = {name: type_by_name(name) for name in names}
            stems = {_stem(name) for name, kind in kinds.items() if kind == HTML}
            yield from (_file_in(folder, name, kinds[name]) for name in names)
            waiting += _subfolders(folder, inner, stems, any(n in kinds for n in JEKYLL_SETTINGS))


def _listing(path: str) -> tuple[list[str], list[str]]:
    """The names of files and of folders, but for hidden ones and links to folders."""
    try:
        with os.scandir(path) as entries:
            shown = [entry for entry in entries if not entry.name.startswith(HIDDEN)]
    except OSError as error:
        raise HiersumError(f"{path} cannot be read: {error.strerror}; check its rights.") from error
    files = (e.name for e in shown if not (os.path.isdir(e) if e.is_symlink() else e.is_dir()))  # noqa: PTH112
    return sorted(files), sorted(e.name for e in shown if e.is_dir(follow_symlinks=False))


def _subfolders(
    folder: Folder, names: list[str], stems: Collection[str], is_jekyll: bool
) -> Iterator[Folder]:
    for name in names:
        is_saved_with_page = name.endswith("_files") and name.removesuffix("_files") in stems
        if is_saved_with_page or (is_jekyll and name in JEKYLL_TEMPLATES):
            continue
        is_collection = name == "_posts" or (is_jekyll and name not in JEKYLL_UNPUBLISHED)
        is_generated = folder.is_generated or (name[0] == "_" and not is_collection)
        yield Folder(*_child(folder, name), folder.depth + 1, is_generated)


def _file_in(folder: Folder, name: str, kind: str | None) -> File:
    path, url = _child(folder, name)
    if kind and is_source_text(kind):
        is_page = not (folder.is_generated or name in FOR_ROBOTS)
    else:
        is_page = bool(kind) or may_be_a_page(name)
    if not is_page:
        return File(path, Resource(url, folder.depth).skipped(Reason.NOT_A_PAGE))
    return _file_at(path, url, folder.depth, kind)


def _file_at(path: str, url: str, depth: int, kind: str | None, is_named: bool = False) -> File:
    try:
        status = os.stat(path)  # noqa: PTH116 (a Path for each file would cost more than this)
    except FileNotFoundError:  # A link to nothing.
        status = None
    except OSError as error:
        return File(path, unreadable(Resource(url, depth), error))
    if not status or not S_ISREG(status.st_mode):
        return File(path, Resource(url, depth).skipped(Reason.NOT_A_PAGE))
    return File(
        path, Resource(url, depth, etag=_stamp(status, kind)), status.st_size, kind, is_named
    )


def _stamp(status: os.stat_result, kind: str | None) -> str | None:
    """What changes whenever a file does. A copy can keep the mtime, but not the ctime."""
    tick = FINE_TICK if status.st_mtime_ns % 10**7 else COARSE_TICK
    if time.time_ns() - max(status.st_mtime_ns, status.st_ctime_ns) < tick:
        return None
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {kind}"


def _child(folder: Folder, name: str) -> tuple[str, str]:
    """A path, and its URL as Path.as_uri spells it."""
    return f"{folder.path}{os.sep}{name}", f"{folder.url}/{quote(os.fsencode(name))}"


def _stem(name: str) -> str:
    return name.rpartition(".")[0]
