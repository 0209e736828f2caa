"""What a topic holds as a whole: its main subjects, each with its pages, and its span of dates."""

from collections.abc import Mapping, Sequence

import numpy as np

from hiersum.describe.candidates import Sample
from hiersum.describe.languages import listed, other_pages, years
from hiersum.describe.lexicon import Phrase
from hiersum.describe.names import Namer, capitalized
from hiersum.model.group import Group
from hiersum.model.tree import Overview, Page, Subject, Topic

SUBJECTS = 7
"""More overflow a line."""
MAX_READ = 300
"""Pages that are searched for a topic's subjects. More slow down every update."""
ABOUT = 0.4
"""The prominence of a page's subject: two uses, or one early. Lower, and a passing word is."""
STRESS = 3
"""A page counts by this power of a subject's prominence, and a subject by this power of its lead
over the topic's siblings. Lower, and salt is a subject."""
FRESH = 0.95
"""A subject's worth falls by this for each phrase that is a better name. Lower, and all subjects
are of the same pages; higher, and any word that covers the rest is one."""


def subjects_of(
    group: Group, parent: Group | None, names: Mapping[str, str], namer: Namer
) -> tuple[Subject, ...]:
    """Its pages' own phrases. The site, a large topic and one of sections have their parts."""
    filed = sum(child.size for child in group.children if child.heading)
    if group.children and (not parent or group.size > MAX_READ or 2 * filed > group.size):
        parts = [c for c in group.children if names[c.id] != other_pages(namer.language(c))]
        found = [Subject(names[part.id], tuple(part.urls)) for part in parts]
    else:
        # What all its pages are filed under goes without saying.
        said = {each.heading.casefold() for each in (group, parent) if each}
        phrases = [p for p in namer.phrases(group, parent) if p.text.casefold() not in said]
        found = _mentioned(phrases, *namer.samples(group, parent, group.size))
    return tuple(sorted(found, key=lambda subject: -len(subject.urls))[:SUBJECTS])


def _mentioned(phrases: Sequence[Phrase], own: Sample, others: Sample) -> list[Subject]:
    """Good phrases that between them are true of as many pages as can be."""
    numbers, rows = np.unique([phrase.number for phrase in phrases], return_inverse=True)
    urls, prominence = own.urls, own.prominence(numbers)[rows]
    is_about = prominence >= ABOUT
    here, elsewhere = (
        is_about.mean(axis=1),
        (others.prominence(numbers)[rows] >= ABOUT).mean(axis=1),
    )
    lead = (1 - elsewhere / here.clip(min=1e-9)).clip(min=0.1)
    worth = FRESH ** np.arange(len(phrases)) * lead**STRESS
    worth *= is_about.sum(axis=1) >= min(2, len(urls))
    found, need = list[Subject](), np.ones(len(urls))
    while len(found) < SUBJECTS and (gains := is_about * prominence**STRESS @ need * worth).any():
        best = int(gains.argmax())
        pages = tuple(urls[at] for at in np.flatnonzero(is_about[best]).tolist())
        found.append(Subject(phrases[best].text, pages))
        worth[best], need[is_about[best]] = 0, need[is_about[best]] / 4
    return found


def overview(
    subjects: Sequence[Subject], own: Sequence[Page], children: Sequence[Topic], language: str
) -> Overview:
    dates = [page.published[:10] for page in own if page.published]
    dates += filter(
        None, (d for part in children for d in (part.overview.first, part.overview.last))
    )
    first, last = min(dates, default=None), max(dates, default=None)
    counted = listed([f"{subject.text} ({len(subject.urls):,})" for subject in subjects], language)
    parts = counted and capitalized(counted), first and last and years(first, last, language)
    return Overview("; ".join(filter(None, parts)), tuple(subjects), first, last)
