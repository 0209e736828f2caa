"""A content inventory: a spreadsheet with a row of facts for each page."""

from collections import defaultdict
from collections.abc import Iterator

from hiersum.audit import Fault
from hiersum.export.csv import sheet
from hiersum.export.paths import page_rows
from hiersum.export.publication import Publication

COLUMNS = (
    *("url", "kind", "topic_id", "topic_path", "title", "description", "published", "modified"),
    *("categories", "words", "language", "media_type", "click_depth", "links_in", "links_out"),
    *(
        "duplicates",
        "unplaced_reason",
        "status",
        "raw_title",
        "first_heading",
        "canonical",
        "findings",
    ),
)
MAX_DUPLICATES = 50
"""A cell names so many. Many more, and it passes the 32,767 characters that Excel can hold."""


def render(publication: Publication) -> str:
    return sheet(COLUMNS, _rows(publication))


def _rows(publication: Publication) -> Iterator[list[str]]:
    graph, duplicates = publication.graph, defaultdict(list)
    assert graph
    for copy, original in sorted(publication.duplicates.items()):
        duplicates[copy].append(original)
        duplicates[original].append(copy)
    codes = defaultdict(set)
    for found in publication.audit.findings:
        for url in found.pages:
            codes[url].add(found.code)
    for row in page_rows(publication.tree):
        cells: dict[str, object] = row._asdict()
        cells["status"] = publication.statuses.get(row.url.partition("#")[0])
        cells["findings"] = " ".join(code for code in Fault if code in codes[row.url])
        cells["duplicates"] = " ".join(duplicates[row.url][:MAX_DUPLICATES])
        if page := publication.pages.get(row.url):
            cells.update(
                kind=page.kind,
                raw_title=page.metadata.title,
                first_heading=page.metadata.heading,
                canonical=page.metadata.canonical,
                description=page.metadata.description,
                published=page.metadata.published,
                modified=page.metadata.modified,
                categories="; ".join(category.label for category in page.metadata.categories),
                words=page.words,
                language=page.language,
                media_type=page.media_type,
                click_depth=graph.click_depths.get(page.url),
                links_in=graph.links_in.get(page.url, 0),
                links_out=graph.links_out.get(page.url, 0),
            )
        yield ["" if cells.get(name) is None else str(cells[name]) for name in COLUMNS]
