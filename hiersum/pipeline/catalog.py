"""Bringing the store's catalog, links and search index up to a new tree."""

from collections.abc import Iterable, Iterator, Mapping

from hiersum.model.catalog import Entry, page_key
from hiersum.model.content import Content
from hiersum.model.tree import Topic
from hiersum.model.work import Executor
from hiersum.pipeline.indexing import update_index
from hiersum.pipeline.site import Site
from hiersum.store.catalog import replace_entries, replace_links
from hiersum.store.database import Store
from hiersum.urls import host_of


def update_catalog(
    store: Store, site: Site, root: Topic, old: Mapping[int, Entry], executor: Executor
) -> None:
    """Only the rows that differ from the `old` entries are written."""
    new = {entry.key: entry for entry in entries_of(site, root)}
    stale = [key for key, entry in old.items() if new.get(key) != entry]
    replace_entries(store, stale, (entry for key, entry in new.items() if old.get(key) != entry))

    gone = [key for key in stale if key not in new or _is_reread(old[key], new[key])]
    read = {e.url for key, e in new.items() if key not in old or _is_reread(old[key], e)}
    targets = replace_links(store, gone, _links_of(site.by_url[url] for url in sorted(read)))
    touched = read | {new[key].url for key in targets if key in new}
    update_index(store, site, touched, old.keys() - new.keys(), executor)


def entries_of(site: Site, root: Topic | None) -> Iterator[Entry]:
    topics = {page.url: t.id for t in (root.walk() if root else ()) for page in t.pages}
    return (Entry.of(page, site.texts[page.url], topics.get(page.url)) for page in site.pages)


def _is_reread(old: Entry, new: Entry) -> bool:
    return (old.text, old.kind, old.title) != (new.text, new.kind, new.title)


def _links_of(pages: Iterable[Content]) -> Iterator[tuple[int, int, str]]:
    for page in pages:
        source, host = page_key(page.url), host_of(page.url).removeprefix("www.")
        words = dict(zip(page.links, page.link_texts, strict=True))
        for url in page.text_links:
            if url != page.url and host_of(url).removeprefix("www.") == host:
                yield source, page_key(url), words.get(url, "")
