"""The other names of the pages that a crawl holds."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from hiersum.model.frontier import Resource
from hiersum.store.database import Store
from hiersum.store.frontier import read_pages
from hiersum.store.runs import history
from hiersum.urls import is_web, twins

INDEX_FILES = ("index.html", "index.htm")


def aliases(store: Store, crawl: int) -> dict[str, str]:
    """For each URL that stands for a page held under another URL, that URL."""
    pages = read_pages(store, crawl)
    sources = next((run.settings.sources for run in history(store) if run.crawl == crawl), ())
    folders = [Path(source).as_uri() + "/" for source in sources if not is_web(source)]
    leads = targets(pages)
    for url in sorted(url for url, page in pages.items() if page.held or page.target):
        for name in other_names(url, folders):
            if name not in pages or not pages[name].held:
                leads.setdefault(name, url)

    return {url: end for url, end in followed(leads).items() if end in pages and pages[end].held}


def ends_of(pages: Mapping[str, Resource]) -> dict[str, str]:
    """For each redirect or copy, where it ends."""
    return followed(targets(pages))


def targets(pages: Mapping[str, Resource]) -> dict[str, str]:
    return {url: page.target for url, page in pages.items() if page.target and not page.held}


def followed(leads: Mapping[str, str]) -> dict[str, str]:
    """The end of each chain, or some URL of its loop. No step is taken twice."""
    ends: dict[str, str] = {}
    for url in leads:
        passed = set()
        while url in leads and url not in ends and url not in passed:
            passed.add(url)
            url = leads[url]
        ends.update(dict.fromkeys(passed, ends.get(url, url)))
    return ends


def other_names(url: str, folders: Sequence[str]) -> Iterator[str]:
    """How links may spell a page that a server, or a folder's future server, would give."""
    # In a built site, a link to "/guide/" means the folder's own guide.
    rooted = ["file:///" + url.removeprefix(folder) for folder in folders if url.startswith(folder)]
    for name in (url, *twins(url), *rooted):
        folder, _, file = name.rpartition("/")
        yield name
        if "#" in name:
            continue
        if file in ("", *INDEX_FILES):
            yield from (folder, f"{folder}/", f"{folder}/{INDEX_FILES[0]}")
        elif not is_web(url):
            yield name.removesuffix(".html")
