"""Exact copies: pages with the same text."""

from collections.abc import Iterable


def exact_copies(pages: Iterable[tuple[str, str | None]]) -> dict[str, str]:
    """From URLs and the hashes of their texts, each copy with the first URL that has its text."""
    firsts: dict[str, str] = {}
    originals = {url: firsts.setdefault(text, url) for url, text in pages if text}
    return {url: first for url, first in originals.items() if url != first}
