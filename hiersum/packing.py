"""Compact bytes for what is stored or sent to a worker, and short names for bytes."""

import hashlib
from typing import TypeVar

import msgspec
import zstandard

Packed = TypeVar("Packed")


def fingerprint(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32]


def compress(content: bytes) -> bytes:
    return zstandard.compress(content, level=1)


def decompress(content: bytes) -> bytes:
    return zstandard.decompress(content)


def pack(value: object) -> bytes:
    return compress(msgspec.msgpack.encode(value))


def unpack(content: bytes, kind: type[Packed]) -> Packed:
    return msgspec.msgpack.decode(decompress(content), type=kind)
