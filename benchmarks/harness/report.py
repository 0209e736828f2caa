"""The benchmarks' output: a line on the machine, and Markdown tables."""

import os
import platform
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

Row = Mapping[str, str | float]


@dataclass(frozen=True)
class Table:
    """The first row's keys are the columns. Other rows may leave some out."""

    title: str
    rows: Sequence[Row]
    decimals: int = 2

    def markdown(self) -> str:
        columns = list(self.rows[0])
        body = ([self.cell(row.get(column, "")) for column in columns] for row in self.rows)
        lines: Iterable[list[str]] = [columns, ["---"] * len(columns), *body]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)

    def cell(self, value: str | float) -> str:
        if isinstance(value, str):
            return value
        if isinstance(value, bool):
            return "yes" if value else "NO"
        return f"{value:,}" if isinstance(value, int) else f"{value:z,.{self.decimals}f}"


def machine() -> str:
    model = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    gib = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{gib:.0f} GiB; {platform.freedesktop_os_release()['PRETTY_NAME']}; "
        f"Python {platform.python_version()}, Scrapy {version('scrapy')}, "
        f"hiersum {version('hiersum')}"
    )
