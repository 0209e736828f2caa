"""How alike two pages are in subject, whatever their wording."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from hiersum.compare.records import Page, Site
from hiersum.language.terms import terms, words
from hiersum.meaning import Embedder
from hiersum.vectors import Floats, count_matrix, tf_idf, unit

MEANING = 0.3
"""The share of word vectors, beside counts of words. Higher, and a topic's pages are all alike."""
SAME_ADDRESS, SAME_SLUG, SAME_TITLE = 0.3, 0.15, 0.15
"""What each adds to a cosine. Higher, and an address that was given to another page suffices."""
OTHER_KIND = 0.5
"""What is left of a cosine between a listing and another page. Higher, and it gets a post."""
NEAREST = 4
"""Pages of the other site that are kept for each page. Fewer, and all may be taken by others."""
MAX_EMBEDDED = 8000
"""Characters of a page that stand for its meaning. More cost time."""
BATCH = 256


def nearest(
    old: Site, new: Site, wanted: tuple[Sequence[int], Sequence[int]], embedder: Embedder
) -> dict[tuple[int, int], float]:
    """The likeness of the wanted pages to their nearest on the other side, wanted or not."""
    pages, first = [*old.pages, *new.pages], (0, len(old.pages))
    texts = [" ".join([page.title, *page.texts]) for page in pages]
    counts, _ = count_matrix(map(terms, texts, (page.language for page in pages)), np.float32)
    rows, vectors = tf_idf(counts), _vectors(pages, texts, embedder)
    listings = np.array([page.is_listing for page in pages])
    hints: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for i, j, bonus in _hints(old, new):
        j += first[1]
        hints[i][j] = hints[j][i] = hints[i].get(j, 0) + bonus
    found = {}
    for side, others in enumerate((slice(first[1], None), slice(0, first[1]))):
        columns = rows[others].T.tocsr()
        is_wanted = np.isin(np.arange(columns.shape[1]), wanted[1 - side])
        for start in range(0, len(wanted[side]), BATCH):
            batch = np.array(wanted[side][start : start + BATCH]) + first[side]
            shares = MEANING * np.outer(vectors[batch].any(axis=1), vectors[others].any(axis=1))
            scores = (1 - shares) * (rows[batch] @ columns).toarray()
            scores += shares * (vectors[batch] @ vectors[others].T)
            scores[np.not_equal.outer(listings[batch], listings[others])] *= OTHER_KIND
            for page, row in zip(batch.tolist(), scores, strict=True):
                for other, bonus in hints[page].items():
                    row[other - others.start] += bonus
                order = np.argsort(-row, kind="stable")
                for n in [*order[:NEAREST].tolist(), *order[is_wanted[order]][:NEAREST].tolist()]:
                    found[(n, page - first[1]) if side else (page, n)] = float(row[n])
    return found


def _vectors(pages: Sequence[Page], texts: Sequence[str], embedder: Embedder) -> Floats:
    """Less what all pages have in common; and zeros in a language that the model does not know."""
    known = np.array([bool(page.texts) and embedder.knows(page.language) for page in pages])
    vectors = embedder(
        [text[:MAX_EMBEDDED] * use for text, use in zip(texts, known.tolist(), strict=True)]
    )
    mean = vectors.sum(axis=0) / (known.sum() + 1)
    return unit((vectors - mean) * known[:, None])


def _hints(old: Site, new: Site) -> Iterator[tuple[int, int, float]]:
    """The pairs that have a name in common, which no other page of either site has."""
    numbers = {page.url: j for j, page in enumerate(new.pages)}
    # Sites send all that they have given up to their home page.
    aliases = [(url, to) for url, to in new.aliases.items() if to in numbers and new.address(to)]
    arrivals = {new.address(url): numbers[to] for url, to in aliases}
    arrivals |= {new.address(url): j for url, j in numbers.items()}
    for i, page in enumerate(old.pages):
        if (j := arrivals.get(old.address(page.url))) is not None:
            yield i, j, SAME_ADDRESS
    for name, bonus in ((_slug, SAME_SLUG), (_title, SAME_TITLE)):
        before, after = _by_name(old, name), _by_name(new, name)
        yield from ((i, after[key], bonus) for key, i in before.items() if key in after)


def _by_name(site: Site, name: Callable[[Site, Page], str]) -> dict[str, int]:
    numbers = defaultdict(list)
    for number, page in enumerate(site.pages):
        numbers[name(site, page)].append(number)
    return {key: number for key, (number, *others) in numbers.items() if key and not others}


def _slug(site: Site, page: Page) -> str:
    """The words that end its address, without a date or a number before them."""
    last = re.sub(r"\.\w{2,5}$", "", site.address(page.url).rpartition("/")[2])
    return " ".join(words(last.casefold())).lstrip("0123456789 ")


def _title(site: Site, page: Page) -> str:
    return " ".join(words(page.title.casefold()))
