"""Serve the example site on loopback, and run hiersum on it."""

import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = Path(__file__).with_name("site")
WORKSPACE = Path("output/demo")


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format, *args):
        """Say nothing."""


def main():
    # Each demo gets a free port, so to the last demo's workspace it would be another site.
    shutil.rmtree(WORKSPACE, ignore_errors=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        hiersum = Path(sys.executable).with_name("hiersum")
        return subprocess.call([hiersum, "run", url, "-o", WORKSPACE, "--delay", "0"])


if __name__ == "__main__":
    sys.exit(main())
