"""A name for each sub-event, in its sentences' own words."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from hiersum.describe.sampling import sample
from hiersum.model.units import MAX_NAME, Phrase, Sentence

MAX_READ = 100
"""Sentences of a sub-event whose phrases are counted. More cost time; with fewer, none recurs."""


def subevent_names(
    subevents: Sequence[Sequence[Sentence]], phrases: Callable[[Sentence], Iterable[Phrase]]
) -> list[str]:
    """Distinct names: phrases that recur in a sub-event, made of terms that are typical of it."""
    overall = _frequency(sentence for members in subevents for sentence in members)
    names: dict[str, str] = {}
    for number, members in enumerate(subevents, 1):
        typical = {term: count**2 / overall[term] for term, count in _frequency(members).items()}
        read = (phrases(members[place]) for place in sample(len(members), MAX_READ))
        unused = (text for text in _best_first(read, typical) if text.casefold() not in names)
        name = next(unused, f"#{number}")
        names[name.casefold()] = name
    return list(names.values())


def _frequency(sentences: Iterable[Sentence]) -> Counter[str]:
    return Counter(term for sentence in sentences for term in set(sentence.terms))


def _best_first(sentences: Iterable[Iterable[Phrase]], typical: Mapping[str, float]) -> list[str]:
    uses = Counter(phrase for phrases in sentences for phrase in dict.fromkeys(phrases))

    def merit(phrase: Phrase) -> float:
        weight = sum(typical.get(term, 0) for term in dict.fromkeys(phrase.terms))
        # One word says little, but it recurs far more easily than two.
        return (uses[phrase] - 0.5) * weight * (1 if len(phrase.terms) > 1 else 0.25)

    fitting = (phrase for phrase in uses if 1 < len(phrase.text) <= MAX_NAME)
    return [phrase.text for phrase in sorted(fitting, key=merit, reverse=True)]
