"""A topic's summary: a few sentences that add to its label, and to each other."""

from collections.abc import Iterable, Iterator, Sequence

from hiersum.describe.labels import Lead
from hiersum.describe.selection import PADDING
from hiersum.model.group import Group
from hiersum.model.units import Sentence

MAX_SENTENCES = 4
"""More, and a summary is no longer read at a glance."""
MIN_OWN_MERIT = 0.45
"""What a hub says with less comes after its parts' labels. Lower, and an anecdote comes first."""
REDUNDANCY = 0.5
"""The share of its terms that makes a sentence a repeat. Higher, and half a summary says one thing;
lower, and a narrow topic has nothing left to say."""


def summary_length(group: Group) -> int:
    return min(MAX_SENTENCES, max(len(group.children), 3 if group.size > 3 else 2))


def summary(
    label: Sentence, ranked: Sequence[Lead], parts: Sequence[Lead], length: int
) -> list[Sentence]:
    """More of what the topic's hubs say, then the labels of its `parts`, then its best leads."""
    others = [lead for lead in ranked if lead.sentence.text != label.text] or ranked
    fittest = others[0].unfitness
    fit = [lead for lead in others if lead.unfitness <= fittest]
    # One hub leaves room for the parts. With an "about" page, a site can speak for itself.
    overview_pages = {lead.sentence.url for lead in ranked if lead.is_own}
    own = [lead for lead in fit if lead.is_own and lead.sentence.merit >= MIN_OWN_MERIT]
    first = own[: 1 if len(overview_pages) == 1 else length - 1]
    first += (lead for lead in parts if lead.unfitness <= fittest)
    pool = [lead.sentence for lead in (*first, *_one_from_each_page(fit, label), *fit)]
    # Rather than have one sentence, a summary may come close to the label.
    chosen = _unrepeated(pool, [label], length)
    return chosen if len(chosen) > 1 else _unrepeated(pool, [], length)


def _one_from_each_page(leads: Iterable[Lead], label: Sentence) -> Iterator[Lead]:
    quoted = {label.url}
    for lead in leads:
        if lead.sentence.url not in quoted:
            quoted.add(lead.sentence.url)
            yield lead


def _unrepeated(pool: Iterable[Sentence], said: Iterable[Sentence], length: int) -> list[Sentence]:
    chosen: list[Sentence] = []
    known = [{*sentence.terms} or {sentence.text} for sentence in said]
    for sentence in pool:
        terms = {*sentence.terms} or {sentence.text}
        if all(len(terms & k) < REDUNDANCY * min(len(terms), PADDING * len(k)) for k in known):
            chosen.append(sentence)
            known.append(terms)
            if len(chosen) == length:
                break
    return chosen
