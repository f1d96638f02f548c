"""What a reader is given, and what it must be."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, Protocol

from msgspec.structs import replace

from quoth.document import BlockKind, Document
from quoth.errors import LimitError, ReadError

MAX_BYTES = 1 << 30  # of a file that is read whole
_PIECE = 1 << 16  # bytes; a larger buffer costs a small file more than reading it
_TERMINAL_CODES = re.compile(r"\x1b\[[\d;]*+[mK]|\0")  # as in a saved terminal session

Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


@dataclass(frozen=True)
class File:
    """An open input, already decompressed."""

    name: str  # as the user would write it; it starts every document id and every message
    stream: BinaryIO
    path: Path | None = None  # set if the stream is exactly this file on disk
    spread: Spread = map  # a `map` that may use every core, for the many documents of a dump

    def data(self) -> bytes:
        pieces, size = [], 0
        known = self.path.stat().st_size if self.path else 0
        while max(size, known) <= MAX_BYTES and (piece := self.stream.read(_PIECE)):
            pieces.append(piece)
            size += len(piece)
        if max(size, known) > MAX_BYTES:
            raise LimitError(f"{self.name}: larger than {MAX_BYTES >> 30} GB: split it")
        return b"".join(pieces)

    def text(self) -> str:
        """The content in whatever encoding it has, with "\\n" for every line break."""
        text = decode(self.data())
        if text is None:
            raise ReadError(f"{self.name}: not text in any known encoding")
        if "\x1b" in text or "\0" in text:
            text = _TERMINAL_CODES.sub("", text)
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    @staticmethod
    def titled(document: Document) -> Document:
        """`document`, named after the heading that opens it if it has no title."""
        for block in document.blocks[:1]:
            if block.kind is BlockKind.HEADING and not document.title:
                return replace(document, title=document.text[block.start : block.end])
        return document


def decode(data: bytes) -> str | None:
    """Bytes as text, or None if they are not text."""
    if data.count(b"\0", 0, 1024) < 2:  # UTF-16 of plain letters is valid UTF-8 too
        text = data.decode("utf-8-sig", "replace")
        # A few stray bytes, as after a paste or a cut, must not garble all the other letters.
        stray = text.count("\ufffd")
        if not stray or 4 * stray < len(text) - len(text.encode("ascii", "ignore")):
            return text
    # Imported late: nearly all files are UTF-8, and this costs more than reading one.
    from chardet import EncodingEra, detect

    found = detect(data, encoding_era=EncodingEra.MODERN_WEB, max_bytes=len(data))["encoding"]
    return None if found is None else data.decode(found, "replace").removeprefix("\ufeff")


class Reader(Protocol):
    """Turns one file into documents with `id`, `path`, `text` and `blocks`, or raises ReadError."""

    def __call__(self, file: File) -> Iterator[Document]: ...
