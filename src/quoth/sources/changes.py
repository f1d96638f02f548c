"""Tells which of a source's files are new, changed or gone since a library last read them."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from quoth.errors import QuothError, ReadError
from quoth.library.records import Record, batches, records
from quoth.library.schema import Entry
from quoth.readers import read_path
from quoth.readers.detect import suffix_of
from quoth.readers.opening import printable

# A file is streamed, not read whole by one worker, if it is large or may hold many documents.
_LARGE, _LARGE_COLLECTION = 256 << 20, 2 << 20  # bytes
_COLLECTIONS = frozenset(["xml", "7z", "zim", "jsonl", "ndjson", "csv", "tsv"])


class Candidate(NamedTuple):
    """A file that may have changed. `checksum` is what it had when it was last read."""

    path: Path
    stamp: str
    device: int
    is_streamed: bool
    checksum: str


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
    limit = _LARGE_COLLECTION if suffix_of(path.name) in _COLLECTIONS else _LARGE
    known = entry.checksum if entry and entry.complete else ""
    return Candidate(path, stamp, status.st_dev, status.st_size > limit, known)


def checksum_of(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()[:32]
    except OSError as error:
        raise ReadError(f"{name_of(path)}: {str(error.strerror).lower()}") from None


def read_candidate(file: Candidate) -> Reading | QuothError:
    """A result that a worker can send back."""
    try:
        checksum = checksum_of(file.path)
        if checksum == file.checksum:
            return Reading(checksum, None)
        return Reading(checksum, [r for b in batches(read_path(file.path)) for r in records(b)])
    except QuothError as error:
        return error


def is_bare(folder: Path) -> bool:
    """Whether this is an empty folder, as a mount point is without its disk."""
    try:
        return next(folder.iterdir(), None) is None
    except OSError:
        return False


def is_out_of_reach(entry: Entry, unreadable: Iterable[str]) -> bool:
    """Whether a file that was not found may still exist: behind a lock, or on an absent disk."""
    path = Path(entry.name)
    if any(path.is_relative_to(place) for place in unreadable):
        return True
    nearest = next(folder for folder in path.parents if os.path.isdir(folder))  # noqa: PTH112
    return is_bare(nearest) and nearest.stat().st_dev != entry.device
