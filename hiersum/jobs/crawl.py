"""Fetching or refreshing a site's pages."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hiersum.errors import HiersumError
from hiersum.ingest.crawl import crawl_into
from hiersum.model.crawl import CrawlStats
from hiersum.options import Invocation
from hiersum.workspace.folder import claim_workspace


def crawl(
    sources: Sequence[str], output: Path | None, options: Mapping[str, Any], invocation: Invocation
) -> tuple[Path, CrawlStats]:
    with claim_workspace(sources, output, options, invocation) as workspace:
        try:
            return workspace.folder, crawl_into(workspace)
        except HiersumError:
            from hiersum.pipeline.publish import reporting_failure  # Slow, and seldom needed.

            with reporting_failure(workspace):
                raise
