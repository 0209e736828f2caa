"""MinHash (Broder, 1997): a few hashes of a text, which its near-duplicates mostly share."""

from collections.abc import Sequence

SIZE = 40
"""Hashes kept of a text. Fewer, and pages that share a part pass for copies."""
RUN_BYTES = 24
"""Three or four words, in whole 64-bit numbers. Shorter runs recur in unrelated pages."""
_MIXERS = (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)


def minhash(text: str) -> bytes:
    """The smallest hashes of the runs that begin at its words, packed."""
    import numpy as np  # The records that hold these hashes must be quick to import.

    if not text.strip():
        return b""
    data = f" {text}".ljust(RUN_BYTES).encode()
    count = len(data) - RUN_BYTES + 1
    starts = np.flatnonzero(np.frombuffer(data, np.uint8, count) == ord(" "))
    runs = np.ndarray((count, RUN_BYTES // 8), "<u8", data, strides=(1, 8))[starts]
    hashed = np.sort((runs ^ runs >> 32) @ np.array(_MIXERS, np.uint64))[: 4 * SIZE] >> 32
    return np.array([*dict.fromkeys(hashed.tolist())][:SIZE], np.uint32).tobytes()


def hashes(packed: bytes) -> Sequence[int]:
    """In ascending order."""
    return memoryview(packed).cast("I")
