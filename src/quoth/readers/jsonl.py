"""JSON Lines: one document a line, with the fields of `Document`."""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from msgspec.structs import replace

from quoth.document import Document
from quoth.errors import ReadError, RequestError
from quoth.readers import json_values
from quoth.readers.file import MAX_BYTES, File
from quoth.readers.given import structured
from quoth.readers.quotations import Quotations
from quoth.readers.records import document_from

_BATCH_BYTES = 1 << 24
_WHOLE_LINE = re.compile(rb'(?:\xef\xbb\xbf)?\{ ?".*\}\s*')


def read(file: File) -> Iterator[Document]:
    return documents(file.name, _objects(file))


def documents(name: str, objects: Iterable[tuple[int, Any]]) -> Iterator[Document]:
    """The documents of file `name`, from JSON objects and their line numbers."""
    lines: dict[str, int] = {}
    quotations = Quotations()
    for line, obj in objects:
        try:
            document = document_from(obj)
            # What `quoth read` printed says where it came from, and stays as it is.
            path = document.path or ("" if document.blocks else name)
            was_read = bool(document.blocks)
            document = replace(document, id=document.id or f"{name}:{line}", path=path)
            document = structured(quotations.judged(document))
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
    """Each value with its line. A file of one value a line is streamed, so any size will do."""
    first = file.stream.readline(MAX_BYTES)
    file.stream.seek(0)
    if not _WHOLE_LINE.fullmatch(first):
        yield from _values(file, 1)
        return
    line = 1
    while lines := file.stream.readlines(_BATCH_BYTES):
        yield from _values(File(file.name, BytesIO(b"".join(lines))), line)
        line += len(lines)


def _values(file: File, line: int) -> Iterator[tuple[int, Any]]:
    """Values may also span lines, or stand in one array."""
    return json_values.values(file.name, file.text(), json_values.ELEMENT, line)
