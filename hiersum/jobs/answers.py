"""Answering an assistant's questions about a workspace. Each gives one part of its answer."""

from pathlib import Path
from urllib.parse import unquote

from hiersum.errors import HiersumError
from hiersum.export import answers, changes_markdown
from hiersum.export.paths import path_of
from hiersum.jobs.changes import changes_since, parse_since
from hiersum.jobs.search import search as find_hits
from hiersum.model.catalog import Entry, page_key
from hiersum.model.content import Block
from hiersum.model.tree import Topic
from hiersum.packing import unpack
from hiersum.pipeline.queries import indexed
from hiersum.store.aliases import aliases
from hiersum.store.catalog import all_entries, find_entries
from hiersum.store.database import Store
from hiersum.store.texts import read_blocks
from hiersum.store.topics import find_topics, latest_root, lineages, topic_names
from hiersum.urls import normal
from hiersum.workspace.folder import Workspace, open_workspace
from hiersum.workspace.history import find_run, topic_id


def root_of(folder: Path) -> Topic:
    """Without its children."""
    with open_workspace(folder) as workspace:
        find_run(workspace)
        return latest_root(workspace.store)


def browse(folder: Path, id_or_name: str, part: int) -> str:
    with open_workspace(folder) as workspace:
        store = workspace.store
        topics, wanted = topic_names(store), id_or_name.strip() or latest_root(store).id
        id = topic_id({id: name for id, (_, name) in topics.items()}, wanted)
        below = [child for child, (parent, _) in topics.items() if parent == id]
        found, path = find_topics(store, [id, *below]), path_of(lineages(store, [id])[id])
    return answers.topic_answer(found[id], path, topics[id][0], [found[c] for c in below], part)


def search(folder: Path, query: str, topic: str, limit: int, part: int) -> str:
    return answers.hits_answer(find_hits(folder, query, limit, topic.strip() or None), part)


def read(folder: Path, url: str, part: int) -> str:
    with open_workspace(folder) as workspace, indexed(workspace) as store:
        page = _page_at(workspace, store, url.strip(" <>"))
        path = path_of(lineages(store, [page.topic])[page.topic]) if page.topic else None
        [blocks] = read_blocks(store, [page.text])
    return answers.page_answer(page, path, unpack(blocks, list[Block]), part)


def _page_at(workspace: Workspace, store: Store, url: str) -> Entry:
    """The page that a link leads to, however the link spells it."""
    file, fragment = normal(url) or url, url.partition("#")[2]
    for spelling in url, f"{file}#{fragment}", file:
        for page in find_entries(store, [page_key(spelling)]).values():
            return page
    file = aliases(workspace.store, find_run(workspace).crawl).get(file, file)
    pages = [page for page in all_entries(store).values() if page.url.partition("#")[0] == file]
    pages = [p for p in pages if unquote(p.url.partition("#")[2]) == unquote(fragment)] or pages
    if len(pages) == 1:
        return pages[0]
    if pages:
        first = min((page.url for page in pages), key=lambda url: (len(url), url))
        raise HiersumError(f"That document has {len(pages):,} chapters; read one, such as {first}")
    raise HiersumError(f"No page is held at {url}; `search` and `browse` give the URLs.")


def changes(folder: Path, since: str | int, part: int) -> str:
    with open_workspace(folder) as workspace:
        found = changes_since(workspace, parse_since(str(since)) if str(since).strip() else None)
        text = changes_markdown.render(found, latest_root(workspace.store).name)
    return answers.text_answer("", text, part)
