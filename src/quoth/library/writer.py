"""Changes a library. Nothing shows until a commit, and then all of it does."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import tantivy
from msgspec.msgpack import encode
from msgspec.structs import replace

from quoth.document import Document
from quoth.library.folder import explained, open_to_write
from quoth.library.records import Record
from quoth.library.schema import GIVEN, Entry, Source, State, date_number, digest, schema, term
from quoth.library.snapshot import Snapshot

COMMIT_SECONDS = 10.0  # the most work that a kill can undo
_HEAP_BYTES = 200_000_000


class Writer:
    """`before` is the last commit. `sources` and `entries` also hold what has changed since."""

    def __init__(self, path: Path) -> None:
        self._index = open_to_write(path)
        # One thread keeps up with many readers of files, and keeps a document's pieces together.
        self._writer = self._index.writer(_HEAP_BYTES, 1)
        self._writer.garbage_collect_files()  # what a killed run left
        self._reload()
        self.sources, self.entries = self.before.sources(), self.before.entries()
        state = self.before.state
        self.fingerprint, self._next_serial = state.fingerprint, state.next_serial
        self._languages = set(state.languages)

    def _reload(self) -> None:
        self._index.reload()
        self.before = Snapshot(self._index.searcher())
        self._committed_at, self._changed = time.monotonic(), False
        self._new_ids: dict[str, int] = {}
        self._dropped: set[int] = set()

    def new_edition(self) -> int:
        self._next_serial += 1
        return self._next_serial - 1

    def editions_with(self, name: str) -> set[int]:
        """The editions that hold a document with this id."""
        editions = {self._new_ids[name]} if name in self._new_ids else set()
        if self.before.searcher.doc_freq("id", name):
            editions.update(self.before.column("edition", self.before.addresses(term("id", name))))
        return editions - self._dropped

    def distinct(self, records: list[Record], name: str, own: set[int]) -> list[Record]:
        """`records`, with `name` before their ids if an edition not their `own` has any of them."""
        while any(self.editions_with(record.head.id) - own for record in records):
            records = [_renamed(record, name) for record in records]
        return records

    def add(self, records: Iterable[Record], edition: int) -> None:
        fields = schema()
        for record in records:
            head = record.head
            shared = _shared_fields(head, edition, self._next_serial)
            record.pieces[0] |= {"head": encode(head), "role": ["piece", "head"]}
            if record.language != head.language:
                record.pieces[0]["language"] = record.language.encode()
            for piece in record.pieces:
                values = shared | piece | {"serial": self._next_serial}
                self._writer.add_document(tantivy.Document.from_dict(values, fields))
                self._next_serial += 1
            self._new_ids[head.id] = edition
            self._languages.add(record.language)
            self._changed = True

    def drop_edition(self, edition: int) -> None:
        self._delete(term("edition", edition))
        self._dropped.add(edition)

    def drop_given(self, name: str) -> None:
        self._delete(term("id", name).and_must_match(term("edition", GIVEN)))

    def release(self, entry: Entry, source: str) -> bool:
        """Take `entry` out of `source`. Whether it is gone, since no other source holds it."""
        if others := tuple(name for name in entry.sources if name != source):
            self.put(replace(entry, sources=others))
        else:
            self.drop_edition(entry.edition)
            self.forget(entry)
        return not others

    def drop_pieces(self) -> None:
        """The notes are written anew too, so that nothing keeps the old files alive."""
        self._delete(tantivy.Query.all_query())
        for notes in (self.sources, self.entries):
            for name, note in notes.items():
                self._add_note(note, name)
        self._languages.clear()

    def put(self, note: Source | Entry) -> None:
        notes: dict[str, Any] = self.sources if isinstance(note, Source) else self.entries
        if notes.get(note.name) != note:
            self.forget(note)
            notes[note.name] = note
            self._add_note(note, note.name)

    def forget(self, note: Source | Entry) -> None:
        if (self.sources if isinstance(note, Source) else self.entries).pop(note.name, None):
            self._delete(term("key", f"{type(note).__name__} {note.name}"))

    def _add_note(self, note: Source | Entry | State, name: str) -> None:
        role = type(note).__name__
        values = {"role": role, "key": f"{role} {name}", "note": encode(note)}
        self._writer.add_document(tantivy.Document.from_dict(values, schema()))
        self._changed = True

    def _delete(self, query: tantivy.Query) -> None:
        self._writer.delete_documents_by_query(query)
        self._changed = True

    @property
    def commit_is_due(self) -> bool:
        return time.monotonic() - self._committed_at >= COMMIT_SECONDS

    def commit(self) -> None:
        if self._changed or self.fingerprint != self.before.state.fingerprint:
            self._delete(term("role", State.__name__))
            languages = tuple(sorted(self._languages))
            self._add_note(State(self.fingerprint, self._next_serial, languages), "")
            self._writer.commit()
            self._reload()

    def close(self) -> None:
        """Discard what is not committed, and let the next writer in."""
        self._writer.wait_merging_threads()


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """The library's one writer, which commits at the end unless something was raised."""
    with explained(path, writing=True):
        writer = Writer(path)
        try:
            yield writer
            writer.commit()
        except BaseException:
            # A failed writer cannot tidy up, but the next one does: the disk must not stay full.
            with suppress(ValueError):
                writer.close()
            with suppress(ValueError, OSError):
                Writer(path).close()
            raise
        writer.close()


def _renamed(record: Record, name: str) -> Record:
    head = record.head
    ids = {field: getattr(head, field) for field in ("id", "thread", "reply_to")}
    return replace(record, head=replace(head, **{f: v and f"{name}#{v}" for f, v in ids.items()}))


def _shared_fields(head: Document, edition: int, serial: int) -> dict[str, Any]:
    values: dict[str, Any] = {
        "role": "piece",
        "edition": edition,
        "id": head.id,
        "place": [place for place in (head.path, head.url) if place and place != head.id],
        "date": date_number(head.date),
        # What a hit stands for: its thread, as an odd number, or its document, as an even one.
        "group": 2 * digest(head.thread) + 1 if head.thread else 2 * serial,
    }
    if head.thread:
        values["thread"] = str(values["group"])
    return values
