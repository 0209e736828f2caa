"""Pages of teasers, such as a blog's archives: they tie together what only has a date in common."""

from collections.abc import Mapping, Sequence

from hiersum.model.content import Content

MIN_TERMS = 8
MIN_TEASED = 2


def listings(pages: Sequence[Content]) -> dict[str, str]:
    """For each page of teasers, the first page that it quotes."""
    by_url = {page.url: page for page in pages}
    quoting = {page.url: found for page in pages if (found := teased(page, by_url))}
    firsts = {url: [first for first in quoting[url] if first not in quoting] for url in quoting}
    return {url: found[0] for url, found in firsts.items() if found}


def teased(page: Content, by_url: Mapping[str, Content]) -> list[str]:
    """The pages that most of this one's paragraphs are taken from, each under its title."""
    linked = (by_url[url] for url in page.text_links if url in by_url and url != page.url)
    by_title = {other.title_terms: other for other in linked if other.title_terms}
    if len(by_title) < MIN_TEASED:
        return []
    source, quoted, paragraphs = None, [], 0
    for line in page.terms.split("\n"):
        if line.rstrip() in by_title:
            source = by_title[line.rstrip()]
        elif line.count(" ") >= MIN_TERMS:
            paragraphs += 1
            if source and " ".join(line.split()[:MIN_TERMS]) in source.terms:
                quoted.append(source.url)
    sources = list(dict.fromkeys(quoted))
    return sources if len(sources) >= MIN_TEASED and len(quoted) > paragraphs / 2 else []
