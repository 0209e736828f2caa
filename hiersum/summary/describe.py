"""Words for the topics of a tree: a name, keywords, a label and a summary."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.tree import Quote
from hiersum.model.units import Phrase, fits_name
from hiersum.summary.authored import Categories, of_sections
from hiersum.summary.candidates import Candidate, mined
from hiersum.summary.hubs import hub_shares, overview_pages
from hiersum.summary.labels import label, leads_of, ranked_leads
from hiersum.summary.languages import LANGUAGE_NAMES
from hiersum.summary.lexicon import Lexicon
from hiersum.summary.names import keywords, names
from hiersum.summary.phrasebook import Phrasebook
from hiersum.summary.profiles import Profile
from hiersum.summary.summaries import summary, summary_length


@dataclass(frozen=True)
class Description:
    name: str
    keywords: tuple[str, ...]
    label: Quote
    summary: tuple[Quote, ...]


@dataclass
class Place:
    """A group on the way down the tree, and what has been decided of it so far."""

    group: Group
    above: list[Place] = field(default_factory=list)
    """Its ancestors, the parent first."""
    name: str = ""
    label: str = ""
    profile: Profile | None = None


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
            place.name, place.label = kept.name, kept.label.text
            yield from self.parts(place)
            self.described[group] = kept
        else:
            yield from self.afresh(place)
        yield group

    def parts(self, place: Place) -> Iterator[Group]:
        for child in place.group.children:
            yield from self.branch(Place(child, [place, *place.above]))

    def afresh(self, place: Place) -> Iterator[Group]:
        group, profile = place.group, self.profile(place)
        options = self.candidates(place)
        place.name = self.name(place, options)

        own = [
            u for u in overview_pages(group, self.pages, not place.above) if u not in self.unquoted
        ]
        hubs = {u: n for u, n in hub_shares(group, self.pages).items() if u not in self.unquoted}
        subject = {*self.terms(place.name, profile.language)}
        ranked = ranked_leads(profile, subject, own, hubs, self.phrasebook)
        said = [ancestor.label for ancestor in place.above]
        below = [
            self.kept[child.id].label.text for child in group.children if child.id in self.kept
        ]
        best = label(ranked, barred={*said[:1], *below}, said={*said})
        place.label = best.text

        yield from self.parts(place)
        largest = sorted(group.children, key=lambda child: -child.size)
        parts = leads_of((self.described[child].label for child in largest), profile)
        told = [
            sentence.quote() for sentence in summary(best, ranked, parts, summary_length(group))
        ]
        self.described[group] = Description(place.name, keywords(options), best.quote(), (*told,))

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
        found = chain(
            (
                c
                for c in mined(profile, self.phrasebook)
                if len(c.terms & site) < min(2, len(c.terms))
            ),
            self.categories.candidates(profile, lambda text: self.terms(text, language)),
            of_sections(place.group, profile, lambda text: self.phrases(text, language)),
        )
        new = (c for c in found if c.terms not in named and not any(c.terms <= t for t in implied))
        return sorted({c.terms: c for c in new}.values(), key=lambda candidate: -candidate.worth)

    def name(self, place: Place, options: list[Candidate]) -> str:
        group, above = place.group, [ancestor.name.casefold() for ancestor in place.above]
        siblings = [
            s for parent in place.above[:1] for s in parent.group.children if s is not group
        ]
        taken = {self.described[s].name.casefold() for s in siblings if s in self.described}
        taken.update(above[:1])
        if not self.given.get(group.id):
            taken.update(self.given.get(s.id, "").casefold() for s in (*siblings, *group.children))
        # A name of our own making yields to every claim, and a topic must not pass for its part.
        claimed = {*above, *map(self.claim, (*siblings, *group.children))}
        ours = (
            n for n in names(options, self.profile(place).language) if n.casefold() not in claimed
        )
        offered = filter(fits_name, chain(self.settled_names(group), ours))
        return next(name for name in offered if name.casefold() not in taken)

    def settled_names(self, group: Group) -> Iterator[str]:
        language = LANGUAGE_NAMES.get(group.language, group.language)
        return filter(None, (self.given.get(group.id), language, group.heading))

    def claim(self, group: Group) -> str:
        return next(self.settled_names(group), "").casefold()
