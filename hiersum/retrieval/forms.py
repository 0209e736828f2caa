"""The forms of a query's word, such as its plural: the words of the index that share its stem."""

from collections.abc import Iterable
from os.path import commonprefix

from hiersum.language.languages import snowball

SHORTEST_STEM = 2
"""A word's forms share so many first letters. Fewer, and a query reads much of the index; more,
and "going" does not find "go"."""


class Forms:
    def __init__(self, word: str, languages: Iterable[str]) -> None:
        self.word = word
        stemmers = map(snowball, languages if len(word) >= SHORTEST_STEM and word.isalpha() else ())
        self.stems = {stem: stem(word) for stem in stemmers}
        # Snowball may change the last letter that it leaves: "cities" and "city" give "citi".
        kept = len(commonprefix([word, *self.stems.values()])) - bool(self.stems)  # noqa: RUF071
        self.prefix = word[: max(kept, SHORTEST_STEM)]
        """What all its forms begin with."""
        self.known = {word: True}

    def includes(self, word: str) -> bool:
        if word not in self.known:
            self.known[word] = any(stem(word) == ours for stem, ours in self.stems.items())
        return self.known[word]

    @property
    def found(self) -> list[str]:
        """The word, and those of its forms that have been asked about."""
        return [word for word, is_form in self.known.items() if is_form]
