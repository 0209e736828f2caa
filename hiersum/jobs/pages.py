"""What the last crawl of a workspace gave, and what it did not."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from hiersum.errors import HiersumError
from hiersum.export.page_markdown import markdown_of
from hiersum.model.content import Block
from hiersum.model.crawl import Skipped
from hiersum.packing import unpack
from hiersum.pipeline.latest import latest_pages, topic_paths, unread_pages
from hiersum.store.content import skipped_pages
from hiersum.store.runs import history, last_crawled
from hiersum.store.topics import topic_names
from hiersum.workspace.folder import open_workspace


def list_pages(folder: Path, markdown: bool = False) -> Iterator[dict[str, Any]]:
    with open_workspace(folder) as workspace:
        if not (run := last_crawled(workspace.store)):
            raise _not_crawled(folder)
        paths = topic_paths(topic_names(workspace.store))
        for page, packed in latest_pages(workspace, run):
            blocks = unpack(packed, list[Block])
            yield {
                "url": page.url,
                "title": page.title,
                "language": page.language,
                "text": markdown_of(blocks) if markdown else "\n".join(b.text for b in blocks),
                "kind": page.kind,
                "topic_id": page.topic,
                "topic_path": paths.get(page.topic or ""),
                "description": page.description,
                "published": page.published,
                "modified": page.modified,
                "categories": page.categories,
                "words": page.words,
                "media_type": page.media_type,
            }


def list_skipped(folder: Path) -> list[dict[str, Any]]:
    """Those of the latest crawl that has ended, even in failure: this is how to see why."""
    with open_workspace(folder) as workspace:
        ended = [run for run in history(workspace.store) if run.status != "crawling"]
        if not ended:
            raise _not_crawled(folder)
        run = max(ended, key=lambda run: run.crawl)
        unread = [] if run.failure else unread_pages(workspace, run)
        skipped = skipped_pages(workspace.store, run.crawl)
    skipped += (Skipped(page.url, "skipped", page.reason, code=page.code) for page in unread)
    return [asdict(page) for page in sorted(skipped, key=lambda page: page.url)]


def _not_crawled(folder: Path) -> HiersumError:
    return HiersumError(f"{folder} holds no whole crawl; run 'hiersum crawl {folder}'.")
