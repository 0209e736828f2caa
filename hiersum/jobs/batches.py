"""Handing many small pieces of work to a mapper, a batch to a task."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import cast

from hiersum.model.work import Item, Mapper, Progress, Result, quietly

HERE = cast(Mapper, map)


@dataclass(frozen=True)
class Crew:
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
        for results in self.mapper(partial(apply, function), batches):
            done += len(results)
            self.progress(stage, done, total)
            yield from results


ALONE = Crew()


def apply(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return [function(item) for item in batch]
