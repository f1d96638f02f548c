"""JSON Lines: one document a line, with the fields of `Document`."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from quoth.document import Document
from quoth.errors import ReadError, RequestError
from quoth.readers.file import File
from quoth.readers.given import structured
from quoth.readers.records import document_from


def read(file: File) -> Iterator[Document]:
    return documents(file.name, _objects(file))


def documents(name: str, objects: Iterable[tuple[int, Any]]) -> Iterator[Document]:
    """The documents of file `name`, from JSON objects and their line numbers."""
    lines: dict[str, int] = {}
    for line, obj in objects:
        try:
            document = document_from(obj)
            # What `quoth read` printed says where it came from, and stays as it is.
            path = document.path or ("" if document.blocks else name)
            was_read = bool(document.blocks)
            document = structured(replace(document, id=document.id or f"{name}:{line}", path=path))
        except RequestError as error:
            raise ReadError(f"{name}:{line}: {error}") from None
        if document.id in lines:
            first = lines[document.id]
            raise ReadError(f"{name}:{line}: the id {document.id!r} is also on line {first}")
        lines[document.id] = line
        if not was_read:
            # A block's line counts in its file, where all of this text is on one line.
            document = replace(document, blocks=tuple(replace(b, line=0) for b in document.blocks))
        yield document


def _objects(file: File) -> Iterator[tuple[int, Any]]:
    """Each value with its line. Values may span lines, or stand in one array."""
    text = file.text()
    decoder = json.JSONDecoder(strict=False)
    at = counted = 0
    line = 1
    while at < len(text):
        if text[at] in " \t\n,[]\ufeff\x1a\x1e":
            at += 1
            continue
        line += text.count("\n", counted, at)
        counted = at
        try:
            obj, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise ReadError(f"{file.name}:{line}: not valid JSON: {error.msg}") from None
        yield line, obj
