"""Brings a library up to date with files, pages and given documents."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from msgspec.msgpack import encode
from msgspec.structs import replace

from quoth.document import Document
from quoth.errors import QuothError, RequestError
from quoth.library.fingerprint import fingerprint
from quoth.library.records import Record, batches, records
from quoth.library.schema import GIVEN, Entry, Source, digest, files_by_source, term
from quoth.library.writer import Writer
from quoth.readers import read_path
from quoth.sources import changes
from quoth.sources.changes import Candidate, name_of
from quoth.sources.files import find_files
from quoth.sources.parallel import ordered_map


@dataclass
class Report:
    """What a run did. A file, a page or a given document counts as one."""

    added: int = 0
    changed: int = 0
    removed: int = 0
    unchanged: int = 0
    documents: int = 0  # those that were indexed, of which one file may hold many
    passed_over: dict[str, str] = field(default_factory=dict)  # the reason, by path or address
    waiting: int = 0  # files still to read


OnProgress = Callable[[Report], None]


class Indexer:
    """One run. `failures` are the errors of sources that were named and have never been read."""

    def __init__(self, writer: Writer, library: Path, on_progress: OnProgress | None) -> None:
        self.report = Report()
        self.failures: list[QuothError] = []
        self._writer, self._library, self._on_progress = writer, Path(name_of(library)), on_progress
        self._held = files_by_source(writer.entries.values())
        if writer.fingerprint != fingerprint():
            self._rebuild()

    def finish(self) -> None:
        """Commit, and give back the room of removed text once it is half of the library."""
        self._writer.commit()
        index = self._writer.before
        if index.searcher.doc_freq("role", "piece") > 2 * index.passages:
            self._rebuild()

    def _rebuild(self) -> None:
        """Make every piece anew, in one commit, from the documents that are stored."""
        writer = self._writer
        writer.drop_pieces()
        for edition in (GIVEN, *(entry.edition for entry in writer.entries.values())):
            documents = writer.before.everything(term("edition", edition))
            for found in ordered_map(records, batches(documents)):
                writer.add(found, edition)
        writer.fingerprint = fingerprint()
        writer.commit()

    def add_paths(self, sources: Sequence[tuple[Path, Source]]) -> None:
        wanted: dict[str, tuple[Candidate, list[str]]] = {}
        for path, source in sources:
            for file in self._survey(path, source):
                wanted.setdefault(name_of(file.path), (file, []))[1].append(source.name)
        self.report.waiting += len(wanted)
        self._advance()
        small = {name: pair for name, pair in wanted.items() if not pair[0].is_streamed}
        files = [file for file, _ in small.values()]
        bundles = ordered_map(changes.read_bundle, changes.bundles(files))
        with closing(bundles):
            readings = chain.from_iterable(bundles)
            for (name, (file, holders)), reading in zip(small.items(), readings, strict=True):
                if isinstance(reading, QuothError):
                    self._fail(name, reading, holders)
                else:
                    entry = Entry(name, (*holders,), 0, file.stamp, reading.checksum, file.device)
                    self._store(entry, None if reading.records is None else [reading.records])
                self.report.waiting -= 1
                self._advance()
        for name, (file, holders) in wanted.items():
            if file.is_streamed:
                self._stream(name, file, holders)
                self.report.waiting -= 1
                self._advance()

    def _survey(self, path: Path, source: Source) -> list[Candidate]:
        """The source's files that need reading. Those that are gone leave the library."""
        writer, passed_over = self._writer, self.report.passed_over
        held = set(self._held.get(source.name, ()))
        if not path.exists() or (held and changes.is_bare(path)):
            state = "empty" if path.exists() else "missing"
            passed_over[source.name] = f"{state} today, so the library keeps what it had of it"
            return []
        writer.put(source)
        unreadable: dict[str, str] = {}
        candidates = []
        for file in find_files([path], exclude=source.exclude, on_skip=unreadable.__setitem__):
            if file.is_relative_to(self._library):
                continue
            held.discard(name := name_of(file))
            entry = writer.entries.get(name)
            try:
                found = changes.candidate(file, entry)
            except OSError as error:
                unreadable[name] = str(error.strerror).lower()
                continue
            if entry and source.name not in entry.sources:
                writer.put(replace(entry, sources=(*entry.sources, source.name)))
            candidates += [found] if found else []
            self.report.unchanged += not found
        for name in sorted(held):
            entry = writer.entries[name]
            if changes.is_out_of_reach(entry, unreadable):
                passed_over[name] = "out of reach today, so the library keeps what it had of it"
            else:
                self.report.removed += writer.release(entry, source.name)
        passed_over |= {name_of(place): reason for place, reason in unreadable.items()}
        return candidates

    def _stream(self, name: str, file: Candidate, holders: list[str]) -> None:
        try:
            checksum = changes.checksum_of(file.path)
            entry = Entry(name, (*holders,), 0, file.stamp, checksum, file.device)
            if checksum == file.checksum:
                self._store(entry, None)
                return
            old = self._writer.entries.get(name)
            if old and not old.complete and old.checksum == checksum:
                entry = replace(entry, edition=old.edition, documents=old.documents)
            remaining = islice(read_path(file.path, ordered_map), entry.documents, None)
            with closing(ordered_map(records, batches(remaining))) as found:
                self._store(entry, found, in_steps=not (old and old.complete))
        except QuothError as error:
            self._fail(name, error, holders)

    def add_page(self, address: str, read: Callable[[str], list[Document]]) -> None:
        try:
            documents = read(address)
        except QuothError as error:
            self._fail(address, error, [address])
            return
        self._writer.put(Source(address))
        checksum, old = str(digest(encode(documents).hex())), self._writer.entries.get(address)
        found = None if old and old.checksum == checksum else [records(documents)]
        self._store(Entry(address, (address,), 0, checksum=checksum), found)
        self._advance()

    def add_documents(self, documents: Sequence[Document]) -> None:
        """Each replaces the given document that has its id."""
        writer = self._writer
        for found in ordered_map(records, batches(documents)):
            found = writer.distinct(found, "given", {GIVEN})
            for record in found:
                if writer.editions_with(record.head.id):
                    writer.drop_given(record.head.id)
                    self.report.changed += 1
                else:
                    self.report.added += 1
            writer.add(found, GIVEN)
            self.report.documents += len(found)
            self._advance()

    def remove(self, given: str) -> None:
        """Take out the source, or the given document, with this name."""
        writer = self._writer
        name = given if given in writer.sources else name_of(given)
        if name in writer.sources:
            for held in self._held.get(name, ()):
                self.report.removed += writer.release(writer.entries[held], name)
            writer.forget(Source(name))
        elif GIVEN in writer.editions_with(given):
            writer.drop_given(given)
            self.report.removed += 1
        elif outer := [source for source in writer.sources if Path(name).is_relative_to(source)]:
            raise RequestError(
                f"{given} is a part of the source {outer[0]}: index that again with --exclude"
            )
        else:
            raise RequestError(f"{given} is not in the library: quoth library list shows what is")

    def remove_given(self) -> None:
        self.report.removed += self._writer.before.given
        self._writer.drop_edition(GIVEN)

    def _store(
        self, entry: Entry, found: Iterable[list[Record]] | None, *, in_steps: bool = False
    ) -> None:
        """Replace a file's content, if it has new. A failure leaves the old content as it was.

        `in_steps` allows commits on the way, after which a rerun continues.
        """
        writer, old = self._writer, self._writer.entries.get(entry.name)
        if old:
            entry = replace(entry, sources=(*dict.fromkeys(old.sources + entry.sources),))
        if found is None:
            assert old is not None
            writer.put(replace(entry, edition=old.edition, documents=old.documents))
            self.report.unchanged += 1
            return
        if old and not old.complete and old.edition != entry.edition:
            writer.drop_edition(old.edition)
        edition, count = entry.edition or writer.new_edition(), entry.documents
        own = {edition, old.edition} if old else {edition}
        try:
            for batch in found:
                writer.add(writer.distinct(batch, entry.name, own), edition)
                count += len(batch)
                self.report.documents += len(batch)
                if in_steps and writer.commit_is_due:
                    writer.put(replace(entry, edition=edition, documents=count, complete=False))
                    writer.commit()
                self._advance(may_commit=False)
        except QuothError:
            writer.drop_edition(edition)
            self.report.documents -= count - entry.documents
            if in_steps:
                writer.forget(entry)
            raise
        writer.put(replace(entry, edition=edition, documents=count))
        if old and old.complete:
            writer.drop_edition(old.edition)
            self.report.changed += 1
        else:
            self.report.added += 1

    def _fail(self, name: str, error: QuothError, holders: list[str]) -> None:
        reason = str(error).removeprefix(name).lstrip(": ")
        if name in self._writer.entries:
            reason += "; the library keeps what it had of it"
        elif name in holders:
            self._writer.forget(Source(name))
            self.failures.append(error)
        self.report.passed_over[name] = reason

    def _advance(self, *, may_commit: bool = True) -> None:
        if may_commit and self._writer.commit_is_due:
            self._writer.commit()
        if self._on_progress:
            self._on_progress(self.report)
