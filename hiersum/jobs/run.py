"""The main job: crawl, build and write."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hiersum.ingest.crawl import crawl_into
from hiersum.model.work import Progress, quietly
from hiersum.pipeline.build import Outcome, build_in
from hiersum.workspace.folder import claim_workspace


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
