"""Builds of one crawl, timed in different settings."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.commands import HIERSUM, hiersum, root_in, scratch, timed
from harness.report import Row
from harness.server import serve


@dataclass(frozen=True)
class Build:
    wall_seconds: float
    root: Any


@contextmanager
def crawled(site: Path) -> Iterator[Path]:
    """A workspace that holds a crawl of the site, and no tree."""
    with scratch() as workspace:
        with serve(site) as url:
            hiersum("crawl", url, workspace)
        yield workspace


def build_copy(workspace: Path, *options: str, prefix: Sequence[str] = ()) -> Build:
    """Build in a copy, since a second build in one workspace would only update the first."""
    with scratch() as copy:
        shutil.copytree(workspace, copy, dirs_exist_ok=True)
        return Build(timed(*prefix, HIERSUM, "build", copy, *options), root_in(copy))


def median(builds: Sequence[Build]) -> Build:
    return sorted(builds, key=lambda build: build.wall_seconds)[len(builds) // 2]


def against_first(builds: Mapping[str, Build]) -> list[Row]:
    first, *_ = builds.values()
    return [
        {
            "build": name,
            "pages": build.root["size"],
            "wall s": build.wall_seconds,
            "speed-up": first.wall_seconds / build.wall_seconds,
            "same root": build.root == first.root,
        }
        for name, build in builds.items()
    ]
