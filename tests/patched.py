"""Changing the crawler for a test, though it runs in a child process."""

import sys
from textwrap import dedent

from hiersum.ingest import spider


def patch_crawler(monkeypatch, code):
    """Have each crawler run this code before it starts."""
    program = f"{dedent(code)}\nfrom hiersum.crawler.__main__ import main\nmain()"
    monkeypatch.setattr(spider, "COMMAND", (sys.executable, "-P", "-c", program))
