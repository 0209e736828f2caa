"""hiersum's CPU time against that of a stock Scrapy spider, on published manuals.

The spider only follows links. `crawl` also stores the pages, and `run` adds the tree and the
report. The peak is that of `run`, all its processes together.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import harness
from harness.commands import Cost, hiersum, metered, run_afresh, scratch
from harness.report import Row, Table
from harness.server import serve
from sites.manuals import site_of

STOCK_SPIDER = Path(harness.__file__).with_name("stock_spider.py")


@dataclass(frozen=True)
class Race:
    stock: Cost
    crawl: Cost
    run: Cost


def measure(manuals: Sequence[str] = ("postgres", "python")) -> Iterator[Table]:
    races = {name: race(site_of(name, "published")) for name in manuals}
    rows = [summed(name, [each]) for name, each in races.items()]
    yield Table("against a stock spider", [*rows, summed("together", list(races.values()))])


def race(site: Path) -> Race:
    with serve(site) as url, scratch() as workspace:
        stock = metered(sys.executable, STOCK_SPIDER, url)
        crawl = hiersum("crawl", url, workspace)
        _, run = run_afresh(url)
    return Race(stock, crawl, run)


def summed(name: str, races: Sequence[Race]) -> Row:
    stock = sum(each.stock.cpu_seconds for each in races)
    crawl = sum(each.crawl.cpu_seconds for each in races)
    run = sum(each.run.cpu_seconds for each in races)
    return {
        "manual": name,
        "stock CPU s": stock,
        "crawl CPU s": crawl,
        "run CPU s": run,
        "crawl / stock": crawl / stock,
        "run / stock": run / stock,
        "peak MiB": max(each.run.peak_mib for each in races),
    }
