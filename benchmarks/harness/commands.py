"""Commands run as a user would run them, and what they cost."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HIERSUM = Path(sys.executable).with_name("hiersum")
METER = Path(__file__).with_name("meter.py")
USER_SETTINGS = ("HIERSUM_STORE", "LOKY_MAX_CPU_COUNT")
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if name not in USER_SETTINGS},
    "no_proxy": "127.0.0.1",
    # Scrapy's first cookie would otherwise download the public suffix list.
    "TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS": "",
}


@dataclass(frozen=True)
class Cost:
    """Of a command and all the processes that it started."""

    wall_seconds: float
    cpu_seconds: float
    peak_mib: int


def timed(*command: object) -> float:
    """Run a command and give its wall time, with no sampling to take a core from it."""
    words = [str(word) for word in command]
    start = time.perf_counter()
    run = subprocess.run(words, capture_output=True, text=True, env=ENVIRONMENT)
    if run.returncode:
        sys.exit(f"{run.stderr}\nExit {run.returncode}: {shlex.join(words)}")
    return time.perf_counter() - start


def metered(*command: object) -> Cost:
    with tempfile.NamedTemporaryFile() as report:
        wall_seconds = timed(sys.executable, METER, report.name, *command)
        return Cost(wall_seconds, *json.load(report))


def hiersum(command: str, source: str | Path, workspace: Path) -> Cost:
    """`hiersum run` or `hiersum crawl`, with default options but no pause between requests."""
    return metered(HIERSUM, command, source, "-o", workspace, "--delay", 0)


def run_afresh(source: str | Path) -> tuple[Any, Cost]:
    """The root of a first run's tree, and the cost of that run."""
    with scratch() as workspace:
        cost = hiersum("run", source, workspace)
        return root_in(workspace), cost


def root_in(workspace: Path) -> Any:
    return json.loads((workspace / "tree.json").read_bytes())["root"]


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)
