"""What a crawl leaves behind."""

from dataclasses import dataclass, field
from typing import Literal

State = Literal["queued", "fetched", "unchanged", "kept", "skipped", "failed"]
"""A page that is "kept" could not be had this time, so its last good copy stands."""


@dataclass(frozen=True)
class Body:
    """A page as it was served or saved. `version` identifies the URL with these bytes."""

    version: str
    url: str
    content: bytes
    content_type: str
    """The Content-Type header, with its charset if it had one."""


@dataclass(frozen=True)
class Skipped:
    """A URL that gave no fresh page."""

    url: str
    state: State
    reason: str
    status: int | None = None
    referrer: str | None = None
    code: str = ""
    """The reason, as a word for programs."""
    target: str | None = None
    """The page that it redirects to, or is a copy of."""


@dataclass(frozen=True)
class CrawlStats:
    """The counts of one crawl. Skipped and failed pages are counted by reason."""

    fetched: int = 0
    unchanged: int = 0
    skipped: dict[str, int] = field(default_factory=dict)
    failed: dict[str, int] = field(default_factory=dict)
    limit: str | None = None
    """The limit that cut the crawl short."""
    notes: tuple[str, ...] = ()
    quick_runs: int = 0
    """How many crawls in a row, this one included, were quick."""
    unchecked: int = 0
    """Pages that were asked for in vain, so that nobody knows whether they have changed."""
    doubted: int = 0
    """Pages whose loss was taken for a fault of the site. `--fresh` then believes the next."""
