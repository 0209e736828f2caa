"""Each topic's name and keywords: its authors' word for it, or else the best of its own phrases."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, count
from statistics import mode

from hiersum.describe.candidates import OTHERS_SAMPLE, TOPIC_SAMPLE, Candidate, Candidates, Sample
from hiersum.describe.hubs import is_about
from hiersum.describe.languages import LANGUAGE_NAMES, joined, joint, other_pages
from hiersum.describe.lexicon import Lexicon, Phrase
from hiersum.describe.sampling import sample
from hiersum.language.phrases import HEAD_FIRST, mentions
from hiersum.language.terms import terms
from hiersum.meaning import Embedder
from hiersum.model.content import Content
from hiersum.model.group import Group
from hiersum.model.units import Mentions, Sentence, fits_name

SITE_SAMPLE = 600
"""Pages that show how a site uses its words. Fewer miss its nouns; more slow down every update."""
TELLING, BETTER_THAN_NONE = -0.3, -4.0
"""The score of a name that is worth a division, and of one that says more than "Other pages".
Lower, and chance names topics; higher, and real subjects go unnamed."""
SUBJECT = -6.5
"""The score of a keyword, or of a subject in an overview. Lower, and "slices" and "goes" are."""
STALE = 0.8
"""What a pair loses if an ancestor or a sibling says half of it. Higher, and any stray word is
better than a true one said twice."""
MAX_OTHER = 30
"""Pages that may go by "Other pages". More, and it hides what even a weak name would tell."""
KEYWORDS, KEPT = 8, 16
"""Of a topic, its keywords, and the names and further phrases that are kept to choose from."""
MOST = 0.6
"""The share of a gathering that two sections must hold for it to go by their names."""


class Namer:
    """`mentions` gives the phrases of a page, and `languages` the language that they are in."""

    def __init__(
        self,
        mentions: Callable[[str], Sequence[Mentions]],
        languages: Mapping[str, str],
        embed: Embedder,
        site_name: str = "",
    ) -> None:
        self.mentions, self.languages, self.embed = mentions, languages, embed
        self.site_name = site_name
        self._lexicons: dict[str, Lexicon] = {}
        self._ranked: dict[tuple[int, int], list[Candidate]] = {}

    def language(self, group: Group) -> str:
        return mode(sorted(self.languages[url] for url in group.urls))

    def lexicon(self, group: Group) -> Lexicon:
        if (language := self.language(group)) not in self._lexicons:
            self._lexicons[language] = Lexicon(self.mentions, language, self.embed, self.site_name)
            urls = sorted(url for url, each in self.languages.items() if each == language)
            for at in sample(len(urls), SITE_SAMPLE):
                self._lexicons[language].page(urls[at])
        return self._lexicons[language]

    def samples(self, group: Group, parent: Group | None, most: int) -> tuple[Sample, Sample]:
        """Of its pages, and of the others in its parent."""
        lexicon, urls = self.lexicon(group), group.urls
        others = sorted(set(parent.urls if parent else ()).difference(urls))
        return Sample(lexicon, sorted(urls), most), Sample(lexicon, others, OTHERS_SAMPLE)

    def ranked(self, group: Group, parent: Group | None) -> list[Candidate]:
        """The names that a group could have, the best first."""
        if (key := (hash(frozenset(group.urls)), parent.size if parent else 0)) not in self._ranked:
            own, others = self.samples(group, parent, TOPIC_SAMPLE)
            found = Candidates(own, others, self.embed.knows(own.lexicon.language)).ranked()
            singles = [each for each in found[KEPT:] if len(each.parts) == 1]
            self._ranked[key] = found[:KEPT] + singles[:KEPT]
        return self._ranked[key]

    def can_name(self, group: Group, parent: Group, must_stand: bool) -> bool:
        """One that `must_stand` has nowhere to put its pages, so that a weaker name will do."""
        least = BETTER_THAN_NONE if must_stand else TELLING
        return any(best.score >= least for best in self.ranked(group, parent)[:1])

    def phrases(self, group: Group, parent: Group | None) -> Iterator[Phrase]:
        """Its best single phrases, no two with a word in common. Only the first may be weak."""
        seen: set[str] = set()
        for score, (phrase, *more) in self.ranked(group, parent):
            is_subject = phrase.wording.is_noun and score >= SUBJECT
            if not more and seen.isdisjoint(phrase.terms) and (is_subject or not seen):
                seen |= phrase.terms
                yield phrase

    def keywords(self, group: Group, parent: Group | None) -> tuple[str, ...]:
        return tuple(capitalized(phrase.text) for phrase in self.phrases(group, parent))[:KEYWORDS]

    def names(
        self, root: Group, given: Mapping[str, str], pages: Mapping[str, Content] | None
    ) -> dict[str, str]:
        """By topic id, from the top down. Those that are `given` stand, unless two clash.

        Without `pages`, the groups are of something else, and none goes by "Other pages".
        """
        found = {root.id: given.get(root.id) or root.heading}
        above = {root: [found[root.id]]}
        for parent in root.walk():
            taken = {found[parent.id].casefold()}
            for child in sorted(parent.children, key=lambda child: not given.get(child.id)):
                free = (name for name in _settled(child, given) if name.casefold() not in taken)
                if name := next(filter(fits_name, free), ""):
                    found[child.id] = name
                    taken.add(name.casefold())
            unnamed = [child for child in parent.children if child.id not in found]
            # The surest goes first, so that a vague topic does not take its word.
            unnamed.sort(key=lambda c: [-best.score for best in self.ranked(c, parent)[:1]])
            for child in unnamed:
                beside = [found[each.id] for each in parent.children if each.id in found]
                below = [name for part in child.children for name in _settled(part, given)]
                taken = {name.casefold() for name in (*above[parent], *beside, *below)}
                ours = self._own_names(child, parent, above[parent][1:], beside, pages)
                found[child.id] = next(
                    n for n in ours if fits_name(n) and n.casefold() not in taken
                )
            above |= {child: [*above[parent], found[child.id]] for child in parent.children}
        return found

    def _own_names(
        self,
        group: Group,
        parent: Group,
        above: Sequence[str],
        beside: Sequence[str],
        pages: Mapping[str, Content] | None,
    ) -> Iterator[str]:
        language, ranked = self.language(group), self.ranked(group, parent)
        word = joint(language)
        yield from _of_sections(group, language)
        is_small = not group.children and group.size <= MAX_OTHER
        if pages and is_small and not self.can_name(group, parent, True):
            own = [pages[url] for url in group.own]
            if sum(not page.metadata.categories for page in own) > len(own) / 2:
                yield from (page.title for page in own if is_about(page.title))
            yield other_pages(language)
        said_above, said_beside = (
            [{*terms(part, language)} for name in names for part in name.split(word)]
            for names in (above, beside)
        )
        halves = [{*terms(h, language)} for name in above if word in name for h in name.split(word)]

        parts = {part for candidate in ranked for part in candidate.parts}
        # What an ancestor says goes without saying, and a sibling's word tells nothing.
        stale = {
            p for p in parts if p.terms in said_beside or any(map(p.terms.issubset, said_above))
        }
        stale |= self.lexicon(group).synonyms([*parts], [*above[-1:], *beside])
        # But a child may be one half of its parent's name.
        fine = {(p,) for p in parts if p.terms in halves and p.terms not in said_beside}

        def loss(name: Candidate) -> tuple[bool, float]:
            said = 0 if name.parts in fine else len(stale & {*name.parts})
            return said == len(name.parts), STALE * said - name.score

        for candidate in sorted(ranked, key=loss):
            yield capitalized(joined([part.text for part in candidate.parts], language))
        if pages:
            yield other_pages(language)
        yield from (f"{other_pages(language)} ({n})" if pages else f"#{n}" for n in count(2))


def _settled(group: Group, given: Mapping[str, str]) -> Iterator[str]:
    language = LANGUAGE_NAMES.get(group.language, group.language)
    return filter(None, (given.get(group.id), language, group.heading))


def _of_sections(group: Group, language: str) -> Iterator[str]:
    """For a gathering of sections: the last word of all their names, or the two that hold most."""
    headed = sorted((c for c in group.children if c.heading), key=lambda child: -child.size)
    last, *others = {child.heading.split()[-1] for child in headed} or [""]
    if headed[1:] and not others and language not in HEAD_FIRST and terms(last, language):
        yield capitalized(last)
    names, word = [child.heading for child in headed[:2]], joint(language)
    if (
        names[1:]
        and sum(c.size for c in headed[:2]) >= MOST * group.size
        and word not in "".join(names)
    ):
        yield word.join(names)


def capitalized(text: str) -> str:
    """But not "iPhone" or "pg_dump"."""
    first = text.partition(" ")[0]
    is_word = first.replace("-", "").replace("·", "").isalpha()
    return text[0].upper() + text[1:] if is_word and first.islower() else text


def subevent_names(
    subevents: Sequence[Sequence[Sentence]], languages: Mapping[str, str], embed: Embedder
) -> list[str]:
    """As topics are named, with each sentence for a page. `languages` are those of the pages."""
    sentences = {str(n): sentence for n, sentence in enumerate(chain.from_iterable(subevents))}
    spoken, keys = {key: languages[s.url] for key, s in sentences.items()}, iter(sentences)
    namer = Namer(lambda key: [mentions("", "", sentences[key].text, spoken[key])], spoken, embed)
    parts = [Group([next(keys) for _ in members], id=str(n)) for n, members in enumerate(subevents)]
    found = namer.names(Group(children=parts), {}, None)
    return [found[part.id] for part in parts]
