"""hiersum.toml: the settings of a workspace, which both we and the user write."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomlkit
from msgspec import to_builtins
from msgspec.structs import replace
from tomlkit.exceptions import TOMLKitError

from hiersum.errors import HiersumError
from hiersum.options import Settings, checked
from hiersum.sources import normal_source
from hiersum.workspace.files import write_atomically
from hiersum.workspace.toml_lines import edited, entries, flattened

SETTINGS_FILE = "hiersum.toml"

GUIDE = """\
# What 'hiersum run' repeats in this folder. You may edit it; your comments are kept.
#
# Corrections, which hold in every later run. 'hiersum edit' writes them for you.
#   rename.TOPIC_ID = "A better name"
#   add.gifts = { name = "Gifts", under = "TOPIC_ID" }
#   move.TOPIC_ID = "OTHER_ID"
#   merge.TOPIC_ID = "OTHER_ID"
#   pin."https://example.org/a-page.html" = "TOPIC_ID"
#   overview.TOPIC_ID = "What it holds, in your words."
#   omit = ["*/drafts/*", "*/changelog.html"]
"""


def is_workspace(folder: Path | str) -> bool:
    # Unlike pathlib, this takes a URL that is too long for a file name.
    return bool(folder) and os.path.isfile(Path(folder, SETTINGS_FILE))  # noqa: PTH113


def read_settings(folder: Path) -> Settings:
    """What a workspace remembers. Paths in its file are relative to it."""
    file = folder / SETTINGS_FILE
    if not is_workspace(folder):
        raise HiersumError(f"{folder} is no workspace; make one with 'hiersum run'.")
    settings = checked(Settings, _read(file)[1], str(file))
    try:
        sources = tuple(_remembered_source(source, folder) for source in settings.sources)
    except HiersumError as error:
        raise HiersumError(f"{file}, key 'sources': {error}") from error
    return with_absolute_paths(replace(settings, sources=sources), folder)


def _remembered_source(source: str, folder: Path) -> str:
    # A path need not exist any longer: all but crawling can do without it.
    if source.startswith(("/", ".", "~")) or ("://" not in source and (folder / source).exists()):
        return _absolute(source, folder)
    return normal_source(source)


def with_absolute_paths(settings: Settings, base: Path) -> Settings:
    urls, ca_file = (path and _absolute(path, base) for path in (settings.urls, settings.ca_file))
    if (model := settings.embeddings) and os.path.isdir(folder := _absolute(model, base)):  # noqa: PTH112
        model = folder
    return replace(settings, urls=urls or None, ca_file=ca_file or None, embeddings=model or None)


def _absolute(path: str, base: Path) -> str:
    # Unlike pathlib, these take a "~name" that is nobody's, and a loop of links.
    return os.path.realpath(base / os.path.expanduser(path))  # noqa: PTH111


def write_settings(folder: Path, settings: Settings, before: Settings) -> None:
    """Write only what differs from `before`: the user may have edited the file since then."""
    file = folder / SETTINGS_FILE
    if file.exists() and settings == before:
        return
    text, before = (_read(file)[0], before) if file.exists() else (GUIDE + "\n", Settings())
    old, new = entries(to_builtins(before)), entries(to_builtins(settings))
    changes = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
    write_atomically(file, edited(text, changes))


def _read(file: Path) -> tuple[str, dict[str, Any]]:
    try:
        return _parsed(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise HiersumError(f"{file} is not in UTF-8; save it in that encoding.") from error
    except TOMLKitError as error:
        raise HiersumError(f"{file} is not valid TOML: {error}; correct it.") from error


@lru_cache(maxsize=8)
def _parsed(text: str) -> tuple[str, dict[str, Any]]:
    """Kept, as every query opens its workspace, and parsing would be a large part of its time."""
    text = flattened(text, Settings.__struct_fields__)
    return text, tomlkit.parse(text).unwrap()
