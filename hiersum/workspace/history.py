"""Finding a kept run's tree, and a topic in it."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches

from msgspec import Struct, field
from msgspec.structs import asdict

from hiersum.errors import HiersumError
from hiersum.model.crawl import CrawlStats
from hiersum.model.tree import Run, Topic, Tree, Unplaced
from hiersum.packing import pack, unpack
from hiersum.store.content import page_versions
from hiersum.store.database import Store
from hiersum.store.runs import RunRecord, history, save_tree, stored_tree
from hiersum.store.topics import read_root, save_topics
from hiersum.topics.past import Memory
from hiersum.urls import matches
from hiersum.workspace.folder import Workspace

WHERE_TOPICS_ARE_LISTED = "'hiersum show' lists their ids"


class Answer(Struct, frozen=True):
    """An overview that a language model wrote. It stands while its `basis` does."""

    model: str
    basis: str
    """A hash of the topic's pages, and of the passages that the model was shown."""
    text: str


class BuildState(Struct, frozen=True, kw_only=True):
    """What a build leaves beside its topics. Stored data: a new field needs a default."""

    unplaced: tuple[Unplaced, ...]
    language: str
    notes: tuple[str, ...]
    names: dict[str, str]
    """The names that we or a model gave, by topic id, before the user's renaming."""
    churn: dict[str, int]
    """By topic id, the pages that have come or gone since the topic was last divided."""
    next_id: int
    named_by_model: tuple[str, ...] = ()
    """The topics whose entry in `names` is a model's."""
    answers: dict[str, Answer] = {}
    answered_by: str = ""
    """The model that has nothing left to be asked about this tree."""
    passing_notes: tuple[str, ...] = ()
    """Notes that hold for this run alone, and not for the idle ones that share its tree."""
    memory: Memory = field(default_factory=Memory)
    corrected: tuple[str, ...] = ()
    """The pages and topics that differ from the last tree's only by a correction: no news."""
    copies: tuple[str, ...] = ()
    """The near-duplicates, for which another page speaks."""
    reading: str = ""
    naming: str = ""
    """The key of the stage that chose our `names`."""
    building: str = ""
    """The keys of those stages."""
    rules: str = ""
    """The key of the rules that the pages were read by."""
    drift: int = 0
    """How many pages have come, gone or changed since the last full build."""
    line_history: bytes = b""
    """Which lines of pages changed in the last crawls, packed."""


class Snapshot(BuildState, frozen=True, kw_only=True):
    """A tree, with what the next build needs to carry it on."""

    root: Topic


def find_run(workspace: Workspace, run: int | None = None) -> RunRecord:
    """A run that has a tree: the latest, unless one is named."""
    built = [record for record in history(workspace.store) if record.status == "built"]
    if not built:
        raise HiersumError(f"{workspace.folder} has no tree yet; make one with 'hiersum build'.")
    for record in reversed(built):
        if run in (None, record.id):
            return record
    raise HiersumError(f"No tree is kept for run {run}; see 'hiersum runs {workspace.folder}'.")


def load_state(store: Store, record: RunRecord) -> BuildState:
    return unpack(stored_tree(store, record.tree or ""), BuildState)


def load_snapshot(workspace: Workspace, record: RunRecord) -> Snapshot:
    state = load_state(workspace.store, record)
    return Snapshot(root=read_root(workspace.store, record.id), **asdict(state))


def save_snapshot(store: Store, record: RunRecord, snapshot: Snapshot) -> None:
    state = BuildState(**{name: getattr(snapshot, name) for name in BuildState.__struct_fields__})
    save_tree(store, record, pack(state))
    save_topics(store, record.id, snapshot.root)


def tree_versions(store: Store, record: RunRecord) -> dict[str, str]:
    """The version of each page that a run's tree is built from."""
    versions = page_versions(store, record.crawl)
    return {url: versions[url] for url in versions if not matches(url, record.settings.omit)}


def load_tree(workspace: Workspace, run: int | None = None) -> tuple[RunRecord, Tree]:
    record = find_run(workspace, run)
    return record, tree_of(record, load_snapshot(workspace, record))


def tree_of(record: RunRecord, snapshot: Snapshot) -> Tree:
    run = Run(
        id=record.id,
        started=record.started,
        finished=record.finished or record.started,
        sources=record.settings.sources,
        method=record.settings.method,
        linkage=record.settings.linkage,
        units=record.settings.units,
        language=snapshot.language,
        crawl=record.stats or CrawlStats(),
        notes=snapshot.notes + snapshot.passing_notes,
    )
    return Tree(run, snapshot.root, snapshot.unplaced)


def find_topic(tree: Tree, id_or_name: str) -> Topic:
    topics = {topic.id: topic for topic in tree.root.walk()}
    return topics[topic_id({id: topic.name for id, topic in topics.items()}, id_or_name)]


def topic_id(names: Mapping[str, str], id_or_name: str) -> str:
    """`names` has the name of each topic, by id."""
    if (wanted := id_or_name.strip().casefold()) in names:
        return wanted
    found = [id for id, name in names.items() if name.casefold() == wanted]
    if len(found) > 1:
        ids = ", ".join(found)
        raise HiersumError(f"Several topics are named '{id_or_name}'; choose one of {ids}.")
    if not found:
        raise unknown_topic(names.items(), id_or_name)
    return found[0]


def unknown_topic(known: Collection[tuple[str, str]], id_or_name: str) -> HiersumError:
    """It suggests the nearest of the `known` topics, each an id and a name."""
    wanted = id_or_name.strip().casefold()
    close = get_close_matches(wanted, [name.casefold() for _, name in known], cutoff=0.8)
    near = [
        f"'{name}' ({id})"
        for id, name in known
        if wanted in name.casefold().split() or name.casefold() in close
    ]
    hint = f"try {' or '.join(near[:3])}" if near else WHERE_TOPICS_ARE_LISTED
    return HiersumError(f"There is no topic '{id_or_name}'; {hint}.")
