"""Compact bytes for what is stored or sent to a worker, and short names for bytes."""

import hashlib
import zlib
from typing import TypeVar

import msgspec

Packed = TypeVar("Packed")


def fingerprint(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32]


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value), 1)


def unpack(content: bytes, kind: type[Packed]) -> Packed:
    return msgspec.msgpack.decode(zlib.decompress(content), type=kind)
