"""Reading a query as people type it. There is no syntax to get wrong."""

import re
from collections.abc import Container
from typing import NamedTuple

from hiersum.retrieval.weights import MAX_WORDS
from hiersum.retrieval.words import SIGNS, UNSPACED, closed_up, words

QUOTES = re.compile('["“”„«»「」『』＂]')
CHARACTER = re.compile(f"[{UNSPACED}]")

Run = tuple[str, ...]
"""Words in a row."""


class Query(NamedTuple):
    words: Run
    keywords: list[int]
    """The places of the words that are neither stop words nor signs."""
    names: list[Run]
    """What was typed with no space in it, such as os.path or e-mail."""
    quotations: list[Run]
    compounds: list[Run]
    """The pairs that were typed with a hyphen."""

    @property
    def phrases(self) -> list[Run]:
        """The runs of several words that count for more where they stand as they were typed."""
        runs = dict.fromkeys([*self.names, *self.quotations, self.words])
        return [run for run in runs if len(run) > 1]

    @property
    def literals(self) -> list[Run]:
        """What is meant word for word: quotations, and names with a sign, such as max_wal_size."""
        signed = (name for name in self.names if any(word in SIGNS for word in name[1:]))
        return [*self.quotations, *signed]

    @property
    def needs(self) -> list[Run]:
        """A page must hold one of these. One character of a longer Chinese word says too little."""
        alone = {name[0] for name in self.names if len(name) == 1}
        runs: list[Run] = []
        for place in self.keywords:
            if self.words[place] in alone or not CHARACTER.match(self.words[place]):
                runs.append(self.words[place : place + 1])
            elif place + 1 in self.keywords:
                runs.append(self.words[place : place + 2])
        return list(dict.fromkeys(runs or [(self.words[place],) for place in self.keywords]))


def parse_query(text: str, stop_words: Container[str]) -> Query:
    """Text between quotation marks is a phrase; a mark that is left over is punctuation."""
    parts = QUOTES.split(text)
    found: list[str] = []
    keywords, names, quotations = [], [], []
    for number, part in enumerate(parts):
        start = len(found)
        for typed in part.split():
            name = words(typed)[: MAX_WORDS - len(found)]
            for word in name:
                # In capitals, it is meant: the WHERE of SQL, or the US.
                is_meant = (typed.isupper() and len(word) > 1) or CHARACTER.match(word)
                if word not in SIGNS and (is_meant or word not in stop_words):
                    keywords.append(len(found))
                found.append(word)
            names += [tuple(name)] if name else []
        if number % 2 and number + 1 < len(parts) and found[start:]:
            quotations.append(tuple(found[start:]))
    pairs = (tuple(words(typed)) for typed in text.split() if closed_up(typed))
    compounds = [pair for pair in pairs if pair in names]
    return Query(tuple(found), keywords or list(range(len(found))), names, quotations, compounds)
