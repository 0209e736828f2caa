"""The user's corrections, laid over a finished tree.

Grouping never sees them, so each moves only what it names, and deleting its line undoes it.
"""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from hiersum.errors import HiersumError
from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.tree import Topic
from hiersum.options import Settings
from hiersum.topics.absence import drop_empty, move_pages, reinstate
from hiersum.topics.past import Memory, Past
from hiersum.urls import matches, stem

log = logging.getLogger(__name__)


def pinned_pages(pins: Mapping[str, str], pages: Sequence[Content]) -> dict[str, str]:
    """For each page, the pin that names it: its URL, or else the longest glob that fits.

    A wildcard takes no listing or utility page into the tree.
    """
    urls = {page.url for page in pages} if pins else set()
    found: dict[str, str] = {}
    for glob in sorted(pins.keys() - urls, key=lambda glob: ("*" not in glob, len(glob), glob)):
        open_to = (p.url for p in pages if p.kind in ("content", "hub") or "*" not in glob)
        if not (named := [url for url in open_to if fits(glob, url)]):
            log.warning("The pin of %s has no effect: the tree has no such page.", glob)
        found |= dict.fromkeys(named, glob)
    return found | {url: url for url in pins if url in urls}


def fits(glob: str, url: str) -> bool:
    """Without a wildcard, it fits with or without a last slash or "index.html"."""
    return matches(url, [glob]) or ("*" not in glob and matches(stem(url), [stem(glob)]))


def corrected(own: Group, settings: Settings, pins: Mapping[str, str], memory: Memory) -> Group:
    """A copy of our own tree with the corrections. `pins` has the pin of each page that has one."""
    root = own.restricted(set(own.urls))
    # A topic whose own pages are gone still takes what the user gives it.
    gone = {
        id: memory.absences[id]._replace(url=None) for id in memory.named if id in memory.absences
    }
    topics = reinstate(root, gone, gone, ())
    for id, new in settings.add.items():
        root.children.append(topics.setdefault(id, Group(id=id, heading=new.name)))

    def holding(kind: str, lines: Mapping[str, str]) -> Iterator[tuple[Group, Group]]:
        """A line that has lost its topic is passed over. One that never had it is a mistake."""
        for id, other in lines.items():
            if id == root.id:
                raise _refusal(kind, id, "the root stays where it is")
            if not (missing := {id, other} - topics.keys()):
                yield topics[id], topics[other]
            elif missing.issubset(memory.named):
                log.warning("%s.%s has no effect: the topic %s is gone.", kind, id, min(missing))
            else:
                raise _refusal(
                    kind, id, f"there is no topic {min(missing.difference(memory.named))}"
                )

    parents = {child: group for group in root.walk() for child in group.children}
    added = dict(holding("add", {id: new.under for id, new in settings.add.items()}))
    _move(added | dict(holding("move", settings.move)), parents, settings)
    heirs: dict[Group, Group] = {}
    for topic, into in holding("merge", settings.merge):
        _merge(topic, _heir(into, heirs), parents)
        heirs[topic] = into

    home = root.homes()
    for url, pin in pins.items():
        if target := topics.get(settings.pin[pin]):
            move_pages([url], _heir(target, heirs), home)
    drop_empty(root)
    standing = {group.id for group in root.walk()}.union(settings.add, settings.merge)
    for id in sorted({*settings.rename, *settings.overview, *settings.pin.values()} - standing):
        log.warning("What is said of %s has no effect: the tree has no such topic.", id)
    return root


def _move(moves: Mapping[Group, Group], parents: dict[Group, Group], settings: Settings) -> None:
    """All at once, since one move may be what keeps another from making a circle."""
    for topic, parent in moves.items():
        if parents[topic] is not parent:
            parents[topic].children.remove(topic)
            parent.children.append(topic)
            parents[topic] = parent
    for topic in reversed(list(moves)):
        if topic in (above := _ancestors(topic, parents)):
            circle = " under ".join(group.id for group in (topic, *above))
            kind = "move" if topic.id in settings.move else "add"
            raise _refusal(kind, topic.id, f"it makes a circle, {circle}")


def _merge(topic: Group, heir: Group, parents: dict[Group, Group]) -> None:
    if heir is topic:
        raise _refusal("merge", topic.id, "it makes a circle, and merges the topic into itself")
    siblings = parents[topic].children
    if topic in _ancestors(heir, parents):
        parents[heir].children.remove(heir)
        siblings.insert(siblings.index(topic), heir)
        parents[heir] = parents[topic]
    siblings.remove(topic)
    heir.pages += topic.own
    heir.children += topic.children
    parents |= dict.fromkeys(topic.children, heir)


def _heir(topic: Group, heirs: Mapping[Group, Group]) -> Group:
    return _heir(heirs[topic], heirs) if topic in heirs else topic


def _ancestors(topic: Group, parents: Mapping[Group, Group]) -> list[Group]:
    found: list[Group] = []
    while topic in parents and (topic := parents[topic]) not in found:
        found.append(topic)
    return found


def _refusal(kind: str, id: str, reason: str) -> HiersumError:
    return HiersumError(f"The correction {kind}.{id} cannot hold: {reason}. The tree is unchanged.")


def effects(past: Past, own: Group, root: Group) -> tuple[str, ...]:
    """The pages that have moved, and the topics that came or went, but not in our own tree."""
    if not (past.root and past.published) or (root is own and not past.memory.named):
        return ()
    was, now = _places(past.root), _places(own)
    differing = {key for key, _ in _places(past.published).items() ^ _places(root).items()}
    return tuple(sorted(key for key in differing if was.get(key) == now.get(key)))


def _places(root: Group) -> dict[str, str]:
    return {key: group.id for group in root.walk() for key in (group.id, *group.own)}


def with_overviews(topic: Topic, texts: Mapping[str, str]) -> Topic:
    overview = topic.overview
    if topic.id in texts:
        overview = replace(overview, text=texts[topic.id], written_by="user", sources=())
    children = tuple(with_overviews(child, texts) for child in topic.children)
    return replace(topic, overview=overview, children=children)
