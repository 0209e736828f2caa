"""The main job: crawl, build and write."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hiersum.jobs.build import Outcome, build_in
from hiersum.jobs.crawl import crawl_into
from hiersum.jobs.workspace import claim_workspace
from hiersum.model.work import Progress, quietly


def run(
    sources: Sequence[str],
    output: Path | None,
    options: Mapping[str, Any],
    *,
    headers: Sequence[str] = (),
    fresh: bool = False,
    dask: str | None = None,
    progress: Progress = quietly,
) -> Outcome:
    with claim_workspace(sources, output, options) as workspace:
        crawl_into(workspace, headers=headers, dask=dask, progress=progress)
        return build_in(workspace, fresh, dask, progress)
