"""Which languages hold translations of a site's own pages."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from hiersum.model.content import Content
from hiersum.vectors import count_matrix, document_frequency, scale_columns, tf_idf

MIN_PAGES = 2
MIN_TWINNED = 0.4
SAMPLE = 100
TWIN_COSINE = 0.6
MIN_SHARED = 5
FIRST_TERMS = 200
LANGUAGE_TAG = re.compile(r"(?<=[/.=_-])[a-z]{2}(?:[-_][A-Za-z]{2,4})?(?:[/.&]|$)")


def translated_languages(pages: Sequence[Content]) -> list[str]:
    """The languages, other than the main one, many of whose pages have a twin in the main one."""
    (main, _), *others = Counter(page.language for page in pages).most_common()
    originals = [page for page in pages if page.language == main]
    found = []
    for language, count in others:
        sample = [page for page in pages if page.language == language][:: 1 + count // SAMPLE]
        if count >= MIN_PAGES and twinned(sample, originals) >= MIN_TWINNED:
            found.append(language)
    return sorted(found)


def twinned(pages: Sequence[Content], originals: Sequence[Content]) -> float:
    """The share of pages that declare an original, have its address, or share its odd words."""
    urls = {page.url for page in originals}
    addresses = {LANGUAGE_TAG.sub("", url) for url in urls}
    named = [
        not urls.isdisjoint(page.translations) or LANGUAGE_TAG.sub("", page.url) in addresses
        for page in pages
    ]
    if np.mean(named) >= MIN_TWINNED:
        return float(np.mean(named))
    return float(np.mean(named | share_words(pages, originals)))


def first_terms(page: Content) -> dict[str, int]:
    return dict.fromkeys(page.terms.split(None, FIRST_TERMS)[:FIRST_TERMS], 1)


def share_words(pages: Sequence[Content], originals: Sequence[Content]) -> np.ndarray:
    """Names, numbers and code come through translation unchanged."""
    counts, _ = count_matrix(first_terms(page) for page in (*pages, *originals))
    size = len(pages)
    in_both = document_frequency(counts[:size]) * document_frequency(counts[size:]) > 0
    rows = tf_idf(scale_columns(counts, in_both.astype(float)))
    cosines = (rows[:size] @ rows[size:].T).max(axis=1).toarray()
    return np.array((cosines >= TWIN_COSINE) & (np.diff(rows.indptr)[:size] >= MIN_SHARED))
