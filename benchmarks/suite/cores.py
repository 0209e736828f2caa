"""The wall time of `hiersum build` on one core and on two: the median of three builds each.

The trees must be the same.
"""

import os
import sys
from collections.abc import Iterator

from harness.builds import against_first, build_copy, crawled, median
from harness.report import Table
from sites.manuals import site_of


def measure(manual: str = "linux", repeats: int = 3) -> Iterator[Table]:
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        sys.exit("The benchmark 'cores' needs two cores.")
    one, two = f"{cores[0]}", f"{cores[0]},{cores[1]}"
    with crawled(site_of(manual, "published")) as workspace:
        # In turns, so that a busy spell of the machine falls on both.
        turns = [
            [build_copy(workspace, prefix=["taskset", "-c", allowed]) for allowed in (one, two)]
            for _ in range(repeats)
        ]
    builds = dict(zip(("1 core", "2 cores"), map(median, zip(*turns, strict=True)), strict=True))
    yield Table(f"building the {manual} manual", against_first(builds))
