"""What a reader is given, and what it must be."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Protocol

from charset_normalizer import from_bytes

from quoth.document import Document
from quoth.errors import ReadError


@dataclass(frozen=True)
class File:
    """An open input, already decompressed."""

    name: str  # as the user would write it; it starts every document id and every message
    stream: BinaryIO
    path: Path | None = None  # set if the stream is exactly this file on disk

    def data(self) -> bytes:
        return self.stream.read()

    def text(self) -> str:
        best = from_bytes(self.data()).best()
        if best is None:
            raise ReadError(f"{self.name}: not text in any known encoding")
        return str(best)


class Reader(Protocol):
    """Turns one file into documents with `id`, `path`, `text` and `blocks`, or raises ReadError."""

    def __call__(self, file: File) -> Iterator[Document]: ...
