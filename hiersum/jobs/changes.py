"""What changed in a span of time."""

from hiersum.model.changes import Changes
from hiersum.workspace.folder import Workspace


def changes_since(workspace: Workspace, since: str | int | None = None) -> Changes:
    """From a run, a date or a span such as "7d", or else the run before, to the latest run."""
    from hiersum.pipeline.changes import changes_since

    return changes_since(workspace, None if since is None else int(since))
