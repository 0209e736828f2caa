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
            yield from package_records(path, file) if is_package else warc_records(file)
    # The last two are how warcio meets a record that lacks a header, and zipfile a locked file.
    except (*faults, gzip.BadGzipFile, ValueError, AttributeError, RuntimeError) as error:
        kind = "WACZ package" if is_package else "WARC file"
        raise HiersumError(f"{path} is no whole {kind}; copy or make it again.") from error
    except OSError as error:
        raise HiersumError(f"{path} cannot be read: {error.strerror}; check its rights.") from error


def package_records(path: Path, file: IO[bytes]) -> Iterator[Any]:
    with ZipFile(file) as package:
        # A Mac's zip leaves a hidden file of attributes beside each real one.
        shown = (name for name in package.namelist() if "/." not in f"/{name}")
        if not (names := sorted(name for name in shown if name.lower().endswith(WARC))):
            raise HiersumError(f"{path} holds no WARC file; unzip it, and name what it holds.")
        for name in names:
            with package.open(name) as member:
                yield from warc_records(member)


def warc_records(file: IO[bytes]) -> Iterator[Any]:
    from warcio.archiveiterator import ArchiveIterator

    is_zipped = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    # Unzipped here, as warcio refuses an archive that was zipped as a whole.
    stream = gzip.open(file) if is_zipped else file  # noqa: SIM115 (its file is closed for it)
    for record in ArchiveIterator(stream):
        yield record
        while record.raw_stream.read(2**20):
            pass
        if record.length is None or record.raw_stream.limit:
            raise EOFError
    stream.read(1)  # warcio takes a zipped file that is cut short for a whole one.
