"""Tells which of a source's files are new, changed or gone since a library last read them."""

import hashlib
import os
from collections.abc import Container, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from quoth.document import Document
from quoth.errors import QuothError, ReadError
from quoth.library.records import Record, batches, records
from quoth.library.schema import Entry
from quoth.readers import read_path
from quoth.readers.detect import suffix_of
from quoth.readers.opening import printable

# A file is streamed, not read whole by one worker, if it is large or may hold many documents.
_LARGE, _LARGE_COLLECTION = 256 << 20, 1 << 20  # bytes
_BUNDLE_BYTES, _BYTES_FOR_A_FILE = 600_000, 4000
_COLLECTIONS = frozenset(["xml", "7z", "zim", "jsonl", "ndjson", "csv", "tsv"])


class Candidate(NamedTuple):
    """A file that may have changed. `checksum` is what it had when it was last read."""

    path: Path
    stamp: str
    device: int
    size: int
    checksum: str

    @property
    def is_streamed(self) -> bool:
        return self.size > _LARGE or (
            self.size > _LARGE_COLLECTION and suffix_of(self.path.name) in _COLLECTIONS
        )


class Reading(NamedTuple):
    checksum: str
    records: list[Record] | None  # None if the content is as it was


def name_of(path: os.PathLike[str] | str) -> str:
    """How a library knows a file or a folder. A link keeps its own name."""
    return printable(os.path.abspath(path))  # noqa: PTH100


def candidate(path: Path, entry: Entry | None) -> Candidate | None:
    """None if the file has not been touched. Raises OSError."""
    status = path.stat()
    # Copying tools restore the time of modification, but not that of the last change.
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    if entry and entry.complete and entry.stamp == stamp:
        return None
    known = entry.checksum if entry and entry.complete else ""
    return Candidate(path, stamp, status.st_dev, status.st_size, known)


def checksum_of(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()[:32]
    except OSError as error:
        raise ReadError(f"{name_of(path)}: {str(error.strerror).lower()}") from None


def bundles(files: Iterable[Candidate]) -> Iterator[list[Candidate]]:
    """Small files go together, since a table costs nearly as much for one page as for ten."""
    bundle: list[Candidate] = []
    size = 0
    for file in files:
        bundle.append(file)
        size += file.size + _BYTES_FOR_A_FILE
        if size >= _BUNDLE_BYTES:
            yield bundle
            bundle, size = [], 0
    if bundle:
        yield bundle


def read_bundle(files: list[Candidate]) -> list[Reading | QuothError]:
    """For each file, a result that a worker can send back."""
    read = list(map(_read, files))
    documents = (d for found in read if not isinstance(found, QuothError) for d in found[1] or ())
    made = (record for batch in batches(documents) for record in records(batch))
    return [
        found
        if isinstance(found, QuothError)
        else Reading(found[0], None if found[1] is None else list(islice(made, len(found[1]))))
        for found in read
    ]


def _read(file: Candidate) -> tuple[str, list[Document] | None] | QuothError:
    try:
        checksum = checksum_of(file.path)
        return checksum, None if checksum == file.checksum else list(read_path(file.path))
    except QuothError as error:
        return error


def is_bare(folder: Path) -> bool:
    """Whether this is an empty folder, as a mount point is without its disk."""
    try:
        return next(folder.iterdir(), None) is None
    except OSError:
        return False


def is_out_of_reach(entry: Entry, unreadable: Container[str]) -> bool:
    """Whether a file that was not found may still exist: behind a lock, or on an absent disk."""
    path = Path(entry.name)
    if any(str(place) in unreadable for place in (path, *path.parents)):
        return True
    nearest = next(folder for folder in path.parents if os.path.isdir(folder))  # noqa: PTH112
    return is_bare(nearest) and nearest.stat().st_dev != entry.device
