"""One summary of several articles, field for field as its JSON holds it."""

from dataclasses import dataclass, field

from hiersum.model.tree import Exported, Quote


@dataclass(frozen=True)
class Chosen(Quote):
    """A sentence of the extract. `subevent` is a place in the digest's `subevents`."""

    score: float
    subevent: int


@dataclass(frozen=True)
class Subevent:
    name: str
    sentences: tuple[Quote, ...]


@dataclass(frozen=True)
class Digest(Exported):
    """`sentences` is the extract, in reading order; `subevents` holds every candidate."""

    format: int = field(default=1, kw_only=True)
    method: str
    sentences: tuple[Chosen, ...]
    subevents: tuple[Subevent, ...]
