"""Compact bytes for what is stored or sent to a worker, and short names for bytes."""

import hashlib
from typing import Literal, TypeVar

import msgspec
import zstandard

from hiersum.errors import HiersumError

Packed = TypeVar("Packed")
DAMAGED = "The store holds damaged data; restore it from a backup, or start a new workspace."


def fingerprint(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32]


def compress(content: bytes) -> bytes:
    return zstandard.compress(content, level=1)


def decompress(content: bytes) -> bytes:
    try:
        return zstandard.decompress(content)
    except zstandard.ZstdError as error:
        raise HiersumError(DAMAGED) from error


def pack(value: object, order: Literal["deterministic"] | None = None) -> bytes:
    return compress(msgspec.msgpack.encode(value, order=order))


def unpack(content: bytes, kind: type[Packed]) -> Packed:
    try:
        return msgspec.msgpack.decode(decompress(content), type=kind)
    except msgspec.DecodeError as error:
        raise HiersumError(DAMAGED) from error
