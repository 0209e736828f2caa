"""The papers' measures, taken of a workspace's tree or of a digest. Each gives a table."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any, get_args

import msgspec
import numpy as np

from hiersum.decode import decode
from hiersum.describe.digest import Digest
from hiersum.describe.hierarchy import Hierarchy, hierarchy
from hiersum.errors import HiersumError
from hiersum.measures import (
    chr_costs,
    cophenetic,
    detection,
    random_utility,
    relative_utility,
    scaled,
)
from hiersum.model.tree import Topic, Tree, urls_in
from hiersum.model.work import HERE, Executor, Progress, quietly
from hiersum.options import Linkage, Settings, UnitKind
from hiersum.pipeline.site import Site
from hiersum.pipeline.stored import read_site
from hiersum.pipeline.units import topic_units
from hiersum.tables.scores import read_scores
from hiersum.tables.user_topics import read_topics
from hiersum.workspace.folder import open_workspace
from hiersum.workspace.history import load_tree

Row = dict[str, Any]
CHR = "c_in", "c_in_pairs", "c_out", "c_det", "c_travel", "c_minimal"
ALLAN = "p_miss", "p_fa", "c_det", "c_travel", "c_minimal", "f1"

logger = logging.getLogger(__name__)


def evaluate_hierarchies(folder: Path, compare: bool, progress: Progress = quietly) -> Row:
    """A row for the tree's own kind of unit and linkage or, to compare them, for every pair."""
    with open_workspace(folder) as workspace:
        record, tree = load_tree(workspace)
        site = read_site(workspace.store, record, Executor(HERE, progress))
        return _hierarchy_rows(tree, site, record.settings, compare, progress)


def _hierarchy_rows(
    tree: Tree, site: Site, settings: Settings, compare: bool, progress: Progress
) -> Row:
    kinds = get_args(UnitKind) if compare else [settings.units]
    linkages = get_args(Linkage) if compare else [settings.linkage]
    figures: dict[tuple[str, str], list[Row]] = {pair: [] for pair in product(kinds, linkages)}
    topics = [topic for topic in tree.root.walk() if topic.pages]
    for done, topic in enumerate(topics):
        progress("Measuring", done, len(topics))
        for kind in kinds:
            units = topic_units((page.url for page in topic.pages), site, kind)
            for linkage in linkages:
                if (whole := hierarchy(units, linkage)) and len(whole.steps):
                    figures[kind, linkage].append(_readability(whole))
    return _table(
        {"units": kind, "linkage": linkage, "hierarchies": len(rows)}
        | _means(rows, [*CHR, "cophenetic"])
        for (kind, linkage), rows in figures.items()
    )


def _readability(whole: Hierarchy) -> Row:
    costs = chr_costs(whole.similarity, whole.steps)
    row: Row = {name: float(np.mean(getattr(costs, name))) for name in CHR}
    return row | {"cophenetic": cophenetic(whole.similarity, whole.steps)}


def evaluate_topics(folder: Path, sheet: Path) -> Row:
    """A row for each of the user's topics. Only the pages that the user listed count."""
    with open_workspace(folder) as workspace:
        _, tree = load_tree(workspace)
    nodes = [(topic, depth, urls_in(topic)) for topic, depth in _with_depths(tree.root)]
    known = urls_in(tree.root) | {page.url for page in tree.unplaced}
    topics = read_topics(sheet, known)
    listed = set().union(*topics.values())
    deepest = max(depth for _, depth, _ in nodes) or 1
    clusters = [(urls & listed, depth / deepest) for _, depth, urls in nodes]
    rows = []
    for name, urls in topics.items():
        costs = [detection(cluster, urls, len(listed), depth) for cluster, depth in clusters]
        best = min(range(len(costs)), key=lambda at: (costs[at].c_det, costs[at].c_travel))
        match = nodes[best][0].name if costs[best].f1 else None
        rows.append(
            {"topic": name, "pages": len(urls), "match": match}
            | {figure: getattr(costs[best], figure) for figure in ALLAN[:4]}
            | {"c_minimal": min(c.c_travel for c in costs), "f1": max(c.f1 for c in costs)}
        )
    return _table(rows) | {"mean": _rounded(_means(rows, ALLAN))}


def _with_depths(topic: Topic, depth: int = 0) -> Iterator[tuple[Topic, int]]:
    yield topic, depth
    for child in topic.children:
        yield from _with_depths(child, depth + 1)


def evaluate_digest(file: Path, sheet: Path) -> Row:
    """Relative utility, with each judge's scores scaled to 0-1 and as they were given."""
    digest, scores = _load_digest(file), read_scores(sheet)
    chosen: set[int] = set()
    for sentence in digest.sentences:
        if not (rows := scores.rows_of(sentence.text)):
            raise HiersumError(f"{sheet} has no row for '{sentence.text[:60]}'; add its scores.")
        chosen.add(rows[0])
    for judge, spread in zip(scores.columns, np.ptp(scores.values, axis=0), strict=True):
        if not spread:
            logger.warning("%s gave one score throughout, which cannot be scaled.", judge)
    return _table(
        {
            "scores": name,
            "judges": len(scores.columns),
            "sentences": len(chosen),
            "relative_utility": relative_utility(values, sorted(chosen)),
            "random": random_utility(values, len(chosen)),
        }
        for name, values in [("scaled", scaled(scores.values)), ("raw", scores.values)]
    )


def _load_digest(file: Path) -> Digest:
    try:
        return msgspec.json.decode(decode(file.read_bytes()), type=Digest)
    except (msgspec.DecodeError, OSError) as error:
        raise HiersumError(
            f"{file} cannot be read as a digest; save one with 'hiersum digest --format json'."
        ) from error


def _means(rows: Sequence[Row], names: Iterable[str]) -> Row:
    """Over the rows where a figure is defined."""
    columns = {name: [row[name] for row in rows if row[name] is not None] for name in names}
    return {name: fmean(values) if values else None for name, values in columns.items()}


def _rounded(row: Row) -> Row:
    return {key: round(cell, 4) if isinstance(cell, float) else cell for key, cell in row.items()}


def _table(rows: Iterable[Row]) -> Row:
    return {"format": 1, "rows": list(map(_rounded, rows))}
