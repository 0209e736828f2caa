"""What a workspace remembers. Flags, API arguments and hiersum.toml share these names."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from hiersum.errors import HiersumError
from hiersum.model.group import ROOT_ID
from hiersum.model.units import MAX_NAME
from hiersum.model.work import Progress, quietly

Method = Literal["fused", "paper"]
Linkage = Literal["average", "complete"]
UnitKind = Literal["plain", "nest", "link", "nest+link"]
DigestMethod = Literal["default", "sas", "hsa", "rr", "centroid", "mead", "lead", "random"]
Render = Literal["auto", "always", "never"]
Weights = Literal["idf", "isf", "none"]
Positive = Annotated[int, Meta(ge=1)]
Similarity = Annotated[float, Meta(gt=0, le=1)]
AnyOptions = TypeVar("AnyOptions", bound=Struct)

MAX_K = 200
"""The most sub-events that k-means may be asked for. It holds sentences times this many cosines."""
HOLDS_NO_SECRET = re.compile(
    r"env:[a-z_]\w*|(mailto|ntfy|json|form|xml)s?://[^@?]*(\?((to|from|cc|bcc|name|mode)=[^&]*&?)*)?",
    re.IGNORECASE,
)
"""Where a notice may go. Settings are stored with each run, so most URLs must stay out of them."""


class NewTopic(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    under: str = ROOT_ID


class CrawlSettings(Struct, frozen=True, kw_only=True):
    """Those that no result of a build depends on."""

    # Where pages come from, and where they are kept.
    sources: tuple[str, ...] = ()
    urls: str | None = None
    store: str | None = None
    store_schema: str | None = None
    keep: Positive | None = None

    # How they are crawled.
    delay: Annotated[float, Meta(ge=0, le=3600)] | None = None
    max_pages: Positive | None = None
    max_depth: Annotated[int, Meta(ge=0)] | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    header_env: tuple[str, ...] = ()
    ca_file: str | None = None
    render: Render = "auto"
    documents: bool = True
    include_noindex: bool = False

    # A language model, which is shown page text. The flags of these names are not remembered.
    model: str | None = None
    model_url: str | None = None

    # When `watch` runs, and who is told of which news.
    every: str | None = None
    cron: str | None = None
    notify: tuple[str, ...] = ()
    notify_kinds: tuple[Literal["price", "new", "removed", "text"], ...] = ()
    notify_topic: str | None = None
    notify_about: str | None = None


class ReadSettings(CrawlSettings, frozen=True, kw_only=True):
    """CSS selectors. With others, every page is read again."""

    content: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()


class GroupSettings(ReadSettings, frozen=True, kw_only=True):
    """With others, the pages are grouped anew."""

    method: Method = "fused"
    link_threshold: Similarity = 0.05
    text_threshold: Similarity = 0.05


class Settings(GroupSettings, frozen=True, kw_only=True):
    """With others of those below, the tree keeps its shape and is described again."""

    linkage: Linkage = "average"
    units: UnitKind = "nest+link"
    embeddings: str | None = None

    # The user's corrections. `omit` and the keys of `pin` are URL globs; other keys are topic ids.
    omit: tuple[str, ...] = ()
    rename: dict[str, str] = {}
    pin: dict[str, str] = {}
    add: dict[str, NewTopic] = {}
    move: dict[str, str] = {}
    merge: dict[str, str] = {}
    overview: dict[str, str] = {}

    def __post_init__(self) -> None:
        _check_model(self.model, self.model_url)
        if not all(map(HOLDS_NO_SECRET.fullmatch, self.notify)):
            raise ValueError('`notify` may hold a secret; put its URL in a variable, as "env:NAME"')
        for selector in (*self.content, *self.drop):
            _check_selector(selector)
        for topic, name in self.user_names.items():
            if not name.strip() or len(name) > MAX_NAME:
                key = f"{'rename' if topic in self.rename else 'add'}.{topic}"
                raise ValueError(f"`{key}` needs a name of 1 to {MAX_NAME} characters")
        for topic in self.add:
            if not re.fullmatch(r"(?!t\d+$)[a-z0-9_-]+", topic):
                raise ValueError(f"`add.{topic}` needs an id in a-z, 0-9 and -, unlike our t1, t2")

    @property
    def user_names(self) -> dict[str, str]:
        return {id: topic.name for id, topic in self.add.items()} | self.rename

    @property
    def named_topics(self) -> set[str]:
        """The ids that any correction names."""
        targets = *self.pin.values(), *self.move.values(), *self.merge.values()
        parents = (topic.under for topic in self.add.values())
        return {*self.user_names, *self.move, *self.merge, *self.overview, *targets, *parents}


def _added(settings: type[Struct], base: type[Struct]) -> tuple[str, ...]:
    return settings.__struct_fields__[len(base.__struct_fields__) :]


READING = _added(ReadSettings, CrawlSettings)
GROUPING = _added(GroupSettings, ReadSettings)
BUILDING = _added(Settings, CrawlSettings)


@dataclass(frozen=True)
class Invocation:
    """What holds for one command alone, and is never remembered."""

    headers: Sequence[str] = field(default=(), repr=False)
    fresh: bool = False
    quick: bool = False
    model: str | None = None
    model_url: str | None = field(default=None, repr=False)
    dask: str | None = None
    progress: Progress = quietly

    def __post_init__(self) -> None:
        try:
            _check_model(self.model, self.model_url)
        except ValueError as error:
            raise HiersumError(f"{error}.") from error


@dataclass(frozen=True)
class Model:
    name: str
    url: str = field(repr=False)


def model_of(settings: Settings, invocation: Invocation | None = None) -> Model | None:
    """The language model that this command names, or else the one in the settings."""
    chosen = invocation if invocation and invocation.model else settings
    return Model(chosen.model, chosen.model_url) if chosen.model and chosen.model_url else None


def _check_model(name: str | None, url: str | None) -> None:
    if bool(name) != bool(url):
        raise ValueError(
            "A model needs both its name and its server: model and model_url, or their flags"
        )
    if url and not re.match(r"\s*https?://[^/@\s]+(/|\s*$)", url, re.IGNORECASE):
        raise ValueError(
            "Write the model's URL as http://localhost:11434/v1, with any key in HIERSUM_MODEL_KEY"
        )


class DigestOptions(Struct, frozen=True, kw_only=True):
    length: int | str = 5
    topic: str | None = None
    method: DigestMethod = "default"
    min_words: Positive = 3
    redundancy: Similarity | None = None
    k: Annotated[int, Meta(ge=1, le=MAX_K)] = 6
    weights: Weights = "isf"
    seed: Annotated[int, Meta(ge=0)] = 0
    scores: str | None = None


def checked(kind: type[AnyOptions], values: Mapping[str, Any], origin: str) -> AnyOptions:
    """Options of this kind from what a user wrote, or an error that names the faulty key."""
    fields = {each.name: each.type for each in msgspec.structs.fields(kind)}
    check_keys(values, fields, origin)
    meant = {key: _as_meant(value, fields[key]) for key, value in values.items()}
    try:
        return msgspec.convert(meant, kind)
    except msgspec.ValidationError as error:
        problem = str(error).replace("$.", "")
        wanted = fields.get(problem.rpartition(" at ")[2].strip("`"))
        remedy = f"; choose from {', '.join(get_args(wanted))}" if _is_choice(wanted) else ""
        raise HiersumError(f"{origin}: {problem}{remedy}.") from error


@cache  # Every stored run has its settings.
def _check_selector(selector: str) -> None:
    from cssselect import HTMLTranslator, SelectorError
    from lxml import etree

    try:
        # Some faults, such as an unknown namespace, show only in use.
        etree.fromstring("<a><b/></a>").xpath(HTMLTranslator().css_to_xpath(selector))
    except (SelectorError, etree.XPathError) as error:
        raise ValueError(f"'{selector}' is no CSS selector ({error}); correct it") from error


def check_keys(values: Mapping[str, Any], known: Collection[str], origin: str) -> None:
    for key in sorted(values.keys() - known):
        guesses = get_close_matches(key.lower(), known, n=1)
        remedy = f"did you mean '{guesses[0]}'?" if guesses else "remove it."
        raise HiersumError(f"{origin}: unknown key '{key}'; {remedy}")


def _as_meant(value: Any, wanted: Any) -> Any:
    """A path may stand for its name, one text for a list of it, and a choice in any letter case."""
    value = os.fspath(value) if isinstance(value, os.PathLike) else value
    if isinstance(value, str) and get_origin(wanted) is tuple:
        return [value]
    return value.lower() if isinstance(value, str) and _is_choice(wanted) else value


def _is_choice(wanted: Any) -> bool:
    return get_origin(wanted) is Literal
