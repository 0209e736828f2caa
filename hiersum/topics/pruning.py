"""Giving up the topics that are too small, too many, or without a name."""

from collections.abc import Callable, Set

from hiersum.model.group import Group
from hiersum.topics.limits import MAX_OWN_PAGES

NameTest = Callable[[Group, Group, bool], bool]
"""Whether a telling name can be found for a group within its parent. With True, the alternative is
"Other pages", and not the parent's own list."""


def tidy(root: Group, untouched: Set[Group]) -> None:
    """Dissolve the topics of one page, and those that are all that their parent holds."""
    for group in reversed([group for group in root.walk() if group not in untouched]):
        tiny = {child for child in group.children if child not in untouched and child.size < 2}
        group.pages += [url for child in group.children if child in tiny for url in child.urls]
        group.children = [child for child in group.children if child not in tiny]
        if len(group.children) == 1 and not group.own and group.children[0] not in untouched:
            only = group.children[0]
            group.absorb(only)
            if not group.heading:
                group.heading, group.url, group.origin = only.heading, only.url, only.origin


def dissolve_nameless(root: Group, can_name: NameTest) -> None:
    """Undo each new cluster that no name is true of, as far as its pages fit in one list.

    They stay in their parent's own list. Those of the root stand together, as its other pages.
    """
    for parent in root.walk():
        small = [c for c in parent.children if c.size <= MAX_OWN_PAGES and _is_new_cluster(c)]
        moves, others = dict[Group, Group](), Group(settled=True)
        spare = {parent: MAX_OWN_PAGES - len(parent.own), others: MAX_OWN_PAGES}
        for child in sorted(small, key=lambda child: child.size):
            heir = parent if parent is not root and child.size <= spare[parent] else others
            if child.size <= spare[heir] and not can_name(child, parent, heir is others):
                moves[child], spare[heir] = heir, spare[heir] - child.size
        for child, heir in moves.items():
            parent.children.remove(child)
            heir.pages += child.urls
        if not parent.children and len(parent.own) + others.size <= MAX_OWN_PAGES:
            parent.pages += others.pages
        elif others.pages:
            parent.children.append(others)


def _is_new_cluster(group: Group) -> bool:
    return not any(part.id or part.origin or part.language for part in group.walk())


def thin_out(root: Group, most: int, untouched: Set[Group]) -> None:
    """Give up topics while there are too many: the new first, and ours before the authors'."""
    excess = len(list(root.walk())) - most
    while excess > 0:
        ends = [(p, c) for p in root.walk() for c in p.children if not c.children]
        ends.sort(
            key=lambda end: (end[1] in untouched, bool(end[1].id), bool(end[1].origin), end[1].size)
        )
        before = excess
        for parent, child in ends:
            if excess > 0 and _merge_away(parent, child, at_root=parent is root):
                excess -= 1
        if excess == before:
            break
    tidy(root, untouched)


def _merge_away(parent: Group, child: Group, at_root: bool) -> bool:
    """Move a childless topic's pages to its parent or, failing that, to a sibling with room."""
    siblings = sorted(
        (other for other in parent.children if other is not child), key=lambda g: g.size
    )
    for heir in siblings if at_root else [parent, *siblings]:
        if len(heir.own) + child.size <= MAX_OWN_PAGES:
            parent.children.remove(child)
            heir.pages += child.own
            return True
    return False
