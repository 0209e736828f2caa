"""A tree of pages that are at hand, with no workspace."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from hiersum.model.crawl import Body, CrawlStats
from hiersum.model.tree import Tree
from hiersum.model.work import Executor
from hiersum.options import Invocation, Settings, checked
from hiersum.pipeline.reading import read_documents
from hiersum.pipeline.tree import build_tree
from hiersum.runtime.workers import workers
from hiersum.store.runs import RunRecord, now
from hiersum.workspace.history import tree_of


def summarize(bodies: Sequence[Body], options: Mapping[str, Any]) -> Tree:
    settings = checked(Settings, options, "summarize")
    record = RunRecord(1, 1, "built", now(), None, settings, CrawlStats(len(bodies)), None, None)
    with workers(None, len(bodies)) as mapper:
        executor = Executor(mapper)
        snapshot = build_tree(
            read_documents(bodies, settings, executor), settings, Invocation(), executor
        )
    return tree_of(replace(record, finished=now()), snapshot)
