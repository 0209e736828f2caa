"""Reading the pages of a store, which keeps all that is made of them for the next time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain

import msgspec
from msgspec import Struct

from hiersum.model.content import Content
from hiersum.model.crawl import Body
from hiersum.model.tree import Unplaced
from hiersum.model.work import SERIAL, Executor
from hiersum.options import Settings
from hiersum.packing import fingerprint, pack, unpack
from hiersum.pipeline.reading import Parsed, Surveyed, omitted, pages_of, parse, selectors_of
from hiersum.pipeline.site import Site, site_of
from hiersum.pipeline.stages import READING
from hiersum.read.content import SiteRules, learn_rules
from hiersum.read.formats import is_web_page
from hiersum.read.formats.parse import Parse, Selectors, Survey
from hiersum.store import texts
from hiersum.store.aliases import aliases
from hiersum.store.content import content_types, page_versions, read_bodies
from hiersum.store.database import Store, batches
from hiersum.store.runs import RunRecord, last_built
from hiersum.store.texts import StoredText
from hiersum.urls import matches
from hiersum.workspace.history import load_state

MAX_SURVEYED = 5000
"""Rules are learnt from this many pages. Fewer, and a small section's template goes unseen."""

Task = tuple[Body, bytes | None]
"""A body, and its packed parse if the store has that."""


class Text(Struct, frozen=True, array_like=True):
    """What is stored of one page, but for its blocks."""

    page: Content | None
    failure: Unplaced | None = None


@dataclass(frozen=True)
class Rules:
    """A site's rules, as they are stored."""

    reading: str
    packed: bytes

    @cached_property
    def key(self) -> str:
        return fingerprint(self.reading.encode(), self.packed)

    @cached_property
    def learnt(self) -> SiteRules:
        return unpack(self.packed, SiteRules)

    def text_key(self, version: str, pages: Sequence[Survey]) -> str:
        """It stays the same under other rules, as long as they say the same of these pages."""
        said = pack([self.reading, version, *map(self.learnt.of, pages)], order="deterministic")
        return fingerprint(said)


@dataclass(frozen=True)
class PageReader:
    """It parses and extracts only what the store has no result for."""

    store: Store
    settings: Settings
    executor: Executor = SERIAL

    @cached_property
    def reading(self) -> str:
        return READING.key(self.settings)

    def last_rules(self) -> Rules | None:
        """Those of the latest build, if that read its pages as we do."""
        last = last_built(self.store)
        state = load_state(self.store, last) if last else None
        if state and state.reading == self.reading:
            packed = texts.read_rules(self.store, state.rules)
            return Rules(self.reading, packed) if packed else None
        return None

    def learn(self, versions: Sequence[str]) -> Rules:
        sample = versions[:: 1 + len(versions) // MAX_SURVEYED]
        surveyed = (unpack(packed, Surveyed).pages for packed in self.packed_parses(sample))
        pages = list(chain.from_iterable(surveyed))
        rules = learn_rules(pages, selectors_of(self.settings))
        return Rules(self.reading, pack(rules, order="deterministic"))

    def parses(self, versions: Sequence[str]) -> Iterator[list[Parse]]:
        """The pages of each version, in order, with all their blocks."""
        return (unpack(packed, Parsed).pages for packed in self.packed_parses(versions))

    def packed_parses(self, versions: Sequence[str]) -> Iterator[bytes]:
        work = partial(_parse_task, selectors_of(self.settings))
        done = self.executor.each("Parsing", work, self.parses_or_bodies(versions), len(versions))
        for batch in batches(zip(versions, done, strict=True)):
            new = {version: packed for version, (packed, is_new) in batch if is_new}
            texts.save_parses(self.store, new, self.reading)
            yield from (packed for _, (packed, _) in batch)

    def parses_or_bodies(self, versions: Sequence[str]) -> Iterator[bytes | Body]:
        for batch in batches(versions):
            parsed = texts.read_parses(self.store, batch, self.reading)
            bodies = read_bodies(self.store, [v for v in batch if v not in parsed])
            yield from (parsed.get(version) or next(bodies) for version in batch)

    def tasks(self, versions: Sequence[str]) -> Iterator[Task]:
        for batch in batches(versions):
            parsed = texts.read_parses(self.store, batch, self.reading)
            yield from ((body, parsed.get(body.version)) for body in read_bodies(self.store, batch))

    def texts(
        self, versions: Sequence[str], rules: Rules
    ) -> Iterator[tuple[str, Content | Unplaced]]:
        """The pages of these versions, in no order, each with the id of its text."""
        unread = []
        for batch in batches(versions):
            stored = self.stored_texts(batch, rules)
            unread += [version for version in batch if version not in stored]
            yield from ((t.id, _page_in(t.content)) for t in chain.from_iterable(stored.values()))
        work = partial(_extract_task, selectors_of(self.settings), rules)
        done = self.executor.each("Reading", work, self.tasks(unread), len(unread))
        for results in batches(done):
            rows = [row for _, parts in results for row in parts]
            new = {parts[0].version: packed for packed, parts in results if packed}
            with self.store.transaction():
                texts.save_parses(self.store, new, self.reading)
                texts.save_texts(self.store, rows)
            # A store that is only read has no other place for the blocks.
            yield from ((r.id, _page_in(r.content, r.blocks * self.store.reading)) for r in rows)

    def stored_texts(self, versions: Sequence[str], rules: Rules) -> dict[str, list[StoredText]]:
        """Those that these rules gave, or would give."""
        stored = texts.read_texts(self.store, versions)
        found = {v: [text for text in stored[v] if text.rules == rules.key] for v in stored}
        others = [version for version in found if not found[version]]
        for version, packed in texts.read_parses(self.store, others, self.reading).items():
            key = rules.text_key(version, unpack(packed, Surveyed).pages)
            found[version] = [text for text in stored[version] if text.id.startswith(key)]
        texts.confirm_texts(self.store, [text.id for v in others for text in found[v]], rules.key)
        return {version: parts for version, parts in found.items() if parts}

    def unread(self, crawl: int) -> list[Unplaced]:
        """The files that their readers refuse. Any markup can be read, so it is passed over."""
        versions = page_versions(self.store, crawl).values()
        types = content_types(self.store, versions)
        documents = [key for key in versions if not is_web_page(types[key])]
        failures = (unpack(packed, Parsed).failure for packed in self.packed_parses(documents))
        return list(filter(None, failures))

    def site(self, crawl: int, rules: Rules | None = None) -> Site:
        """The pages of a crawl: by these rules, else the latest build's, else by new ones."""
        versions, omit = page_versions(self.store, crawl), self.settings.omit
        wanted = [version for url, version in versions.items() if not matches(url, omit)]
        rules = rules or self.last_rules() or self.learn(wanted)
        ids = {}

        def pages() -> Iterator[Content | Unplaced]:
            yield from omitted(versions, omit)
            for id, page in self.texts(wanted, rules):
                ids[page.url] = id
                yield next(iter(omitted([page.url], omit)), page)  # A chapter has its own URL.

        site = site_of(pages(), rules.learnt, aliases(self.store, crawl))
        return replace(site, texts=ids, blocks=partial(texts.read_blocks, self.store))


def read_site(store: Store, run: RunRecord, executor: Executor = SERIAL) -> Site:
    return PageReader(store, run.settings, executor).site(run.crawl)


def read_pages(store: Store, ids: Iterable[str]) -> Iterator[Content]:
    """Whole pages, by the ids that the catalog has for their texts."""
    for id in ids:
        page = _page_in(*texts.read_text(store, id))
        assert isinstance(page, Content)
        yield page


def _page_in(content: bytes, blocks: bytes = b"") -> Content | Unplaced:
    text = unpack(content, Text)
    if text.page and blocks:
        return msgspec.structs.replace(text.page, packed_blocks=blocks)
    found = text.page or text.failure
    assert found
    return found


def _parse_task(selectors: Selectors, task: bytes | Body) -> tuple[bytes, bool]:
    return (task, False) if isinstance(task, bytes) else (pack(parse(task, selectors)), True)


def _extract_task(
    selectors: Selectors, rules: Rules, task: Task
) -> tuple[bytes | None, list[texts.TextRow]]:
    """The body's packed parse, if that is new, and the rows of its pages."""
    body, packed = task
    parsed = unpack(packed, Parsed) if packed else parse(body, selectors)
    key, rows = rules.text_key(body.version, parsed.pages), []
    for part, page in enumerate(pages_of(parsed, body, rules.learnt)):
        if isinstance(page, Unplaced):
            text, blocks = Text(None, page), b""
        else:
            text, blocks = (
                Text(msgspec.structs.replace(page, packed_blocks=b"")),
                page.packed_blocks,
            )
        row = texts.TextRow(f"{key}.{part}", rules.key, body.version, part, pack(text), blocks)
        rows.append(row)
    return None if packed else pack(parsed), rows
