"""Whether a text is about a subject, by meaning."""

from collections.abc import Callable
from functools import cache

from hiersum.language.terms import terms, words
from hiersum.meaning import Embedder

NEAR_TEXT, NEAR_WORD = 0.4, 0.45
"""The cosine at which a whole text is about the subject, and at which a word stands for one of the
subject's. Lower, and any two texts of one site fit; higher, and only the same words do."""


def subject_test(subject: str, language: str, embed: Embedder) -> Callable[[str], bool]:
    """A text fits if it is near the subject, or has each of its words or one near that."""

    def content_words(text: str) -> list[str]:
        return [word for word in dict.fromkeys(words(text.lower())) if terms(word, language)]

    asked = content_words(subject) or [subject]
    whole, vectors = embed([subject])[0], embed(asked)

    @cache
    def fits(text: str) -> bool:
        # A figure or an abbreviation is near any other.
        found = [word for word in content_words(text) if word.isalpha() and len(word) > 2]
        stems = set(terms(text, language))
        lacking = [n for n, word in enumerate(asked) if stems.isdisjoint(terms(word, language))]
        if not (lacking and found and embed.knows(language)):
            return not lacking
        rows = embed([text, *found])
        nearest = (vectors[lacking] @ rows[1:].T).max(axis=1)
        return bool(rows[0] @ whole >= NEAR_TEXT or nearest.min() >= NEAR_WORD)

    return fits
