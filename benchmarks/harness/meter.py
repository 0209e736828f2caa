"""Run a command, and write what it and all its descendants cost (Linux only).

    meter.py REPORT.json COMMAND...

This is a process of its own, so that its children are the command's processes and no others.
"""

import ctypes
import json
import os
import re
import resource
import sys
import time
from contextlib import suppress
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
SECONDS_BETWEEN_SAMPLES = 0.1


def descendants_kib() -> int:
    """The memory of all processes below this one, shared pages counted once."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # The process may have ended since it was listed.
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
    total, level = 0, {os.getpid()}
    while level := {pid for pid, parent in parents.items() if parent in level}:
        for pid in level:
            with suppress(OSError):
                rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
                total += sum(map(int, re.findall(r"^Pss:\s+(\d+)", rollup, re.MULTILINE)))
    return total


def main(report: str, *command: str) -> int:
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)  # Orphans' CPU time counts too.
    child, code, peak_kib = os.posix_spawnp(command[0], command, os.environ), 1, 0
    with suppress(ChildProcessError):  # Raised once no descendant is left.
        while True:
            pid, status = os.waitpid(-1, os.WNOHANG)
            if pid == child:
                code = os.waitstatus_to_exitcode(status)
            elif not pid:
                peak_kib = max(peak_kib, descendants_kib())
                time.sleep(SECONDS_BETWEEN_SAMPLES)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    # The kernel's figure for the largest process catches a peak that falls between two samples.
    cost = [usage.ru_utime + usage.ru_stime, max(peak_kib, usage.ru_maxrss) // 1024]
    Path(report).write_text(json.dumps(cost))
    return code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
