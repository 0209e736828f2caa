"""How a stage reports its progress, and how it hands work to other cores or machines."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Protocol, TypeVar, cast

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[str, int, int | None], None]
"""Told the stage, the steps done and, where known, the steps in all."""


def quietly(stage: str, done: int, total: int | None) -> None:
    """Report progress to nobody."""


class CrawlEndedError(Exception):
    """Whatever was being done meanwhile stops here."""


Pulse = Callable[[], None]
"""Shows a crawl's progress, or raises `CrawlEndedError`."""
Meanwhile = Callable[[int, Pulse], None]
"""Called again and again with the id of a running crawl. It must take the pulse often."""


def only_wait(crawl: int, pulse: Pulse) -> None:
    pulse()


class Mapper(Protocol):
    """Like `map`, results in order, but the calls may run in other processes."""

    def __call__(
        self, function: Callable[[Item], Result], items: Iterable[Item], /
    ) -> Iterator[Result]: ...


HERE = cast(Mapper, map)


@dataclass(frozen=True)
class Executor:
    """Who does the work, and who hears how it goes."""

    mapper: Mapper = HERE
    progress: Progress = quietly

    def each(
        self,
        stage: str,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        total: int,
        batch: int = 40,
    ) -> Iterator[Result]:
        remaining, done = iter(items), 0
        batches = iter(lambda: list(islice(remaining, batch)), [])
        for results in self.mapper(partial(_apply, function), batches):
            done += len(results)
            self.progress(stage, done, total)
            yield from results


SERIAL = Executor()


def _apply(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return [function(item) for item in batch]
