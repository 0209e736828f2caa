"""Reading the pages of a store, which also keeps their parses."""

from collections.abc import Iterator, Sequence
from functools import partial

from hiersum.model.work import SERIAL, Executor
from hiersum.packing import unpack
from hiersum.pipeline.reading import Site, read, with_omitted
from hiersum.store.aliases import aliases
from hiersum.store.content import page_versions, read_bodies, read_parses, save_parses
from hiersum.store.database import Store
from hiersum.text.readers.parse import REVISION, Parse, parse
from hiersum.urls import matches


def read_site(store: Store, crawl: int, omit: Sequence[str], executor: Executor = SERIAL) -> Site:
    """The pages of a crawl. Only those that were never parsed before are parsed."""
    versions = page_versions(store, crawl)
    wanted = [version for url, version in versions.items() if not matches(url, omit)]
    stored = read_parses(store, wanted, REVISION)
    parses = {version: stored.get(version, b"") for version in wanted}
    site = read(parses, partial(read_bodies, store), aliases(store, crawl), executor)
    renewed = {key: packed for key, packed in parses.items() if packed != stored.get(key)}
    save_parses(store, renewed, REVISION)
    return with_omitted(site, versions, omit)


def stored_parses(store: Store, versions: Sequence[str]) -> Iterator[Parse]:
    stored = read_parses(store, versions, REVISION)
    missing = map(parse, read_bodies(store, [key for key in versions if key not in stored]))
    return (unpack(stored[key], Parse) if key in stored else next(missing) for key in versions)
