"""The endings by which the forms of a word differ, for a program that has no stemmer."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import permutations
from os.path import commonprefix

from hiersum.language.languages import stemmer
from hiersum.language.terms import words

Endings = tuple[tuple[str, str], ...]
"""Pairs such as ("ies", "y"): a word with the first ending may be found with the second."""

MIN_ROOT = 3
"""Letters that two forms share. Fewer, and endings are whole words; more, and "hens" is missed."""
MAX_PAIRS = 300
"""More, and chance pairs join unrelated words; fewer, and Russian or Spanish lacks common ones."""


def learn_endings(texts: Iterable[tuple[str, str]]) -> tuple[Endings, Endings]:
    """From texts with their languages: the commonest pairs between forms, and from form to stem."""
    families = defaultdict(set)
    for text, language in texts:
        stem = stemmer(language)
        for word in filter(str.isalpha, set(words(text.lower()))):
            families[stem(word)].add(word)
    families.pop("", None)
    forms = (pair for family in families.values() for pair in permutations(family, 2))
    stems = ((word, stem) for stem, family in families.items() for word in family - {stem})
    return _commonest(forms), _commonest(stems)


def _commonest(pairs: Iterable[tuple[str, str]]) -> Endings:
    roots = ((len(commonprefix(pair)), *pair) for pair in pairs)  # noqa: RUF071
    counts = Counter((one[root:], other[root:]) for root, one, other in roots if root >= MIN_ROOT)
    return tuple(sorted(counts, key=lambda pair: (-counts[pair], pair))[:MAX_PAIRS])
