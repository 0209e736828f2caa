"""Run all the benchmarks or the named ones, and print their figures as Markdown.

The sites come from the packages of Debian 12, so run `apt-get update` first. They are unpacked
once, into $HIERSUM_BENCH_CACHE or a temporary folder. All other traffic stays on 127.0.0.1.
Each module in suite/ defines its figures.
"""

import argparse
from collections.abc import Callable, Iterator

from harness.report import Table, machine
from suite import cores, dask, growth, refresh, scale, speed, trees

BENCHMARKS: dict[str, Callable[[], Iterator[Table]]] = {
    "trees": trees.measure,
    "refresh": refresh.measure,
    "speed": speed.measure,
    "scale": scale.measure,
    "growth": growth.measure,
    "cores": cores.measure,
    "dask": dask.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"no benchmark is called '{unknown[0]}'; choose from {', '.join(BENCHMARKS)}")
    print(machine(), flush=True)
    for name in names:
        for table in BENCHMARKS[name]():
            print(f"\n## {name}: {table.title}\n\n{table.markdown()}", flush=True)


if __name__ == "__main__":
    main()
