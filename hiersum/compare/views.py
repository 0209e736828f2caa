"""A comparison as text for a terminal, as a spreadsheet's rows, and as a web page."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from hiersum.compare.records import Comparison, Pair, Site
from hiersum.model.tree import urls_in
from hiersum.model.wording import counted
from hiersum.plain import plain
from hiersum.templates import fill
from hiersum.urls import readable

COLUMNS = (
    "status",
    "old",
    "old_title",
    "old_topic",
    "new",
    "new_title",
    "new_topic",
    "candidates",
    "lost",
)
STATUSES = {
    "kept": "kept at their address",
    "moved": "moved",
    "split": "split",
    "merged": "merged",
    "doubtful": "doubtful",
    "removed": "with no successor",
}
MAX_LOST, MAX_WIDTH = 3, 160
"""Of lost passages on a terminal, for each page. More, and one rewritten page fills the screen."""


def as_text(comparison: Comparison, old: Site, new: Site) -> Iterator[str]:
    """What needs a decision comes last, where a terminal leaves it in sight."""
    statuses, sections = _statuses(comparison, old, new), defaultdict(list)
    for pair in comparison.pages:
        status, path = statuses[pair.old], readable(old.path(pair.old))
        successors = " + ".join(readable(new.path(url)) for url in pair.new)
        if status != "kept":
            sections[status].append(f"{path} -> {successors}" if pair.new else path)
        if status == "doubtful":
            sections[status] += [f"  or {readable(new.path(url))}" for url in pair.candidates]
        if pair.lost and pair.sure:
            sections["lost"] += [path, *(f"  - {_cut(text)}" for text in pair.lost[:MAX_LOST])]
            if rest := pair.lost[MAX_LOST:]:
                sections["lost"].append(f"  and {len(rest):,} more, which the other formats give")
    sections["added"] = [readable(new.path(url)) for url in comparison.added]
    sections["old"] = [f"{topic.path} ({topic.id})" for topic in comparison.topics.only_old]
    sections["new"] = [f"{topic.path} ({topic.id})" for topic in comparison.topics.only_new]
    headings = {"added": "New pages", "lost": "Lost text"}
    headings |= {status: f"Pages {words}" for status, words in STATUSES.items()}
    headings |= {side: f"Topics that only the {side} site has" for side in ("old", "new")}
    for key, heading in headings.items():
        if lines := sections[key]:
            yield heading
            yield from (" " * (4 if line[:1] == " " else 2) + plain(line) for line in lines)
            yield ""
    yield _totals(comparison, statuses)


def as_rows(comparison: Comparison, old: Site, new: Site) -> Iterator[tuple[str, ...]]:
    """A row for each old page and each of its successors, and one for each new page."""
    statuses, before, after = _statuses(comparison, old, new), _cells(old), _cells(new)
    for pair in comparison.pages:
        rest = " ".join(pair.candidates), " ¶ ".join(pair.lost)
        for url in pair.new or [""]:
            yield statuses[pair.old], *before[pair.old], *after[url], *rest
    yield from (("added", *before[""], *after[url], "", "") for url in comparison.added)


def as_html(comparison: Comparison, old: Site, new: Site) -> str:
    statuses, origins = _statuses(comparison, old, new), defaultdict(list)
    for pair in comparison.pages:
        for url in pair.new:
            origins[url].append(pair.old)
    own = comparison.topics.only_old, comparison.topics.only_new
    sides = [
        {
            "name": name,
            "site": site,
            "pages": {page.url: (n, page.title) for n, page in enumerate(site.pages)},
            "outside": sorted({page.url for page in site.pages} - urls_in(site.root)),
            "own": {topic.id for topic in topics},
            "statuses": statuses if name == "old" else dict.fromkeys(comparison.added, "added"),
        }
        for name, site, topics in zip(("old", "new"), (old, new), own, strict=True)
    ]
    return fill(
        "compare/assets/comparison.html",
        sides=sides,
        pairs={pair.old: pair for pair in comparison.pages},
        origins=origins,
        tally=_tally,
        totals=_totals(comparison, statuses),
        urls_in=urls_in,
        readable=readable,
        counted=counted,
    )


def _statuses(comparison: Comparison, old: Site, new: Site) -> dict[str, str]:
    arrivals = Counter(url for pair in comparison.pages for url in pair.new)

    def status(pair: Pair) -> str:
        if not pair.sure:
            return "doubtful" if pair.new else "removed"
        if len(pair.new) > 1:
            return "split"
        if old.address(pair.old) == new.address(pair.new[0]):
            return "kept"
        return "merged" if arrivals[pair.new[0]] > 1 else "moved"

    return {pair.old: status(pair) for pair in comparison.pages}


def _totals(comparison: Comparison, statuses: dict[str, str]) -> str:
    counts = Counter(statuses.values())
    fates = ", ".join(f"{counts[key]:,} {words}" for key, words in STATUSES.items() if counts[key])
    losses = sum(pair.sure and bool(pair.lost) for pair in comparison.pages)
    return (
        f"Of {counted(len(statuses), 'old page')}: {fates}."
        f" {counted(losses, 'page')} lost text. {counted(len(comparison.added), 'page')} added."
    )


def _tally(statuses: dict[str, str], urls: Iterable[str]) -> list[tuple[str, int]]:
    counts = Counter(map(statuses.get, urls))
    return [(key, counts[key]) for key in ("removed", "doubtful", "added") if counts[key]]


def _cells(site: Site) -> dict[str, tuple[str, str, str]]:
    topics = {p.url: site.topic_paths[topic.id] for topic in site.root.walk() for p in topic.pages}
    cells = {page.url: (page.url, page.title, topics.get(page.url, "")) for page in site.pages}
    return cells | {"": ("", "", "")}


def _cut(text: str) -> str:
    return text if len(text) <= MAX_WIDTH else f"{text[:MAX_WIDTH]}…"
