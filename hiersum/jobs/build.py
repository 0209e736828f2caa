"""Building the tree of the pages that a workspace holds."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hiersum.options import Invocation
from hiersum.pipeline.build import build_in
from hiersum.pipeline.publish import Outcome, reporting_failure
from hiersum.workspace.folder import claim_workspace


def build(folder: Path, options: Mapping[str, Any], invocation: Invocation) -> Outcome:
    with (
        claim_workspace([], folder, options, invocation) as workspace,
        reporting_failure(workspace),
    ):
        return build_in(workspace)
