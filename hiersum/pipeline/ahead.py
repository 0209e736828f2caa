"""Reading pages while the crawler waits. The build then finds the results in the store."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from hiersum.errors import HiersumError
from hiersum.model.content import Content
from hiersum.model.work import Mapper, Pulse
from hiersum.store import runs
from hiersum.store.content import page_versions
from hiersum.store.database import batches
from hiersum.store.frontier import count_pages
from hiersum.store.texts import save_rules
from hiersum.urls import matches
from hiersum.workspace.folder import Workspace

if TYPE_CHECKING:
    from hiersum.pipeline.stored import PageReader, Rules

BUILD = "hiersum.pipeline.rebuild"
STEP = 10
"""Pages between two looks at the crawl. More keep the build waiting; fewer cost in commits."""
LOOKS_PER_DOUBLING = 100
"""A look lists all of the crawl's pages. More, and a large crawl is slowed by listing them."""
FIRST_RULES, GROWTH = 60, 1.5
"""The site's rules are learnt from so many pages, and again whenever there are so many times more.
More often costs time; less often leaves more pages for the build to read again."""
FIRST_PREVIEW, LAST_PREVIEW = 250, 20_000
"""Pages. A preview of fewer says little, and one of more would keep the build waiting."""
NEARLY_DONE = 0.8
"""Past this share of the URLs found, a further preview would only delay the tree itself, and it
is time to start the build's helper."""


class ReadAhead(ExitStack):
    """Nothing here can change the build's result: it only fills the store's keyed caches.

    For a first build it also starts a `helper`, which lasts until this context ends.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.looked_at, self.keeps_up = workspace, 0, True
        last = runs.last_built(workspace.store)
        self.built = {*page_versions(workspace.store, last.crawl).values()} if last else set()
        self.parsed, self.read = set(self.built), set(self.built)
        self.rules: Rules | None = None
        self.helper: Mapper | None = None
        self.next_rules, self.next_preview = FIRST_RULES, FIRST_PREVIEW

    def __call__(self, crawl: int, pulse: Pulse) -> None:
        pulse()
        store, omit = self.workspace.store, self.workspace.settings.omit
        done, found = count_pages(store, crawl)
        arrived = done - self.looked_at
        if self.keeps_up and arrived < max(STEP, done / LOOKS_PER_DOUBLING):
            return
        self.looked_at = done
        versions = [v for url, v in page_versions(store, crawl).items() if not matches(url, omit)]
        if self.built.issuperset(versions):
            return
        import_module(BUILD)  # Only now: an unchanged site is spared NumPy.
        from hiersum.pipeline.stored import PageReader
        from hiersum.runtime.workers import helper, working_here

        reader = PageReader(store, self.workspace.settings)
        with working_here():
            _in_steps(reader.packed_parses, versions, self.parsed, pulse)
            # Beside a fast crawl there is time only for the work that cannot be in vain.
            self.keeps_up = count_pages(store, crawl)[0] - done <= arrived / 2
            if self.keeps_up and (rules := self._rules_for(reader, versions)):
                _in_steps(partial(_read_and_embed, reader, rules), versions, self.read, pulse)
                self._preview(crawl, rules, len(versions), pulse)
                if not (self.built or self.helper) and done > NEARLY_DONE * found:
                    with suppress(OSError):  # The build can do without.
                        self.helper = self.enter_context(helper(found, BUILD))

    def _rules_for(self, reader: "PageReader", versions: Sequence[str]) -> "Rules | None":
        """The likeliest guess at those that the build will use."""
        if self.built:
            self.rules = self.rules or reader.last_rules()
        elif len(versions) >= self.next_rules:
            self.rules, self.read = reader.learn(versions), set()
            save_rules(reader.store, self.rules.key, self.rules.packed)
            self.next_rules = round(GROWTH * len(versions))
        return self.rules

    def _preview(self, crawl: int, rules: "Rules", pages: int, pulse: Pulse) -> None:
        from hiersum.pipeline.preview import write_preview

        if self.built or not self.next_preview <= pages <= LAST_PREVIEW:
            return
        done, found = count_pages(self.workspace.store, crawl)
        if self.next_preview == FIRST_PREVIEW or done <= NEARLY_DONE * found:
            self.next_preview = 2 * pages
            with suppress(HiersumError):  # The pages so far may have no text.
                write_preview(self.workspace, crawl, rules, pulse)


def _read_and_embed(reader: "PageReader", rules: "Rules", versions: list[str]) -> Iterable[str]:
    from hiersum.pipeline.indexing import embed_pages
    from hiersum.pipeline.stored import read_pages

    ids = [id for id, page in reader.texts(versions, rules) if isinstance(page, Content)]
    return embed_pages(reader.store, read_pages(reader.store, ids), len(ids), reader.settings)


def _in_steps(
    stage: Callable[[list[str]], Iterable[object]],
    versions: Sequence[str],
    done: set[str],
    pulse: Pulse,
) -> None:
    for step in batches((version for version in versions if version not in done), STEP):
        pulse()
        deque(stage(step), maxlen=0)
        done.update(step)
