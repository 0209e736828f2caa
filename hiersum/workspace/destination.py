"""Which folder a command works in, and with which settings. Nothing here writes."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from msgspec import json
from msgspec.structs import replace

from hiersum.errors import HiersumError
from hiersum.options import Settings, checked
from hiersum.sources import normal_source
from hiersum.workspace.settings_file import (
    SETTINGS_FILE,
    is_workspace,
    read_settings,
    with_absolute_paths,
)
from hiersum.workspace.storage import STORE_FILE

DEFAULT_HOME = Path("output")
LONGEST_NAME = 60
"""Of a folder that is named after a URL, which may be longer than a file system allows."""


def destination(
    sources: Sequence[str], output: Path | None, options: Mapping[str, Any]
) -> tuple[Path, Settings, Settings]:
    """The folder, the settings that it remembers, and those with the command's laid over them."""
    given = with_absolute_paths(checked(Settings, options, "Options"), Path.cwd())
    workspaces = [Path(source) for source in sources if is_workspace(source)]
    if len({each.resolve() for each in workspaces}) > 1 and not output:
        raise HiersumError("Several workspaces are named; run each, or merge them with -o DIR.")
    given = _with_sources(given, sources)
    folder = output or next(iter(workspaces), None) or _default_folder(given)

    # A command that names the workspace itself, or no source at all, carries on its job.
    if not _origins(given) or folder.resolve() in [each.resolve() for each in workspaces]:
        remembered = read_settings(folder)
    else:
        remembered = _remembered_for(given, folder)
    keys = {*options, *(key for key in ("sources", "urls") if getattr(given, key))}
    keys -= {"store", "store_schema"}  # See storage.py.
    settings = replace(remembered, **{key: getattr(given, key) for key in keys})
    if not _origins(settings):
        raise HiersumError(f"{folder / SETTINGS_FILE} names no source; add the key 'sources'.")
    _check_encoding(settings)
    return folder, remembered, settings


def _check_encoding(settings: Settings) -> None:
    """A file's name may hold any bytes, but the settings are kept in UTF-8."""
    try:
        json.encode(settings)
    except UnicodeEncodeError as error:
        name = error.object.encode(errors="replace").decode()
        raise HiersumError(f"'{name}' is not in UTF-8; rename or retype it.") from error


def _with_sources(given: Settings, sources: Sequence[str]) -> Settings:
    """A workspace stands for the sources that it remembers."""
    found: list[str] = []
    urls = given.urls
    for source in sources:
        if is_workspace(source):
            theirs = read_settings(Path(source))
            found += theirs.sources
            urls = urls or theirs.urls
        else:
            found.append(normal_source(source))
    return replace(given, sources=tuple(dict.fromkeys(found)), urls=urls)


def _remembered_for(given: Settings, folder: Path) -> Settings:
    """What the folder remembers, if it is fit to take these sources."""
    if not is_workspace(folder):
        # A command that was killed in its first moments leaves a store and no settings.
        names = [file.name for file in folder.iterdir()] if folder.is_dir() else []
        if any(not name.startswith((".", STORE_FILE)) for name in names):
            raise HiersumError(f"{folder} is neither a workspace nor empty; give -o a new folder.")
        return Settings()
    remembered = read_settings(folder)
    if (theirs := _origins(remembered)) and not set(theirs) & set(_origins(given)):
        raise HiersumError(
            f"{folder} belongs to another site, {theirs[0]}; give -o a new folder, "
            f"or edit {SETTINGS_FILE} if the site has moved."
        )
    return remembered


def _places(settings: Settings) -> list[str]:
    return [*settings.sources, *filter(None, [settings.urls])]


def _origins(settings: Settings) -> list[str]:
    """The origin of each URL, and each path."""
    return [re.sub(r"^(https?://[^/?]+).*", r"\1", place) for place in _places(settings)]


def _default_folder(given: Settings) -> Path:
    """Such as output/example.org-docs, for https://example.org/docs/index.html."""
    if not _places(given):
        raise HiersumError("No source was given; name a URL, a folder, a file or a workspace.")
    place = _places(given)[0]
    url = urlsplit(place) if "://" in place else None
    name = (
        url.netloc + re.sub(r"[^/]*\.[a-z]+$", "", unquote(url.path)) if url else Path(place).name
    )
    return DEFAULT_HOME / (re.sub(r"[^\w.]+", "-", name)[:LONGEST_NAME].strip("-.") or "site")
