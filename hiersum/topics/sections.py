"""The sections that a site says it has: by breadcrumbs and menus, hub pages, or folders."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from urllib.parse import unquote

from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.topics.affinity import Affinity
from hiersum.urls import common_path

ENDINGS = frozenset({"html", "htm", "xhtml", "php", "asp", "aspx"})
MONTH = re.compile(r"/(?:19|20)\d\d[/-][01]?\d$")
MIN_LISTED = 3
MAX_NESTING = 30
MIN_COHESION, LIFT = 0.1, 1.5
GIANT_SHARE, NEARLY_ALL = 0.75, 0.9
"""The most that one section may hold of a site, and of another section."""


def sections(pages: Sequence[Content], affinity: Affinity) -> Group:
    """A tree of the sections whose pages do belong together; archives by month, say, do not."""
    top = common_path([node(page.url) for page in pages])
    parents, labels = declared(pages, top)
    parents = listed(pages, top) | parents
    groups: dict[str, Group] = defaultdict(Group, {top: (root := Group())})
    for page in pages:
        groups[lineage(node(page.url), parents, top, groups)].anchors.append(page.url)
    titles = {page.url: page.title for page in pages}
    for key, group in groups.items():
        group.anchors.sort(key=lambda url: not url.startswith(f"{key}/"))  # a/index before a.html
        hub = titles[group.anchors[0]] if group.anchors else ""
        group.heading = hub or labels.get(key) or folder_name(key)
        group.anchors, group.pages = group.anchors[:1], group.anchors[1:]
    fold_mirrors(root, affinity.originals)
    keep_cohesive(root, GIANT_SHARE * root.size, affinity)
    return root


def node(url: str) -> str:
    """One name for a page and the folder that it heads: a/b, a/b.html and a/b/index.html."""
    stem, _, ending = url.rpartition(".")
    return (stem if ending in ENDINGS else url).removesuffix("/index").removesuffix("/")


def folder_name(key: str) -> str:
    words = re.sub(r"[-_\s]+", " ", unquote(key.rpartition("/")[2])).strip()
    # With a dot, it is the name of a host or a package.
    return words if "." in words or key.count("/") <= 2 else words[:1].upper() + words[1:]


def declared(pages: Sequence[Content], top: str) -> tuple[dict[str, str], dict[str, str]]:
    """The parents and labels that breadcrumbs give. A page's word on itself counts most."""
    parents: dict[str, str] = {}
    own, labels = {}, {}
    known = {node(page.url) for page in pages}
    for page in pages:
        keys: list[str] = []
        for crumb in page.breadcrumbs:
            key = node(crumb.url) if crumb.url else f"{keys[-1] if keys else top}#{crumb.label}"
            # Beside breadcrumbs there may be other links, such as one to the page's source.
            is_section = key in known or not crumb.url or page.url.startswith(f"{key}/")
            if is_section and key.startswith(top) and key not in (top, node(page.url)):
                keys.append(key)
                labels[key] = crumb.label
        parents.update((child, parent) for parent, child in pairwise(keys))
        if keys:
            own[node(page.url)] = keys[-1]
    return parents | own, labels


def listed(pages: Sequence[Content], top: str) -> dict[str, str]:
    """A page's parent is the smallest hub that lists it, and that its navigation leads back to."""
    navigation = {page.url: set(page.links).difference(page.text_links) for page in pages}
    members = {
        hub.url: [url for url in hub.listed if hub.url in navigation.get(url, ())]
        for hub in pages
        if node(hub.url) != top and MIN_LISTED <= len(hub.listed) <= len(pages) / 2
    }
    hubs = sorted(members, key=lambda hub: -len(members[hub]))
    return {
        node(url): node(hub)
        for hub in hubs
        if len(members[hub]) >= MIN_LISTED
        for url in members[hub]
        if len(members.get(url, ())) < len(members[hub])
    }


def lineage(key: str, parents: Mapping[str, str], top: str, groups: dict[str, Group]) -> str:
    """Make the groups from `key` up to one that exists. With no other parent, it is the folder."""
    chain = [key]
    while chain[-1] not in groups:
        folder = chain[-1].partition("#")[0].rpartition("/")[0] if "#" not in chain[-1] else top
        parent = parents.get(chain[-1], folder)
        is_sound = parent.startswith(top) and parent not in chain and len(chain) < MAX_NESTING
        chain.append(parent if is_sound else top)
    for child, parent in pairwise(chain):
        groups[parent].children.append(groups[child])
    return key


def fold_mirrors(root: Group, originals: Mapping[str, str]) -> None:
    """Dissolve the sections that mostly repeat pages from elsewhere, as print views do."""
    present = set(root.urls)
    copies = {url for url in present if originals[url] != url and originals[url] in present}
    loose = []
    for group in root.walk():
        for child in list(group.children):
            urls = set(child.urls)
            if sum(originals[url] not in urls for url in urls & copies) > len(urls) / 2:
                group.children.remove(child)
                group.pages += sorted(urls - copies)
                loose += sorted(urls & copies)
    home = root.homes()
    for url in loose:
        home[originals[url]].pages.append(url)


def keep_cohesive(group: Group, largest: float, affinity: Affinity) -> None:
    """Dissolve the sections that are tiny, nearly all of their parent, or no closer than chance."""
    waiting, kept = group.children, []
    while waiting:
        child = waiting.pop()
        if child.size <= largest and stands(child, affinity):
            keep_cohesive(child, NEARLY_ALL * child.size, affinity)
            kept.append(child)
        else:
            group.pages += child.own
            waiting += child.children
    group.children = kept


def stands(section: Group, affinity: Affinity) -> bool:
    urls = section.urls
    rows = sorted({affinity.row[url] for url in urls})
    is_archive = section.heading.isdigit() or any(MONTH.search(node(a)) for a in section.anchors)
    if len(rows) < 2 or is_archive:
        return False
    similarities = affinity.matrix[rows]
    inside, chance = (
        similarities[:, rows].sum() / (similarities.sum() or 1),
        similarities.sum() / affinity.total,
    )
    chance *= 1 - 1 / len(rows)
    return bool(inside >= min(LIFT * chance, chance + MIN_COHESION * (1 - chance)))
