"""Which languages hold translations of a site's own pages."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from hiersum.model.content import Content
from hiersum.vectors import count_matrix, document_frequency, scale_columns, tf_idf

MIN_PAGES = 2
"""Fewer pages in a language cannot make a topic."""
MIN_TWINNED = 0.4
"""The share of a language's pages with a twin. Lower, and a half-translated manual splits by
language; higher, and twins that we fail to find hide a translation."""
SAMPLE = 100
"""The pages of a language that are tried. Fewer leave it to chance; more cost time."""
TWIN_COSINE = 0.4
"""Of the words that come through translation. Lower, and any page on the subject is a twin."""
RIVAL, AHEAD = 4, 1.5
"""A twin is this much closer than the fourth closest page, or they only share a subject."""
MIN_RIVALS = 20
"""Among fewer pages than this, one is much the closest by chance."""
MIN_SHARED = 5
"""With fewer words in both languages, one name in common would make a twin."""
FIRST_TERMS = 200
"""How much of each page is compared. Less holds too few names and numbers; more costs time."""
CODE = "[a-z]{2}(?:[-_][A-Za-z]{2,4})?"
LANGUAGE_TAG = re.compile(rf"[/._-]{CODE}(?=[/.]|$)|[?&]\w+={CODE}$|\w+={CODE}&")


def translated_languages(pages: Sequence[Content]) -> list[str]:
    """The languages, other than the main one, many of whose pages have a twin in the main one."""
    (main, _), *others = Counter(page.language for page in pages).most_common()
    originals = [page for page in pages if page.language == main]
    found = []
    for language, _ in others:
        # The language of a page without prose, such as a listing of code, is only a guess.
        written = [p for p in pages if p.language == language and p.leads[0].stands_alone]
        sample = written[:: 1 + len(written) // SAMPLE]
        if len(written) >= MIN_PAGES and _twinned(sample, originals) >= MIN_TWINNED:
            found.append(language)
    return sorted(found)


def _twinned(pages: Sequence[Content], originals: Sequence[Content]) -> float:
    """The share of pages that declare an original, have its address, or share its odd words."""
    urls = {page.url for page in originals}
    addresses = {LANGUAGE_TAG.sub("", url) for url in urls}
    named = [
        not urls.isdisjoint(page.metadata.translations)
        or LANGUAGE_TAG.sub("", page.url) in addresses
        for page in pages
    ]
    if np.mean(named) >= MIN_TWINNED or len(originals) < MIN_RIVALS:
        return float(np.mean(named))
    return float(np.mean(named | _share_words(pages, originals)))


def _share_words(pages: Sequence[Content], originals: Sequence[Content]) -> np.ndarray:
    """Names, numbers and code come through translation unchanged."""
    openings = (page.first_terms(FIRST_TERMS) for page in (*pages, *originals))
    counts, _ = count_matrix(dict.fromkeys(terms) for terms in openings)
    size = len(pages)
    in_both = document_frequency(counts[:size]) * document_frequency(counts[size:]) > 0
    rows = tf_idf(scale_columns(counts, in_both.astype(float)))
    closest = np.sort((rows[:size] @ rows[size:].T).toarray(), axis=1)[:, -RIVAL:]
    is_close = closest[:, -1] >= np.maximum(TWIN_COSINE, AHEAD * closest[:, 0])
    return np.array(is_close & (np.diff(rows.indptr)[:size] >= MIN_SHARED))
