"""Answering an assistant's questions about workspaces. Each gives one part of its answer."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from hiersum.changes.scope import Filter
from hiersum.errors import HiersumError
from hiersum.export import answers, changes_markdown
from hiersum.jobs.changes import changes_since, parse_since
from hiersum.jobs.search import search
from hiersum.model.catalog import CatalogEntry, page_key
from hiersum.model.content import Block
from hiersum.model.tree import Topic
from hiersum.packing import unpack
from hiersum.pipeline.latest import topic_paths
from hiersum.pipeline.queries import no_index
from hiersum.retrieval.snippets import block_at
from hiersum.store.aliases import aliases
from hiersum.store.catalog import all_entries, find_entries
from hiersum.store.texts import read_blocks
from hiersum.store.topics import find_topics, latest_root, topic_names
from hiersum.urls import normal
from hiersum.workspace.folder import Workspace, open_workspace
from hiersum.workspace.history import find_run, topic_id


class Sites:
    """Each call opens the workspaces anew, and so answers from their latest runs."""

    def __init__(self, folders: Sequence[Path]) -> None:
        paths = dict.fromkeys(folder.resolve() for folder in folders)
        uses = Counter(path.name for path in paths)
        self.folders = {path.name if uses[path.name] == 1 else str(path): path for path in paths}

    def roots(self) -> dict[str, Topic]:
        """Without their children."""
        roots = {}
        for site, folder in self.folders.items():
            with open_workspace(folder) as workspace:
                find_run(workspace)
                roots[site] = latest_root(workspace.store)
        return roots

    def _chosen(self, site: str, topic: str = "") -> dict[str, Path]:
        wanted = site.strip().casefold()
        chosen = {name: at for name, at in self.folders.items() if wanted in ("", name.casefold())}
        if not chosen or (topic.strip() and len(chosen) > 1):
            raise HiersumError(f"Give one of these as `site`: {', '.join(self.folders)}.")
        return chosen

    def browse(self, site: str, id_or_name: str, part: int) -> str:
        folder, *others = self._chosen(site, id_or_name).values()
        if others:
            return answers.sites_answer(self.roots(), part)
        with open_workspace(folder) as workspace:
            store = workspace.store
            topics, wanted = topic_names(store), id_or_name.strip() or latest_root(store).id
            id = topic_id({id: name for id, (_, name) in topics.items()}, wanted)
            below = [child for child, (parent, _) in topics.items() if parent == id]
            found, path = find_topics(store, [id, *below]), topic_paths(topics)[id]
        return answers.topic_answer(found[id], path, topics[id][0], [found[c] for c in below], part)

    def search(self, site: str, query: str, topic: str, limit: int, part: int) -> str:
        chosen = self._chosen(site, topic).items()
        found = {name: search(at, query, limit, topic.strip() or None) for name, at in chosen}
        return answers.hits_answer(found, limit, part)

    def read(self, url: str, anchor: str, part: int) -> str:
        url, anchor = url.strip(" <>"), anchor.strip().removeprefix("#")
        for folder in self.folders.values():
            with open_workspace(folder) as workspace:
                if page := _page_at(workspace, url):
                    path = topic_paths(topic_names(workspace.store)).get(page.topic or "")
                    [packed] = read_blocks(workspace.store, [page.text])
                    break
        else:
            raise HiersumError(f"No page is held at {url}; `search` and `browse` give the URLs.")
        blocks = unpack(packed, list[Block])
        start = block_at(blocks, anchor or url.partition("#")[2] * (url != page.url))
        if anchor and start is None:
            raise HiersumError(f"That page has no anchor '{anchor}'; leave it out to read it all.")
        return answers.page_answer(page, path, blocks[start:], part)

    def changes(self, site: str, since: str | int, topic: str, about: str, part: int) -> str:
        texts, start = [], parse_since(str(since)) if str(since).strip() else None
        wanted = Filter(topic.strip() or None, about=about.strip() or None)
        for folder in self._chosen(site, topic).values():
            with open_workspace(folder) as workspace:
                found = changes_since(workspace, start, wanted)
                texts.append(changes_markdown.render(found, latest_root(workspace.store).name))
        return answers.text_answer("", "\n".join(texts), part)


def _page_at(workspace: Workspace, url: str) -> CatalogEntry | None:
    """The page that a link leads to, however the link spells it."""
    store = workspace.store
    file, fragment = normal(url) or url, url.partition("#")[2]
    for spelling in url, f"{file}#{fragment}", file:
        for page in find_entries(store, [page_key(spelling)]).values():
            return page
    if not (entries := all_entries(store)):
        raise no_index(workspace)
    file = aliases(store, find_run(workspace).crawl).get(file, file)
    pages = [page for page in entries.values() if page.url.partition("#")[0] == file]
    pages = [p for p in pages if unquote(p.url.partition("#")[2]) == unquote(fragment)] or pages
    if len(pages) > 1:
        first = min((page.url for page in pages), key=lambda url: (len(url), url))
        raise HiersumError(f"That document has {len(pages):,} chapters; read one, such as {first}")
    return next(iter(pages), None)
