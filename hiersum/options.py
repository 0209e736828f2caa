"""What a workspace remembers. Flags, API arguments and hiersum.toml share these names."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from hiersum.errors import HiersumError

Method = Literal["fused", "paper"]
Linkage = Literal["average", "complete"]
UnitKind = Literal["plain", "nest", "link", "nest+link"]
DigestMethod = Literal["default", "sas", "hsa", "rr", "centroid", "mead", "lead", "random"]
Weights = Literal["idf", "isf", "none"]
Positive = Annotated[int, Meta(ge=1)]
Similarity = Annotated[float, Meta(gt=0, le=1)]
TopicName = Annotated[str, Meta(pattern=r"\S", max_length=60)]
AnyOptions = TypeVar("AnyOptions", bound=Struct)


class Settings(Struct, frozen=True, kw_only=True, omit_defaults=True):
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

    # How the tree is built.
    method: Method = "fused"
    linkage: Linkage = "average"
    units: UnitKind = "nest+link"
    link_threshold: Similarity = 0.05
    text_threshold: Similarity = 0.05

    # The user's corrections: URL globs, topic id to name, and page URL to topic id.
    omit: tuple[str, ...] = ()
    rename: dict[str, TopicName] = {}
    pin: dict[str, str] = {}


class DigestOptions(Struct, frozen=True, kw_only=True):
    length: int | str = 5
    topic: str | None = None
    method: DigestMethod = "default"
    min_words: Positive = 3
    redundancy: Similarity | None = None
    k: Annotated[int, Meta(ge=1, le=200)] = 6
    weights: Weights = "isf"
    seed: Annotated[int, Meta(ge=0)] = 0
    scores: str | None = None


def checked(kind: type[AnyOptions], values: Mapping[str, Any], origin: str) -> AnyOptions:
    """Options of this kind from what a user wrote, or an error that names the faulty key."""
    for key in sorted(values.keys() - kind.__struct_fields__):
        guesses = get_close_matches(key.lower(), kind.__struct_fields__, n=1)
        remedy = f"did you mean '{guesses[0]}'?" if guesses else "remove it."
        raise HiersumError(f"{origin}: unknown key '{key}'; {remedy}")
    try:
        return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:
        raise HiersumError(f"{origin}: {str(error).replace('$.', '')}") from error
