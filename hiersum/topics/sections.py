"""The sections that a site says it has: by breadcrumbs and menus, hub pages, or folders."""

from collections.abc import Mapping, Sequence, Set
from itertools import pairwise

from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.topics.corpus import Corpus
from hiersum.topics.headings import folded, folder_name, heading_of, is_date, is_scheme, is_subject
from hiersum.topics.limits import GIANT_SHARE, MIN_PAGES, NEARLY_ALL
from hiersum.urls import common_path, stem

MIN_LISTED = 3
"""The pages that a hub must list. Fewer, and "previous" and "next" make one."""
MAX_NESTING = 30
"""Deeper sections count as siblings. It is far above the levels that a tree may have."""
FOLDER_LIFT, SECTION_LIFT = 1.5, 1.15
"""How many times closer than chance the pages of a bare folder are, and of a section that a page
heads. Lower, and folders by month or author stand; higher, and a site loses its broad parts."""


def sections(pages: Sequence[Content], corpus: Corpus, affinity: Affinity) -> Group:
    """A tree of the sections whose pages do belong together; archives by month, say, do not."""
    top = common_path([stem(page.url) for page in pages])
    parents, labels = _declared(pages, top, corpus.by_stem.keys())
    # The hub of a category lists only its latest pages, and lies in a folder of others like it.
    apart = corpus.category_heads - {p.url for p in pages if stem(p.url) in labels}
    parents = _listed([p for p in pages if p.url not in apart], top, corpus) | parents
    nest = Nest(top, {stem(url): top for url in apart} | parents)
    for page in pages:
        nest.group(stem(page.url)).anchors.append(page.url)
    for key, group in nest.groups.items():
        group.anchors.sort(key=lambda url: not url.startswith(f"{key}/"))  # a/index before a.html
        group.anchors, group.pages = group.anchors[:1], group.anchors[1:]
        if group.children or group.pages or key == top:
            _head(group, key, labels.get(key, ""), corpus)
    root = nest.groups[top]
    _fold_mirrors(root, corpus.originals)
    _keep_cohesive(root, GIANT_SHARE * root.size, affinity)
    return root


def _head(group: Group, key: str, label: str, corpus: Corpus) -> None:
    """Give a section the page that heads it, and its authors' word for it."""
    page = corpus.page(group.anchors[0]) if group.anchors else corpus.by_stem.get(key)
    if page and (group.anchors or page.kind == "listing"):
        group.url, group.heading = page.url, heading_of(page, corpus.graph, label)
    else:
        group.heading = label or folder_name(key)
    # A bare folder called "misc" is a part like any other, unless it is a category's.
    is_named = page or label or is_scheme(key.rpartition("/")[0])
    is_catch_all = not group.anchors and (
        not is_subject(group.heading) if is_named else is_scheme(key)
    )
    is_slight = not (label or (page and page.kind != "content")) and group.size < MIN_PAGES
    if not (is_date(key) or group.heading.isdigit() or is_catch_all or is_slight):
        group.origin = "section"


def _declared(
    pages: Sequence[Content], top: str, known: Set[str]
) -> tuple[dict[str, str], dict[str, str]]:
    """The parents and labels that breadcrumbs give. A page's word on itself counts most."""
    parents: dict[str, str] = {}
    own, labels = {}, {}
    for page in pages:
        keys: list[str] = []
        itself = stem(page.url)
        for crumb in page.breadcrumbs:
            key = stem(crumb.url) if crumb.url else f"{keys[-1] if keys else top}#{crumb.label}"
            # Beside breadcrumbs there may be other links, such as one to the page's source.
            is_section = key in known or not crumb.url or itself.startswith(f"{key}/")
            if is_section and key.startswith(top) and key not in (top, itself):
                keys.append(key)
                labels[key] = crumb.label
        parents.update((child, parent) for parent, child in pairwise(keys))
        if keys:
            own[itself] = keys[-1]
    return parents | own, labels


def _listed(pages: Sequence[Content], top: str, corpus: Corpus) -> dict[str, str]:
    """A page's parent is the smallest hub that lists it, and that its navigation leads back to.

    One that has a category is left to that.
    """
    filed = {url for c in corpus.categories if not c.is_tag for url in c.pages}
    members = {}
    for hub in pages:
        if MIN_LISTED <= len(hub.listed) <= len(corpus.pages) / 2 and stem(hub.url) != top:
            linking = set(corpus.graph.predecessors(hub.url))
            members[hub.url] = [
                url
                for url in hub.listed
                if url in linking
                and hub.url not in corpus.page(url).text_links
                and url not in filed
            ]
    hubs = sorted(members, key=lambda hub: -len(members[hub]))
    return {
        stem(url): stem(hub)
        for hub in hubs
        if len(members[hub]) >= MIN_LISTED
        for url in members[hub]
        if len(members.get(url, ())) < len(members[hub])
    }


class Nest:
    """A group for each stem, below its parent's or else its folder's."""

    def __init__(self, top: str, parents: Mapping[str, str]) -> None:
        self.top, self.parents = top, parents
        self.groups = {top: Group()}
        self.places = {top: (self.groups[top], 0)}
        """For each stem, the group that its children join, and that group's depth."""

    def group(self, key: str) -> Group:
        lacking: dict[str, None] = {}
        above = key
        while above not in self.groups:
            lacking[above] = None
            parent = self.parents.get(above, self.top if "#" in above else above.rpartition("/")[0])
            above = parent if parent.startswith(self.top) and parent not in lacking else self.top
        holder, depth = self.places[above]
        for below in reversed(lacking):
            holder.children.append(self.groups.setdefault(below, Group()))
            if depth < MAX_NESTING:
                holder, depth = self.groups[below], depth + 1
            self.places[below] = holder, depth
        return self.groups[key]


def _fold_mirrors(root: Group, originals: Mapping[str, str]) -> None:
    """Dissolve the sections that mostly repeat pages from elsewhere, as print views do."""
    present = set(root.urls)
    copies = {url for url in present if originals.get(url) in present}
    loose = []
    for group in root.walk() if copies else ():
        children, group.children = group.children, []
        for child in children:
            urls = set(child.urls)
            if sum(originals[url] not in urls for url in urls & copies) > len(urls) / 2:
                group.pages += sorted(urls - copies)
                loose += sorted(urls & copies)
            else:
                group.children.append(child)
    home = root.homes()
    for url in loose:
        home[originals[url]].pages.append(url)


def _keep_cohesive(group: Group, largest: float, affinity: Affinity) -> None:
    """Dissolve the sections that are tiny, nearly all of their parent, or no closer than chance."""
    waiting, kept = group.children, []
    while waiting:
        child = waiting.pop()
        lift = SECTION_LIFT if child.url else FOLDER_LIFT
        if child.origin and child.size <= largest and affinity.cohesion(child.urls).exceeds(lift):
            _keep_cohesive(child, NEARLY_ALL * child.size, affinity)
            kept.append(child)
        else:
            group.pages += child.own
            waiting += child.children
    group.children = _without_namesakes(kept)


def _without_namesakes(siblings: Sequence[Group]) -> list[Group]:
    """Sections that have one name, and no page of their own at their head, join the largest."""
    merged: dict[str | Group, Group] = {}
    for group in sorted(siblings, key=lambda group: -group.size):
        first = merged.setdefault(group if group.anchors else folded(group.heading), group)
        if first is not group:
            first.pages += group.pages
            first.children += group.children
    return list(merged.values())
