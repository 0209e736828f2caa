"""Debian packages, downloaded and unpacked once. Nothing is installed, so this needs no root."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

DEFAULT_CACHE = Path(tempfile.gettempdir(), "hiersum-bench")
CACHE = Path(os.environ.get("HIERSUM_BENCH_CACHE") or DEFAULT_CACHE).resolve()


def unpacked(package: str) -> Path:
    """The folder that stands for / among the package's files."""
    folder = CACHE / "packages" / package
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Renamed into place when whole, so that an interrupted run leaves no half of a site.
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            if subprocess.run(["apt-get", "download", "-qq", package], cwd=scratch).returncode:
                sys.exit(f"Debian 12's {package} could not be downloaded; try 'apt-get update'.")
            [deb] = Path(scratch).glob("*.deb")
            subprocess.run(["dpkg-deb", "-x", deb, "files"], cwd=scratch, check=True)
            Path(scratch, "files").rename(folder)
    return folder
