"""Trees made with default options, against the hierarchies that the manuals' authors made.

scoring/quality.py defines f1, named, placed and grounded, and scoring/shape.py the faults.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import get_args

from harness.commands import run_afresh
from harness.report import Row, Table
from harness.server import serve
from scoring.quality import f1, grounded, named, placed
from scoring.shape import faults, in_words
from sites.manuals import MANUALS, Copy, gold_of, site_of

SCORES = "f1", "named", "placed", "grounded"


def measure(manuals: Sequence[str] = tuple(MANUALS)) -> Iterator[Table]:
    for copy in get_args(Copy):
        rows = [scores(name, copy) for name in manuals]
        means = {score: fmean(float(row[score]) for row in rows) for score in SCORES}
        yield Table(f"{copy} copies", [*rows, {"manual": "mean", **means}], decimals=3)


def scores(name: str, copy: Copy) -> Row:
    site, gold = site_of(name, copy), gold_of(name, copy)
    with serve(site) as url:
        root, _ = run_afresh(url)
    return {
        "manual": name,
        "pages scored": len(gold),
        "f1": f1(root, gold),
        "named": named(root, gold),
        "placed": placed(root, gold),
        "grounded": grounded(root, site),
        "faults": in_words(faults(root)),
    }
