"""The wall time of `hiersum build` on one core and on two. The trees must be the same."""

import os
import sys
from collections.abc import Iterator

from harness.builds import against_first, build_copy, crawled
from harness.report import Table
from sites.manuals import site_of


def measure(manual: str = "linux") -> Iterator[Table]:
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        sys.exit("The benchmark 'cores' needs two cores.")
    with crawled(site_of(manual, "published")) as workspace:
        builds = {
            "1 core": build_copy(workspace, prefix=["taskset", "-c", f"{cores[0]}"]),
            "2 cores": build_copy(workspace, prefix=["taskset", "-c", f"{cores[0]},{cores[1]}"]),
        }
    yield Table(f"building the {manual} manual", against_first(builds))
