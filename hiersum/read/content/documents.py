"""What only the rest of a site can tell of a document: its name, and whether it says anything new.

All of these take pages without their blocks.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from hiersum.language.cues import cues
from hiersum.model.content import Content
from hiersum.packing import pack
from hiersum.read.content.content import MAX_TITLE, heading_terms
from hiersum.read.content.mentions import mentions
from hiersum.read.formats import BY_TYPE
from hiersum.read.formats.document import file_name

MIN_REPEATED = 0.7
"""A chapter repeats the site if its pages have this share of its runs of words. Higher, and the
slips of reading a PDF hide a copy; lower, and a report that quotes the site is lost."""
MIN_WHOLE = 0.85
"""If chapters with this share of a document's words repeat the site, so do its cover and its
index. Lower, and a chapter that only the document has is lost with them."""
MIN_SAMPLE = 5
"""Fewer runs of words than this may be found anywhere."""


def _is_document(page: Content) -> bool:
    return page.media_type in BY_TYPE and BY_TYPE[page.media_type].is_document


def _file_of(page: Content) -> str:
    return page.url.partition("#")[0]


def first_chapters(pages: Iterable[Content]) -> dict[str, str]:
    """For the URL of each document in chapters, that of the first, which links to it lead to."""
    return {
        _file_of(page): page.url
        for page in pages
        if _is_document(page) and page.links and page.links[0].startswith(f"{_file_of(page)}#")
    }


def titled_by_links(pages: Sequence[Content]) -> list[Content]:
    """A document that has only its file's name takes the words that most links to it have."""
    names: dict[str, Counter[str]] = {
        _file_of(page): Counter() for page in pages if _is_document(page) and _is_untitled(page)
    }
    if not names:
        return list(pages)
    files = {first: file for file, first in first_chapters(pages).items()}
    for page in pages:
        for url, text in zip(page.links, page.link_texts, strict=False):
            if (file := files.get(url, url)) in names and _is_name(text, file):
                names[file][text[:MAX_TITLE]] += 1
    titles = {file: max(sorted(own), key=own.__getitem__) for file, own in names.items() if own}
    return [_titled(p, titles[_file_of(p)]) if _file_of(p) in titles else p for p in pages]


def _is_untitled(page: Content) -> bool:
    return file_name(page.url) in (page.title, *(crumb.label for crumb in page.breadcrumbs))


def _is_name(text: str, url: str) -> bool:
    words = "".join(c if c.isalpha() else " " for c in text.lower()).split()
    return not (cues("read.link_fillers").issuperset(words) or text.endswith(file_name(url)))


def _titled(page: Content, title: str) -> Content:
    page = replace(page, breadcrumbs=tuple(replace(c, label=title) for c in page.breadcrumbs))
    if page.title != file_name(page.url):
        return page
    lead = page.leads[0].text if page.leads else ""
    return replace(
        page,
        title=title,
        title_terms=heading_terms([title], page.language),
        packed_highlights=pack(
            replace(page.highlights, mentions=mentions(title, lead, page.language))
        ),
    )


def repeats(pages: Sequence[Content]) -> dict[str, str]:
    """The documents and chapters that repeat the site's own pages, each with the likest of these.

    A page's minhash holds its smallest hashes, so a hash in a chapter's is also in that of any
    page that has the same words and is no longer, however the site has divided the text.
    """
    documents = defaultdict(list)
    for page in filter(_is_document, pages):
        documents[_file_of(page)].append(page)
    wanted = {value for own in documents.values() for page in own for value in page.minhash}
    holders = {
        value: page.url
        for page in reversed(pages if wanted else ())
        if not _is_document(page)
        for value in wanted.intersection(page.minhash)
    }
    found = {url: twin for own in documents.values() for url, twin in _twins(own, holders).items()}
    return found | _other_editions([own for own in documents.values() if own[0].url not in found])


def _other_editions(documents: Iterable[Sequence[Content]]) -> dict[str, str]:
    """Where report.docx and report.pdf say the same, the format that the registry has first stays.

    Files of other names may be as alike, as one month's minutes are to the next, and all stay.
    """
    formats = list(BY_TYPE)
    found: dict[str, str] = {}
    holders: dict[str, dict[int, str]] = {}
    for chapters in sorted(documents, key=lambda own: formats.index(own[0].media_type)):
        stem = _without_suffix(chapters[0])
        if stem in holders:
            found |= _twins(chapters, holders[stem])
        else:
            holders[stem] = {value: page.url for page in chapters for value in page.minhash}
    return found


def _without_suffix(page: Content) -> str:
    file = _file_of(page)
    return file.rpartition(".")[0] if file.endswith(BY_TYPE[page.media_type].suffixes) else file


def _twins(chapters: Sequence[Content], holders: Mapping[int, str]) -> dict[str, str]:
    found = {page.url: twin for page in chapters if (twin := _twin_of(page.minhash, holders))}
    words = sum(page.words for page in chapters)
    if found and sum(page.words for page in chapters if page.url in found) >= MIN_WHOLE * words:
        return dict.fromkeys((page.url for page in chapters), next(iter(found.values()))) | found
    # The site may have it all on one page, which is longer than any chapter.
    whole = sorted({value for page in chapters for value in page.minhash})
    if not found and (twin := _twin_of(whole[: max(len(p.minhash) for p in chapters)], holders)):
        return {page.url: twin for page in chapters}
    return found


def _twin_of(minhash: Sequence[int], holders: Mapping[int, str]) -> str | None:
    shared = Counter(holders[value] for value in minhash if value in holders)
    repeated = shared.total() >= max(MIN_SAMPLE, MIN_REPEATED * len(minhash))
    return shared.most_common(1)[0][0] if repeated else None
