"""The other names of the pages that a crawl holds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from sqlalchemy import select

from hiersum.model.frontier import Resource
from hiersum.model.reasons import Reason
from hiersum.store.content import WITH_TEXT, in_crawl
from hiersum.store.database import Store
from hiersum.store.runs import history
from hiersum.store.schema import pages
from hiersum.urls import is_web, twins

INDEX_FILES = ("index.html", "index.htm")


def aliases(store: Store, crawl: int) -> dict[str, str]:
    """For each URL that stands for a page indexed under another URL, that URL."""
    sources = next((run.settings.sources for run in history(store) if run.crawl == crawl), ())
    folders = [Path(source).as_uri() + "/" for source in sources if not is_web(source)]
    is_indexed = pages.c.state.in_(WITH_TEXT)
    redirects = select(pages.c.url, pages.c.target).where(~is_indexed, pages.c.target.is_not(None))
    redirects = redirects.where(pages.c.reason != Reason.SOFT_404)
    with store.transaction() as connection:
        indexed = set(connection.scalars(select(pages.c.url).where(in_crawl(crawl), is_indexed)))
        leads = {
            row.url: row.target for row in connection.execute(redirects.where(in_crawl(crawl)))
        }
    for url in sorted(indexed.union(leads)):
        for name in _other_names(url, folders):
            if name not in indexed:
                leads.setdefault(name, url)
    ends = followed(leads, [name for name, url in leads.items() if url not in indexed])
    return {name: end for name, url in leads.items() if (end := ends.get(name, url)) in indexed}


def ends_of(found: Mapping[str, Resource]) -> dict[str, str]:
    """For each redirect or copy, where it ends."""
    leads = {url: page.target for url, page in found.items() if page.target and not page.is_indexed}
    return followed(leads, leads)


def followed(leads: Mapping[str, str], starts: Iterable[str]) -> dict[str, str]:
    """The end of each of these chains, or some URL of its loop. No step is taken twice."""
    ends: dict[str, str] = {}
    for url in starts:
        passed = set()
        while url in leads and url not in ends and url not in passed:
            passed.add(url)
            url = leads[url]
        ends.update(dict.fromkeys(passed, ends.get(url, url)))
    return ends


def _other_names(url: str, folders: Sequence[str]) -> Iterator[str]:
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
