"""What an assistant is told: Markdown that carries its URLs, in parts that fit its context."""

from collections.abc import Iterable, Mapping, Sequence
from heapq import merge
from urllib.parse import quote

from hiersum.errors import HiersumError
from hiersum.export.cutting import pieces_of, runs_within
from hiersum.export.markdown import escape
from hiersum.export.page_markdown import joined, passages_of
from hiersum.model.catalog import CatalogEntry
from hiersum.model.content import Block
from hiersum.model.tree import Topic
from hiersum.model.wording import counted
from hiersum.retrieval import Hit, Results

PART_CHARACTERS = 12_000
"""About 3,000 tokens of English, and 12,000 of Chinese. More, and clients cut an answer off or warn
of it; fewer, and a page takes many calls."""


def topic_answer(
    topic: Topic, path: str, parent: str | None, children: Sequence[Topic], part: int
) -> str:
    above = f", under {parent}" if parent else ""
    head = f"# {escape(path)}\n\nTopic {topic.id}{above}: {counted(topic.size, 'page')}."
    subtopics = (
        f"- {escape(child.name)} ({child.id}, {counted(child.size, 'page')}): " + escape(child.gist)
        for child in children
    )
    sections = [
        escape(topic.overview.text),
        _section(
            "Examples" if topic.label.example else "Summary",
            (f"- {escape(quote.text)} <{quote.link}>" for quote in topic.quotations),
        ),
        _section("Keywords", [escape(", ".join(topic.keywords))]),
        _section("Subtopics", subtopics),
        _section("Pages", (f"- {escape(page.title)} <{page.url}>" for page in topic.pages)),
    ]
    return text_answer(head, "\n\n".join(filter(None, sections)), part)


def _section(heading: str, lines: Iterable[str]) -> str:
    text = "\n".join(lines)
    return text and f"## {heading}\n\n{text}"


def sites_answer(roots: Mapping[str, Topic], part: int) -> str:
    lines = (
        f"- {escape(site)}: {escape(root.name)} ({counted(root.size, 'page')}): {escape(root.gist)}"
        for site, root in roots.items()
    )
    return text_answer("# Sites\n\nGive one as `site` to see its topics.", "\n".join(lines), part)


def hits_answer(found: Mapping[str, Results], limit: int, part: int) -> str:
    """`found` is by site. Scores do not compare between sites, but coverage does."""
    places = {site: f" on {escape(site)}" * (len(found) > 1) for site in found}
    lists = ([(hit, places[site]) for hit in own.hits] for site, own in found.items())
    hits = [*merge(*lists, key=lambda pair: (pair[0].match != "good", -pair[0].coverage))][:limit]
    first = next((own for own in found.values() if hits and hits[0][0] in own.hits), Results())
    head = [*map(escape, Results(first.corrected, hits=(*(hit for hit, _ in hits),)).remarks)]
    for site, own in found.items():
        head += (f"Topic: {escape(t.path)} ({t.id}){places[site]}" for t in own.topics)
    items = (f"{n}. {_hit(hit, place)}" for n, (hit, place) in enumerate(hits, 1))
    return text_answer("\n\n".join(head), "\n\n".join(items), part)


def _hit(hit: Hit, site: str) -> str:
    topic = f" in {escape(hit.topic_path)} ({hit.topic_id})" if hit.topic_path else ""
    anchor = f"; anchor `{quote(hit.anchor, safe=':=%')}`" if hit.anchor else ""
    lines = "".join(f"\n   > {escape(line)}" for line in hit.passage.splitlines())
    return f"{escape(hit.title)} <{hit.url}>{topic}{site}; {hit.match} match{anchor}{lines}"


def page_answer(page: CatalogEntry, path: str | None, blocks: Sequence[Block], part: int) -> str:
    facts = {
        "Title": escape(page.title),
        "URL": f"<{page.url}>",
        "Topic": path and f"{escape(path)} ({page.topic})",
        "Published": page.published,
        "Modified": page.modified,
    }
    head = "\n".join(f"{name}: {value}" for name, value in facts.items() if value)
    runs = runs_within(passages_of(blocks), PART_CHARACTERS)
    return _one_part(head, list(map(joined, runs)) or [""], part)


def text_answer(head: str, text: str, part: int) -> str:
    return _one_part(head, list(pieces_of(text, PART_CHARACTERS)), part)


def _one_part(head: str, parts: Sequence[str], part: int) -> str:
    """Every part has the `head`, and says how to get the next."""
    if part > len(parts):
        raise HiersumError(f"This answer has {counted(len(parts), 'part')}; ask for one of those.")
    more = f" For more, call again with part={part + 1}." if part < len(parts) else ""
    foot = f"[Part {part} of {len(parts)}.{more}]" if parts[1:] else ""
    return "\n\n".join(filter(None, [head, parts[part - 1].strip("\n"), foot]))
