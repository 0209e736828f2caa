"""What the last crawl of a workspace gave, and what it did not."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from hiersum.errors import HiersumError
from hiersum.pipeline.stored import PageReader
from hiersum.store.content import skipped_pages
from hiersum.store.runs import history, last_crawled
from hiersum.workspace.folder import open_workspace


def list_pages(folder: Path) -> list[dict[str, Any]]:
    with open_workspace(folder) as workspace:
        if not (run := last_crawled(workspace.store)):
            raise not_crawled(folder)
        site = PageReader(workspace.store, workspace.settings).site(run.crawl)
        return [
            {"url": page.url, "title": page.title, "language": page.language, "text": page.text}
            for page in site.whole(site.by_url)
        ]


def list_skipped(folder: Path) -> list[dict[str, Any]]:
    """Those of the latest crawl that has ended, even in failure: this is how to see why."""
    with open_workspace(folder) as workspace:
        ended = [run for run in history(workspace.store) if run.status != "crawling"]
        if not ended:
            raise not_crawled(folder)
        return list(map(asdict, skipped_pages(workspace.store, max(run.crawl for run in ended))))


def not_crawled(folder: Path) -> HiersumError:
    return HiersumError(f"{folder} holds no whole crawl; run 'hiersum crawl {folder}'.")
