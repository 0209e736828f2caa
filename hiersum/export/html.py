"""The report."""

from hiersum.export.publication import Publication
from hiersum.report import page


def render(publication: Publication) -> str:
    tree, changes = publication.tree, publication.changes
    return page.render(tree, changes, publication.skipped, publication.report)
