"""Makes documents ready to index. This is the costly step, and it runs in any process."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.msgpack import encode
from msgspec.structs import replace

from quoth.document import Document
from quoth.library.pieces import Cuts
from quoth.library.schema import name_key
from quoth.text.languages import ENGLISH
from quoth.text.table import Table

_BATCH_LENGTH = 200_000  # characters
_MOST_NAME_TERMS = 40


class Record(Struct, array_like=True, gc=False):
    """A document without its content, and the fields of each of its pieces."""

    head: Document
    language: str
    pieces: list[dict[str, Any]]


def fingerprint() -> str:
    return "1"


def digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) >> 1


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
    table = Table(documents)
    cuts, fields = Cuts(table), _Fields(table)
    rows = cuts.rows.tolist()
    for index, document in enumerate(documents):
        head = replace(document, text="", blocks=(), marks=())
        encode(head)
        pieces = [{"piece": encode(piece)} for piece in cuts.pieces(index)]
        numbers = cuts.numbers(index)
        for number, piece in zip(numbers, pieces, strict=False):
            piece |= fields.of(document, rows[number], rows[number + 1], cuts.trail(number))
        names = (document.title, *document.aliases) if not document.reply_to else ()
        pieces[0]["name"] = [name_key(name) for name in names if name]
        yield Record(head, table.language_of(rows[numbers[0]]) if numbers else ENGLISH, pieces)


class _Fields:
    """The searchable fields of a table's pieces."""

    def __init__(self, table: Table) -> None:
        tokens = table.tokens
        self._terms = np.array(tokens.terms, object)[tokens.term_ids].tolist()
        self._offsets = tokens.offsets.tolist()

    def _name(self, row: int) -> str:
        start = self._offsets[row]
        return " ".join(self._terms[start : min(self._offsets[row + 1], start + _MOST_NAME_TERMS)])

    def of(self, document: Document, first: int, stop: int, trail: list[int]) -> dict[str, Any]:
        body = " ".join(self._terms[self._offsets[first] : self._offsets[stop]])
        names = [self._name(row) for row in trail]
        return {
            "text": [body, *names],
            "heading": names[:1],
            "digest": digest(f"{names[:1]} {body}"),
            "weight": 70 if document.thread and not document.opens_thread else 100,
        }
