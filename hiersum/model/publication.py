"""All that an export may draw on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hiersum.model.changes import Changes
from hiersum.model.crawl import Skipped
from hiersum.model.tree import Merge, Tree


@dataclass(frozen=True)
class Publication:
    tree: Tree
    changes: Changes
    skipped: Sequence[Skipped] = ()
    links: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Each page's links to other pages of the site. Only loaded for GraphML."""
    merges: Mapping[str, Sequence[Merge]] = field(default_factory=dict)
    """Each topic's whole outline, by topic id. Only loaded for full JSON."""
    leads: Mapping[str, str] = field(default_factory=dict)
    """Each page's opening sentence. Only loaded for llms.txt."""
