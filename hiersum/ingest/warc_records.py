"""The records of a WARC file, or of the WARC files in a WACZ package."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from hiersum.errors import HiersumError

WARC, WACZ = (".warc", ".warc.gz"), ".wacz"


def is_archive(name: str) -> bool:
    return name.lower().endswith((*WARC, WACZ))


def records(path: Path) -> Iterator[Any]:
    from warcio.exceptions import ArchiveLoadFailed
    from warcio.statusandheaders import StatusAndHeadersParserException

    is_package = path.name.lower().endswith(WACZ)
    faults = ArchiveLoadFailed, StatusAndHeadersParserException, EOFError, zlib.error, BadZipFile
    try:
        with path.open("rb") as file:
            yield from _package_records(path, file) if is_package else _warc_records(file)
    # The last two are how warcio meets a record that lacks a header, and zipfile a locked file.
    except (*faults, gzip.BadGzipFile, ValueError, AttributeError, RuntimeError) as error:
        kind = "WACZ package" if is_package else "WARC file"
        raise HiersumError(f"{path} is no whole {kind}; copy or make it again.") from error
    except OSError as error:
        raise HiersumError(f"{path} cannot be read: {error.strerror}; check its rights.") from error


def _package_records(path: Path, file: IO[bytes]) -> Iterator[Any]:
    with ZipFile(file) as package:
        # A Mac's zip leaves a hidden file of attributes beside each real one.
        shown = (name for name in package.namelist() if "/." not in f"/{name}")
        if not (names := sorted(name for name in shown if name.lower().endswith(WARC))):
            raise HiersumError(f"{path} holds no WARC file; unzip it, and name what it holds.")
        for name in names:
            with package.open(name) as member:
                yield from _warc_records(member)


def _warc_records(file: IO[bytes]) -> Iterator[Any]:
    from warcio.archiveiterator import ArchiveIterator

    is_zipped = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    # Unzipped here, as warcio refuses an archive that was zipped as a whole.
    stream = Unzipped(fileobj=file, mode="rb") if is_zipped else file
    # warcio takes any EOFError for the end of a whole file, so it must meet none.
    found = ArchiveIterator(stream, no_record_parse=True)
    for record in found:
        url, content = record.rec_headers.get_header("WARC-Target-URI"), record.raw_stream
        record.http_headers = found.loader.load_http_headers(
            record.rec_type, url, content, record.length
        )
        yield record
        while content.read(2**20):
            pass
        if record.length is None or content.limit:
            raise EOFError


class Unzipped(gzip.GzipFile):
    def read(self, size: int | None = -1) -> bytes:
        try:
            return super().read(size)
        except EOFError as error:
            raise gzip.BadGzipFile from error
