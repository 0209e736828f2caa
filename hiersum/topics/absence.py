"""Pages that go and come back, as after a bad night, return to their topic, and it to its place."""

from collections.abc import Container, Iterable, Iterator, Mapping, Set

from hiersum.model.group import Group
from hiersum.topics.past import Absence, Past

MAX_BUILDS = 10
"""An absence is remembered for so many builds, and for good if a correction names its topic. Fewer
do not outlast a week's outage; with more, each run stores all that a busy site has withdrawn."""


def absences_after(
    past: Past, root: Group, present: Set[str], named: Set[str]
) -> dict[str, Absence]:
    """By topic id. A topic that went with most of its pages remembers the others too."""
    standing, found = {group.id for group in root.walk()}, {}
    for id, absence in past.memory.absences.items():
        pages = tuple(url for url in absence.pages if url not in present or id not in standing)
        if (pages or id not in standing) and (absence.builds < MAX_BUILDS or id in named):
            found[id] = absence._replace(pages=pages, builds=absence.builds + 1)
    for group, now in positions(past.root) if past.root else ():
        if group.id in standing:
            now = now._replace(pages=tuple(url for url in now.pages if url not in present))
        if now.pages if group.id in standing else _is_mostly_gone(group, present):
            earlier = found[group.id].pages if group.id in found else ()
            found[group.id] = now._replace(pages=earlier + now.pages)
    return found


def _is_mostly_gone(group: Group, present: Container[str]) -> bool:
    return sum(url in present for url in group.urls) <= group.size / 2


def positions(group: Group, above: tuple[str, ...] = ()) -> Iterator[tuple[Group, Absence]]:
    """Each group, parents first, with what it would take to put it back."""
    yield group, Absence(tuple(group.own), above, group.url)
    for child in group.children:
        yield from positions(child, (group.id, *above))


def carried_on(old: Group, absences: Mapping[str, Absence], present: Set[str]) -> Group:
    """A copy of the old tree with the pages that are present, those that are back among them."""
    root = old.restricted(present)
    back = {url for each in absences.values() for url in each.pages if url in present}
    if back := back and back.difference(old.urls):
        ids = (id for id, absence in absences.items() if not back.isdisjoint(absence.pages))
        reinstate(root, ids, absences, present)
    return root


def reinstate(
    root: Group, ids: Iterable[str], absences: Mapping[str, Absence], present: Container[str]
) -> dict[str, Group]:
    """Give these topics their pages, and make any that the tree lacks. Returns all, by id."""
    topics, home = {group.id: group for group in root.walk()}, root.homes()

    def topic(id: str, *above: str) -> Group:
        if id not in topics:
            known = (other for other in above if other in topics or other in absences)
            parent = topic(*known, root.id)
            parent.children.append(topics.setdefault(id, Group(id=id, settled=True)))
        return topics[id]

    for id in ids:
        group = topic(id, *absences[id].above)
        move_pages((url for url in absences[id].pages if url in present), group, home)
        group.url = group.url or absences[id].url
    return topics


def move_pages(urls: Iterable[str], group: Group, home: dict[str, Group]) -> None:
    """`home` has each page's group, and is kept true. A topic whose hub leaves has no head."""
    for url in urls:
        if (old := home.get(url)) is not group:
            if old:
                old.remove(url)
                old.url = None if old.url == url else old.url
            group.pages.append(url)
            home[url] = group


def drop_empty(root: Group) -> None:
    for group in reversed(list(root.walk())):
        group.children = [child for child in group.children if child.own or child.children]
