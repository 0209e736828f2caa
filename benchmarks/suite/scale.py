"""How the cost of `hiersum run FOLDER` grows with the number of pages, and with a page's size.

"Files" are the HTML files in the folder, and "pages" those that the tree holds.
"""

import random
import shutil
from collections.abc import Iterator
from pathlib import Path

from harness.commands import run_afresh, scratch
from harness.report import Row, Table
from scoring.shape import faults, in_words
from sites.odd_page import odd_page
from sites.packages import unpacked

EXAMPLE_SITE = Path(__file__).parents[2] / "examples/site"
ODD_PAGE_ROWS = 100_000


def measure() -> Iterator[Table]:
    java = unpacked("openjdk-17-doc") / "usr/share/doc/openjdk-17-jre-headless/api"
    yield Table("openjdk-17-doc against a random tenth of it", against_a_tenth(java))
    rust = unpacked("rust-doc") / "usr/share/doc/rust-doc/html"
    yield Table("rust-doc", [figures(rust)])
    yield Table("one odd page added to the example site", with_odd_page(ODD_PAGE_ROWS))


def figures(site: Path) -> Row:
    root, cost = run_afresh(site)
    return {
        "files": len(html_files(site)),
        "pages": root["size"],
        "CPU s": cost.cpu_seconds,
        "wall s": cost.wall_seconds,
        "peak MiB": cost.peak_mib,
        "faults": in_words(faults(root)),
    }


def against_a_tenth(site: Path) -> list[Row]:
    files = html_files(site)
    with scratch() as sample:
        for file in random.Random(0).sample(files, len(files) // 10):
            copy = sample / file.relative_to(site)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        tenth = figures(sample)
    return [
        {"part": part, **row, "CPU ratio": float(row["CPU s"]) / float(tenth["CPU s"])}
        for part, row in (("a tenth", tenth), ("all", figures(site)))
    ]


def with_odd_page(full_rows: int) -> list[Row]:
    """Cost is in proportion if each MB adds the same time to that for an empty table."""
    table: list[Row] = []
    for rows in (0, full_rows // 4, full_rows // 2, full_rows):
        page = odd_page(rows)
        with scratch() as site:
            shutil.copytree(EXAMPLE_SITE, site, dirs_exist_ok=True)
            (site / "stock-list.html").write_bytes(page)
            root, cost = run_afresh(site)
        megabytes = len(page) / 1e6
        added = (cost.cpu_seconds - float(table[0]["CPU s"])) / megabytes if table else ""
        table.append(
            {
                "rows": rows,
                "links": page.count(b"<a "),
                "MB": megabytes,
                "pages": root["size"],
                "CPU s": cost.cpu_seconds,
                "added CPU s per MB": added,
                "peak MiB": cost.peak_mib,
            }
        )
    return table


def html_files(site: Path) -> list[Path]:
    return sorted(path for path in site.rglob("*.html") if path.is_file())
