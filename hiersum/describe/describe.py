"""Words for the topics of a tree: a name and keywords."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from hiersum.describe.authored import Categories, of_sections
from hiersum.describe.candidates import Candidate, mined
from hiersum.describe.hubs import is_about
from hiersum.describe.languages import LANGUAGE_NAMES, other_pages
from hiersum.describe.lexicon import Lexicon
from hiersum.describe.names import is_subject, keywords, names
from hiersum.describe.phrasebook import Phrasebook
from hiersum.describe.profiles import Profile
from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.units import Phrase, fits_name

MAX_LEFTOVER = 11
"""Pages that may go by "Other pages". More, and it hides what two phrases would tell."""


@dataclass(frozen=True)
class Description:
    name: str
    keywords: tuple[str, ...]


@dataclass
class Place:
    """A group on the way down the tree, and what has been decided of it so far."""

    group: Group
    above: list[Place] = field(default_factory=list)
    """Its ancestors, the parent first."""
    name: str = ""
    profile: Profile | None = None

    @property
    def siblings(self) -> list[Group]:
        family = self.above[0].group.children if self.above else []
        return [sibling for sibling in family if sibling is not self.group]

    @property
    def is_leftover(self) -> bool:
        """Whether it is a few pages beside topics that are mostly the authors' own."""
        group, siblings = self.group, self.siblings
        is_few = not (group.origin or group.children) and group.size <= MAX_LEFTOVER
        return is_few and sum(bool(other.origin) for other in siblings) > (1 + len(siblings)) / 2


@dataclass
class Describer:
    """Goes from the top down, so that a topic can avoid its ancestors' and siblings' words."""

    pages: Mapping[str, Content]
    unquoted: Set[str]
    """Pages that give no words while a topic has others."""
    category_members: Mapping[str, Set[str]]
    given: Mapping[str, str]
    """The names that are settled already, by topic id."""
    kept: Mapping[str, Description]
    """The words that stand as they are, by topic id. Such topics' pages are not read."""
    terms: Callable[[str, str], list[str]]
    phrases: Callable[[str, str], Mapping[Phrase, float]]

    def __post_init__(self) -> None:
        self.lexicon = Lexicon(self.pages)
        self.described: dict[Group, Description] = {}

    def describe(self, root: Group) -> Iterator[Group]:
        """Every group as soon as it is among the `described`, children first."""
        self.top = Place(root)
        return self.branch(self.top)

    def branch(self, place: Place) -> Iterator[Group]:
        group = place.group
        if kept := self.kept.get(group.id):
            place.name = kept.name
            yield from self.parts(place)
            self.described[group] = kept
        else:
            yield from self.afresh(place)
        yield group

    def parts(self, place: Place) -> Iterator[Group]:
        for child in place.group.children:
            yield from self.branch(Place(child, [place, *place.above]))

    def afresh(self, place: Place) -> Iterator[Group]:
        options = self.candidates(place)
        place.name = self.name(place, options)
        yield from self.parts(place)
        self.described[place.group] = Description(place.name, keywords(options))

    @cached_property
    def phrasebook(self) -> Phrasebook:
        return Phrasebook(self.profile(self.top))

    @cached_property
    def categories(self) -> Categories:
        return Categories(self.category_members)

    def profile(self, place: Place) -> Profile:
        if not place.profile:
            every, parent = place.group.urls, self.profile(place.above[0]) if place.above else None
            urls = [url for url in every if url not in self.unquoted] or every
            place.profile = Profile(self.lexicon, sorted(urls), parent)
        return place.profile

    def candidates(self, place: Place) -> list[Candidate]:
        """The best first. The authors' word for a thing hides ours."""
        profile = self.profile(place)
        language, site = profile.language, {*self.terms(self.top.group.heading, profile.language)}
        # What an ancestor's heading says goes without saying, and so does the site's name.
        implied = [{*self.terms(above.group.heading, language)} for above in place.above[:-1]]
        named = [site, *({*self.terms(above.name, language)} for above in place.above)]
        ours = mined(profile, self.phrasebook)
        found = chain(
            (c for c in ours if not _is_piece_of(site, c.terms)),
            self.categories.candidates(profile, lambda text: self.terms(text, language)),
            of_sections(place.group, profile, lambda text: self.phrases(text, language)),
        )
        new = (c for c in found if c.terms not in named and not any(c.terms <= t for t in implied))
        return sorted({c.terms: c for c in new}.values(), key=lambda candidate: -candidate.worth)

    def name(self, place: Place, options: list[Candidate]) -> str:
        """The first of its settled names, and then of ours, that no relative has."""
        group, taken = place.group, self.taken(place)
        # A name of our own making yields to every claim, and a topic must not pass for its part.
        claimed = {above.name.casefold() for above in place.above}
        claimed.update(map(self.claim, (*place.siblings, *group.children)))
        language = self.profile(place).language
        found = chain(self.leftover_names(place, options), names(options, language))
        ours = (name for name in found if name.casefold() not in claimed)
        offered = filter(fits_name, chain(self.settled_names(group), ours))
        return next(name for name in offered if name.casefold() not in taken)

    def taken(self, place: Place) -> set[str]:
        """Its parent's name, its elder siblings', and those that relatives keep if it has none."""
        found = [parent.name for parent in place.above[:1]]
        found += (self.described[s].name for s in place.siblings if s in self.described)
        if not self.given.get(place.group.id):
            found += (self.given.get(g.id, "") for g in (*place.siblings, *place.group.children))
        return {name.casefold() for name in found}

    def leftover_names(self, place: Place, options: list[Candidate]) -> Iterator[str]:
        """Pages without one subject go by their "about" page if they are no posts, or "Other"."""
        if place.is_leftover and not any(map(is_subject, options)):
            pages = [self.pages[url] for url in place.group.own]
            if sum(not page.metadata.categories for page in pages) > len(pages) / 2:
                yield from (page.title for page in pages if is_about(page.title))
            yield other_pages(self.profile(place).language)

    def settled_names(self, group: Group) -> Iterator[str]:
        language = LANGUAGE_NAMES.get(group.language, group.language)
        return filter(None, (self.given.get(group.id), language, group.heading))

    def claim(self, group: Group) -> str:
        return next(self.settled_names(group), "").casefold()


def _is_piece_of(name: Set[str], terms: Set[str]) -> bool:
    """Whether a phrase is one word of a name, or has two."""
    return len(terms & name) >= min(2, len(terms))
