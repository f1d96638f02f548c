"""Makes documents ready to index. This is the costly step, and it runs in any process."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.msgpack import encode
from msgspec.structs import replace

from quoth.document import Document
from quoth.library.fields import Fields
from quoth.library.pieces import Cuts
from quoth.library.schema import name_key
from quoth.text.languages import ENGLISH
from quoth.text.table import Table

_BATCH_LENGTH = 200_000  # characters
_ADDRESS = re.compile(r"^#|://|^[./]|^\w+:\S|\.x?html?\b|\.md\b")


class Record(Struct, array_like=True, gc=False):
    """A document without its content, and the fields of each of its pieces."""

    head: Document
    language: str
    pieces: list[dict[str, Any]]


def batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Enough documents at a time to be worth a table. A run of one thread's posts is not cut."""
    batch: list[Document] = []
    length = 0
    for document in documents:
        if length >= _BATCH_LENGTH and not (
            document.thread and document.thread == batch[-1].thread
        ):
            yield batch
            batch, length = [], 0
        batch.append(document)
        length += len(document.text) + 100
    if batch:
        yield batch


def records(documents: Sequence[Document]) -> list[Record]:
    try:
        return list(_records(documents))
    except UnicodeEncodeError:
        # Half a surrogate pair cannot be stored. Its stand-in has its length, so offsets hold.
        written = json.dumps(msgspec.to_builtins(documents), ensure_ascii=False)
        mended = json.loads(re.sub("[\ud800-\udfff]", "\ufffd", written))
        return list(_records(msgspec.convert(mended, list[Document])))


def _records(documents: Sequence[Document]) -> Iterator[Record]:
    table = Table(documents, sentences=False)
    cuts = Cuts(table)
    fields = Fields(table, cuts)
    for index, document in enumerate(documents):
        head = replace(document, text="", blocks=(), marks=())
        encode(head)
        pieces = [{"piece": encode(piece)} for piece in cuts.pieces(index)]
        numbers = cuts.numbers(index)
        for piece, searchable in zip(pieces, fields.of(document, numbers), strict=False):
            piece |= searchable
        pieces[0] |= _names(document)
        yield Record(head, table.language_of(cuts.rows[numbers[0]]) if numbers else ENGLISH, pieces)


def _names(document: Document) -> dict[str, Any]:
    """The document's titles and, in a wiki, those that it links to."""
    if document.reply_to:
        return {}
    targets = {mark.target for mark in document.marks if mark.kind == "link"}
    return {
        "name": [name_key(name) for name in (document.title, *document.aliases) if name],
        "link": [name_key(t.partition("#")[0]) for t in targets if t and not _ADDRESS.search(t)],
    }
