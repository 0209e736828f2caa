"""Bringing pages that are on disk already into a crawl: folders, single files and archives."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from sys import maxsize

from hiersum.ingest.files import File, Saved, read_file, unchanged, visit_files, visit_saved
from hiersum.ingest.folders import files_of
from hiersum.ingest.warc import archived_pages
from hiersum.ingest.warc_records import is_archive
from hiersum.model.frontier import Resource, Visit, is_excluded
from hiersum.model.reasons import Reason
from hiersum.model.work import Progress
from hiersum.options import Settings
from hiersum.read.formats import reader_for
from hiersum.runtime.workers import seldom_collecting, workers
from hiersum.store.database import batches
from hiersum.store.frontier import Frontier

FILES_PER_TASK, BYTES_PER_TASK = 500, 4 * 2**20
"""What a worker reads at a time, and the store commits. More takes memory, and less takes time."""

Task = list[tuple[File, Resource | None]]


def saved_pages(source: Path) -> Iterator[Saved]:
    """Each page of one source, for a caller that has no store."""
    files, archives = _sorted_out([source])
    yield from map(read_file, files)
    yield from archived_pages(archives)


def _sorted_out(sources: Iterable[Path]) -> tuple[list[File], list[Path]]:
    """The files of these sources, and apart from those their archives."""
    files, archives = [], []
    for source in sources:
        for file in files_of(source):
            if is_archive(file.path):
                archives.append(Path(file.path))
            else:
                files.append(file)
    return files, archives


@dataclass
class SavedSources:
    frontier: Frontier
    settings: Settings
    progress: Progress
    texts: set[str | None] = field(default_factory=set)

    @seldom_collecting()
    def read(self, sources: Sequence[Path]) -> None:
        files, archives = _sorted_out(sources)
        waiting = (file for file in files if self.admits(file.page))
        # Copies do not count against the limit, so it may take several rounds to reach it.
        while share := list(islice(waiting, self.room())):
            self.read_files(share)
        self.frontier.keep_last_good(file.page.skipped(Reason.MAX_PAGES) for file in waiting)
        for count, (page, body) in enumerate(archived_pages(archives, self.settings.documents)):
            self.progress("Reading archives", count, None)
            if not self.admits(page):
                continue
            if self.room() == 0:
                self.frontier.keep_last_good([page.skipped(Reason.MAX_PAGES)])
            else:
                self.record([visit_saved(page, body, self.frontier.known.get(page.url))])

    def room(self) -> int:
        return min(self.settings.max_pages or maxsize, maxsize) - len(self.texts)

    def admits(self, page: Resource) -> bool:
        """Whether this page is to be read. If not, it is noted with its reason."""
        deepest = self.settings.max_depth
        if is_excluded(page.url, self.settings):
            self.frontier.add(page.skipped(Reason.EXCLUDED))
        elif page.reason:
            self.frontier.add(self.frontier.last_good(page) if page.state == "failed" else page)
        elif deepest is not None and page.depth > deepest:
            self.frontier.add(self.frontier.last_good(page.skipped(Reason.MAX_DEPTH)))
        else:
            return True
        return False

    def read_files(self, files: Sequence[File]) -> None:
        """Those that have changed are read on every core."""
        changed = list(self.changed(files))
        done, work = len(files) - len(changed), partial(visit_files, self.settings.documents)
        with workers(None, len(changed)) as mapper:  # A cluster cannot see our files.
            for visits in mapper(work, _tasks(changed)):
                self.record(visits)
                done += len(visits)
                self.progress("Reading files", done, len(files))

    def changed(self, files: Sequence[File]) -> Iterator[tuple[File, Resource | None]]:
        """The files that must be opened. The others are noted as unchanged."""
        for batch in batches(files):
            self.frontier.known.load(file.page.url for file in batch)
            for file in batch:
                known = self.frontier.known.get(file.page.url)
                if known and self.is_same(file, known):
                    self.note(unchanged(file.page, known))
                else:
                    yield file, known

    def is_same(self, file: File, known: Resource) -> bool:
        kind, documents = file.media_type, self.settings.documents
        is_wanted = documents or (kind is not None and not reader_for(kind).is_document)
        return bool(is_wanted and known.version and known.etag and known.etag == file.page.etag)

    def record(self, visits: Sequence[Visit]) -> None:
        for visit in visits:
            page = visit.page
            self.note(self.frontier.last_good(page) if page.state == "failed" else page)
        self.frontier.record(*(visit for visit in visits if visit.body))

    def note(self, page: Resource) -> None:
        self.frontier.update(page)
        if page.fresh:
            self.texts.add(page.text_hash)


def _tasks(files: Task) -> Iterator[Task]:
    task: Task = []
    size = 0
    for file, known in files:
        if len(task) == FILES_PER_TASK or size > BYTES_PER_TASK:
            yield task
            task, size = [], 0
        task.append((file, known))
        size += file.size
    if task:
        yield task
