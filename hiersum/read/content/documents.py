"""What only the rest of a site can tell of a document: its name, and whether it says anything new.

All of these take pages without their blocks.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from posixpath import splitext

from msgspec.structs import replace

from hiersum.language.cues import cues
from hiersum.language.phrases import mentions
from hiersum.model.content import Content
from hiersum.packing import pack
from hiersum.read.content.content import MAX_TITLE, heading_terms
from hiersum.read.formats import READABLE_TYPES
from hiersum.read.formats.document import file_name

MIN_SHARED, MIN_SAMPLE = 0.5, 5
"""A chapter is compared with the site if that has this share of its MinHash, and so many hashes.
Higher, and the slips of reading a PDF hide a copy; lower only costs time."""
MIN_CLAUSE, MIN_NEW = 5, 0.6
"""A block with so many terms is the document's own if this share of its runs is new. Lower, and a
misread word makes a copy new; higher, and a clause in the site's usual words is lost."""
MAX_SLIPS, MAX_CHANGED = 0.005, 0.1
"""The shares of a copy that may seem new by misreading: in whole blocks, and in all."""


def _file_of(page: Content) -> str:
    return page.url.partition("#")[0]


def first_chapters(pages: Iterable[Content]) -> dict[str, str]:
    """For the URL of each document in chapters, that of the first, which links to it lead to."""
    return {
        _file_of(page): page.url
        for page in pages
        if page.is_document and page.links and page.links[0].startswith(f"{_file_of(page)}#")
    }


def titled_by_links(pages: Sequence[Content]) -> list[Content]:
    """A document that has only its file's name takes the words that most links to it have."""
    names: dict[str, Counter[str]] = {
        _file_of(page): Counter() for page in pages if page.is_document and _is_untitled(page)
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
            replace(page.highlights, mentions=mentions(title, "", lead, page.language))
        ),
    )


def repeats(pages: Sequence[Content]) -> dict[str, str]:
    """The documents and chapters that say nothing new, each with the page that is most like it.

    They repeat the site's own pages, or a file of the same name in another format. Files of other
    names may be as alike, as one month's minutes are to the next, and all stay.
    """
    files = defaultdict(list)
    documents = (page for page in pages if page.is_document)
    for page in sorted(documents, key=lambda page: READABLE_TYPES.index(page.media_type)):
        files[_file_of(page)].append(page)
    found = _copies([*files.values()], [page for page in pages if not page.is_document])
    firsts: dict[str, list[Content]] = {}
    for file, chapters in files.items():
        if (first := firsts.setdefault(splitext(file)[0], chapters)) is not chapters:
            found = _copies([chapters], [page for page in first if page.url not in found]) | found
    return found


def _copies(documents: Sequence[Sequence[Content]], sources: Sequence[Content]) -> dict[str, str]:
    """MinHashes name the suspects, whose text is then compared in full.

    A MinHash holds the smallest hashes, so a hash in a chapter's is also in that of any page that
    has the same words and is no longer, however the site has divided the text.
    """
    wanted = {value for own in documents for page in own for value in page.minhash}
    holders = {
        value: page.url
        for page in reversed(sources if wanted else ())
        for value in wanted.intersection(page.minhash)
    }
    suspects = []
    for chapters in documents:
        # The site may have it all on one page, which is longer than any chapter.
        hashes = sorted({value for page in chapters for value in page.minhash})
        whole = _twin_of(hashes[: max(len(page.minhash) for page in chapters)], holders)
        twins = ((page, _twin_of(page.minhash, holders) or whole) for page in chapters)
        suspects += [(page, twin) for page, twin in twins if twin]
    new = {run for page, _ in suspects for run in _runs(page.terms)}
    for page in sources if new else ():
        new.difference_update(_runs(page.terms))
    return {page.url: twin for page, twin in suspects if not _has_own_text(page, new)}


def _twin_of(minhash: Sequence[int], holders: Mapping[int, str]) -> str | None:
    shared = Counter(holders[value] for value in minhash if value in holders)
    is_alike = shared.total() >= max(MIN_SAMPLE, MIN_SHARED * len(minhash))
    return shared.most_common(1)[0][0] if is_alike else None


def _runs(terms: str) -> Iterator[tuple[str, str, str]]:
    words = terms.split()
    return zip(words, words[1:], words[2:], strict=False)


def _has_own_text(page: Content, new: set[tuple[str, str, str]]) -> bool:
    """Whether a block of it is new, or so many words that it is another text on the same form."""
    terms, own, changed = page.terms, 0, 0
    for line in terms.split("\n"):
        size, count = line.count(" "), sum(run in new for run in _runs(line))
        own += size * (size >= MIN_CLAUSE and count >= MIN_NEW * (size - 2))
        changed += count
    return own > MAX_SLIPS * terms.count(" ") or changed > MAX_CHANGED * terms.count(" ")
