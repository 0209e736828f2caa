"""Changing the crawler for a test, though it runs in a child process."""

from textwrap import dedent

import warm
from support import warmly

from hiersum.ingest import spider


def patch_crawler(monkeypatch, code):
    """Have each crawler run this code before it starts, when its modules are already loaded."""
    monkeypatch.setattr(spider, "COMMAND", warmly(f"{dedent(code)}\n{warm.CRAWLER}"))
