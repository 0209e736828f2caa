"""How a stage reports its progress, and how it hands work to other cores or machines."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[str, int, int | None], None]
"""Told the stage, the steps done and, where known, the steps in all."""


def quietly(stage: str, done: int, total: int | None) -> None:
    """Report progress to nobody."""


class Mapper(Protocol):
    """Like `map`, results in order, but the calls may run in other processes."""

    def __call__(
        self, function: Callable[[Item], Result], items: Iterable[Item], /
    ) -> Iterator[Result]: ...
