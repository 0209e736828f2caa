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
    helper: Mapper | None = None
    """A spare core's. Unlike the `mapper`, it begins before a result is asked for."""

    @property
    def aside(self) -> "Executor":
        """For work whose results are needed only later. A large site's stays with its workers."""
        return Executor(self.helper, self.progress) if self.helper and self.mapper is HERE else self

    def each(
        self,
        stage: str,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        total: int,
        batch: int = 40,
    ) -> Iterator[Result]:
        remaining = iter(items)
        batches = iter(lambda: list(islice(remaining, batch)), [])
        return self._counted(stage, self.mapper(partial(_apply, function), batches), total)

    def _counted(self, stage: str, batches: Iterable[list[Result]], total: int) -> Iterator[Result]:
        done = 0
        for results in batches:
            done += len(results)
            self.progress(stage, done, total)
            yield from results


SERIAL = Executor()


def _apply(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return [function(item) for item in batch]
