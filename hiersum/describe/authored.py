"""The authors' own words for the pages of a topic: its sections' names, and its categories."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set

import numpy as np

from hiersum.describe.candidates import Candidate, appeal
from hiersum.describe.profiles import Profile
from hiersum.model.group import Group
from hiersum.model.units import Phrase

AUTHORS_BONUS = 2.0
"""An author's word is this many times as good as a mined one. Lower, and jargon beats a tag that
all the pages bear; higher, and a tag that few of them bear names them all."""
COMPLETE = 0.5
"""Mentions of less weight stop short of their noun."""
CATCH_ALL = 0.5
"""A category with more of the site tells no topic from another."""
CATEGORIES = 10
"""So many of a topic's commonest categories are weighed."""


def of_sections(
    group: Group, profile: Profile, phrases: Callable[[str], Mapping[Phrase, float]]
) -> Iterator[Candidate]:
    """The phrases in the names of a topic's parts. Each is true of those parts alone."""
    forms: dict[tuple[str, ...], dict[str, float]] = defaultdict(dict)
    parts: dict[tuple[str, ...], set[Group]] = defaultdict(set)
    for child in group.children:
        for phrase, weight in phrases(child.heading).items() if child.heading else ():
            if weight >= COMPLETE:
                forms[phrase.terms][phrase.text] = weight
                parts[phrase.terms].add(child)
    part_of = {url: child for child in group.children if child.heading for url in child.urls}
    homes = [part_of.get(entry.page.url) for entry in profile.entries]
    for terms, spellings in forms.items():
        text = max(spellings, key=spellings.__getitem__)
        truth = np.array([home in parts[terms] for home in homes], float)
        worth = AUTHORS_BONUS * spellings[text] * float(appeal(truth.sum(), 1, 2))
        yield Candidate(text, frozenset(terms), truth, worth, is_part=len(parts[terms]) == 1)


class Categories:
    def __init__(self, members: Mapping[str, Set[str]]) -> None:
        self.members = members
        self.of_page: dict[str, list[str]] = defaultdict(list)
        for name in sorted(members):
            for url in members[name]:
                self.of_page[url].append(name)

    def shares(self, profile: Profile) -> dict[str, float]:
        """The share of these pages that each category holds, the greatest first."""
        counts = Counter(name for e in profile.entries for name in self.of_page.get(e.page.url, ()))
        return {name: count / len(profile.entries) for name, count in counts.most_common()}

    def candidates(
        self, profile: Profile, terms: Callable[[str], Sequence[str]]
    ) -> Iterator[Candidate]:
        parent = profile.parent or profile
        around = self.shares(parent)
        for name, share in list(self.shares(profile).items())[:CATEGORIES]:
            truth = np.array([e.page.url in self.members[name] for e in profile.entries], float)
            here = share * profile.size
            nearby = max(here, around.get(name, 0) * parent.size)
            distinctness = here / (nearby * max(nearby, len(self.members[name]))) ** 0.5
            worth = AUTHORS_BONUS * distinctness * float(appeal(truth.sum(), distinctness, 2))
            if len(self.members[name]) <= CATCH_ALL * profile.site.size:
                yield Candidate(name, frozenset(terms(name) or [name]), truth, worth)
