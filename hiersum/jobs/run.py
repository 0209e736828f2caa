"""The main job: crawl, build and write."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hiersum.ingest.crawl import crawl_into
from hiersum.jobs.notify import notify, notifying_failure
from hiersum.model.work import only_wait
from hiersum.options import Invocation
from hiersum.pipeline.ahead import ReadAhead
from hiersum.pipeline.build import build_in
from hiersum.pipeline.publish import Outcome, reporting_failure
from hiersum.workspace.folder import claim_workspace


def run(
    sources: Sequence[str], output: Path | None, options: Mapping[str, Any], invocation: Invocation
) -> Outcome:
    with claim_workspace(sources, output, options, invocation) as workspace:
        with (
            notifying_failure(workspace),
            reporting_failure(workspace),
            ReadAhead(workspace) as ahead,
        ):
            crawl_into(workspace, only_wait if invocation.dask else ahead)
            outcome = build_in(workspace, ahead.helper)
        notify(workspace, outcome.changes)
        return outcome
