"""The wall time of `hiersum build --dask` with one worker and with two.

The trees must be that of a local build, which uses every core. The command, the scheduler and the
workers share this machine. Each build gets new workers, whose start is not timed.
"""

from collections.abc import Iterator

from harness.builds import against_first, build_copy, crawled
from harness.cluster import cluster
from harness.report import Table
from sites.manuals import site_of


def measure(manual: str = "linux") -> Iterator[Table]:
    with crawled(site_of(manual, "published")) as workspace:
        builds = {"local": build_copy(workspace)}
        for name, workers in (("1 worker", 1), ("2 workers", 2)):
            with cluster(workers) as address:
                builds[name] = build_copy(workspace, "--dask", address)
    yield Table(f"building the {manual} manual", against_first(builds))
