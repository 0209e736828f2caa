"""Words for the topics of a tree: a name, keywords, a label and a summary."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.tree import Quote
from hiersum.model.units import Phrase, fits_name
from hiersum.summary.authored import Categories, of_sections
from hiersum.summary.candidates import Candidate, mined
from hiersum.summary.hubs import speakers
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
class Describer:
    """Goes from the top down, so that a topic can avoid its ancestors' and siblings' words."""

    root: Group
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
        self.profiles: dict[Group, Profile] = {}

    @cached_property
    def phrasebook(self) -> Phrasebook:
        return Phrasebook(self.profile([self.root]))

    @cached_property
    def categories(self) -> Categories:
        return Categories(self.category_members)

    def profile(self, path: Sequence[Group]) -> Profile:
        """Of the last group of a path from the root."""
        *above, group = path
        if group not in self.profiles:
            urls = [url for url in group.urls if url not in self.unquoted] or group.urls
            self.profiles[group] = Profile(
                self.lexicon, urls, self.profile(above) if above else None
            )
        return self.profiles[group]

    def descriptions(self) -> Iterator[tuple[Group, Description]]:
        """Every group as soon as it is described, children first."""
        return self.describe([self.root], set(), [], [])

    def describe(
        self, path: Sequence[Group], taken: Set[str], named: Sequence[str], said: Sequence[str]
    ) -> Generator[tuple[Group, Description], None, Description]:
        """`taken` are its siblings' names; `named` and `said`, its ancestors' names and labels."""
        group = path[-1]
        if found := self.kept.get(group.id):
            yield from self.describe_parts(path, [*named, found.name], [*said, found.label.text])
        else:
            profile = self.profile(path)
            options = self.candidates(group, profile)
            name = self.name(group, options, profile.language, taken, named)
            hubs = speakers(group, self.pages, self.unquoted, name if group is self.root else None)
            ranked = ranked_leads(
                profile, {*self.terms(name, profile.language)}, hubs, self.phrasebook
            )
            below = (
                self.kept[part.id].label.text for part in group.children if part.id in self.kept
            )
            best = label(ranked, barred={*said[-1:], *below}, said={*said})
            labels = yield from self.describe_parts(path, [*named, name], [*said, best.text])
            own = sum(share == 1 for share in hubs.values()) * 2 - 1
            told = summary(best, ranked, leads_of(labels, profile), summary_length(group), own)
            found = Description(
                name, keywords(options), best.quote(), tuple(s.quote() for s in told)
            )
        self.profiles.pop(group, None)
        yield group, found
        return found

    def describe_parts(
        self, path: Sequence[Group], named: Sequence[str], said: Sequence[str]
    ) -> Generator[tuple[Group, Description], None, list[Quote]]:
        """Gives their labels."""
        parts, labels, used = path[-1].children, [], set[str]()
        for number, part in enumerate(parts):
            reserved = {self.claim(later) for later in parts[number + 1 :]} - {self.claim(part)}
            reserved |= {
                self.given.get(other.id, "").casefold() for other in parts if other != part
            }
            found = yield from self.describe([*path, part], used | reserved, named, said)
            used.add(found.name.casefold())
            labels.append(found.label)
        return labels

    def candidates(self, group: Group, profile: Profile) -> list[Candidate]:
        """The best first. The authors' word for a thing hides ours, and the site's name is none."""
        language = profile.language
        found = chain(
            mined(profile, self.phrasebook),
            self.categories.candidates(profile, lambda text: self.terms(text, language)),
            of_sections(group, profile, lambda text: self.phrases(text, language)),
        )
        site = frozenset(self.terms(self.root.heading, language))
        distinct = {
            option.terms: option
            for option in found
            if option.terms != site and not (len(site) > 1 and site <= option.terms)
        }
        return sorted(distinct.values(), key=lambda option: -option.worth)

    def name(
        self,
        group: Group,
        options: Sequence[Candidate],
        language: str,
        taken: Set[str],
        named: Sequence[str],
    ) -> str:
        above = [name.casefold() for name in named]
        # A topic must not pass for one of its parts.
        kin = {*above, *map(self.claim, group.children)}
        ours = (name for name in names(options, language) if name.casefold() not in kin)
        offered = (name for name in chain(self.settled_names(group), ours) if fits_name(name))
        return next(name for name in offered if name.casefold() not in {*taken, *above[-1:]})

    def settled_names(self, group: Group) -> Iterator[str]:
        language = LANGUAGE_NAMES.get(group.language, group.language)
        return filter(None, (self.given.get(group.id), language, group.heading))

    def claim(self, group: Group) -> str:
        return next(self.settled_names(group), "").casefold()
