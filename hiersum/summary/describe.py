"""Words for every topic of a tree: a name, keywords, a label and a summary."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain

from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.units import Phrase, Sentence, fits_name
from hiersum.summary.candidates import Sections, candidates
from hiersum.summary.labels import ranked_leads, summary_pool, unsaid
from hiersum.summary.language_names import LANGUAGE_NAMES
from hiersum.summary.names import keywords, names
from hiersum.summary.phrasebook import gist
from hiersum.summary.profiles import Lexicon, Profile

AND_MORE = {"en": " and more", "ja": "ほか", "zh": "等"}
DOMINANT = 2 / 3
COMPLETE = 0.5
"""Mentions of less weight are not from a title, or stop short of their noun."""


@dataclass(frozen=True)
class Description:
    name: str
    keywords: tuple[str, ...]
    label: Sentence
    pool: list[Sentence]
    """The sentences that its summary is to be drawn from."""


class Describer:
    """Goes from the top down, so that a topic can avoid its parent's and siblings' words."""

    def __init__(
        self,
        pages: Sequence[Content],
        copies: Set[str],
        given: Mapping[str, str],
        terms: Callable[[str, str], list[str]],
    ) -> None:
        """`given` holds the names that are settled already, by topic id."""
        self.pages = {page.url: page for page in pages}
        self.copies, self.given, self.terms = copies, given, terms
        self.lexicon = Lexicon(pages)

    def describe(
        self,
        group: Group,
        around: Profile | None = None,
        taken: Set[str] = frozenset(),
        said: Sequence[str] = (),
    ) -> Generator[tuple[Group, Description], None, Description]:
        """The groups in and below this one, each as soon as it is described, children first.

        `taken` are the names that it may not have, and `said` its ancestors' labels.
        """
        urls = [url for url in group.urls if url not in self.copies] or group.urls
        profile = self.lexicon.profile([self.pages[url] for url in urls], around)
        options = candidates(profile, self.sections_below(group))
        language = profile.language
        found = chain(self.settled_names(group), self.main_section(group), names(options, language))
        # A topic that gathers sections must not pass for the largest of them.
        below = {self.claim(child) for child in group.children} - {self.claim(group)}
        more = AND_MORE.get(language, "…")
        offered = (name + more if name.casefold() in below else name for name in found)
        name = next(name for name in offered if fits_name(name) and name.casefold() not in taken)
        ranked = ranked_leads(profile, set(self.terms(name, language)), hubs(group))
        label = unsaid(ranked, said)

        parts, used = [], {name.casefold()}
        for number, child in enumerate(group.children):
            reserved = {self.claim(later) for later in group.children[number + 1 :]}
            others = used | (reserved - {self.claim(child)})
            described = yield from self.describe(child, profile, others, [*said, label.text])
            used.add(described.name.casefold())
            parts.append(described.label)
        pool = summary_pool([lead for lead in ranked if lead != label] or ranked, parts, language)
        description = Description(name, keywords(options), label, pool)
        yield group, description
        return description

    def sections_below(self, group: Group) -> Sections:
        found: dict[Phrase, set[str]] = defaultdict(set)
        for child in group.children:
            if child.heading and child.anchors:
                for phrase, weight in gist(self.pages[child.anchors[0]]).mentions.items():
                    if weight >= COMPLETE and phrase.text in child.heading:
                        found[phrase].update(child.urls)
        return found

    def settled_names(self, group: Group) -> Iterator[str]:
        language = LANGUAGE_NAMES.get(group.language, group.language)
        return filter(None, (self.given.get(group.id), language, group.heading))

    def main_section(self, group: Group) -> Iterator[str]:
        large = (child for child in group.children if child.size >= DOMINANT * group.size)
        return (child.heading for child in large if child.heading)

    def claim(self, group: Group) -> str:
        return next(self.settled_names(group), "").casefold()


def hubs(group: Group) -> dict[str, float]:
    """The pages that head this group and its children, with the share of it that each heads."""
    headed = (part for part in (group, *group.children) if part.anchors)
    return {part.anchors[0]: part.size / group.size for part in headed}
