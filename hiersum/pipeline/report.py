"""Gathering what the report shows."""

from hiersum.model.publication import Publication
from hiersum.store.runs import RunRecord
from hiersum.workspace.folder import Workspace


def with_report(workspace: Workspace, run: RunRecord, publication: Publication) -> Publication:
    return publication
