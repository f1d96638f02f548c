"""A library: sources that are indexed once, in a folder, and asked many times."""

import os
from functools import partial
from io import BufferedIOBase
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Unpack, cast

from msgspec import Struct
from msgspec.structs import replace

from quoth.answer import Answer
from quoth.api import collection
from quoth.api.collection import Settings
from quoth.api.shelves import (
    Globs,
    Inputs,
    Url,
    existing,
    listed,
    read,
    several,
    warn_of_names,
    whole,
)
from quoth.document import Document
from quoth.errors import RequestError
from quoth.library.folder import explained, is_library
from quoth.library.schema import Source, digest, files_by_source
from quoth.readers.records import document_from
from quoth.sources.library import LibrarySource

if TYPE_CHECKING:
    from quoth.sources.indexing import OnProgress, Report

GIVEN_DOCUMENTS = "(given documents)"  # the name of the source that holds them all


class LibraryEntry(Struct, frozen=True):
    """One source of a library."""

    name: str  # an absolute path, an address, or GIVEN_DOCUMENTS
    files: int
    documents: int
    exclude: tuple[str, ...] = ()
    missing: bool = False  # whether the file or folder is absent today


class Library:
    """The folder is made by the first `add`. Threads may ask at once, and see later changes."""

    def __init__(self, path: os.PathLike[str] | str) -> None:
        self.path = Path(path).absolute()
        self.source = LibrarySource(Path(path))

    def __repr__(self) -> str:
        return f"Library({str(self.path)!r})"

    def ask(self, question: str, sources: Inputs = (), **settings: Unpack[Settings]) -> Answer:
        """Like `quoth.ask`, from this library and any other `sources`."""
        settings["library"] = self
        return collection.ask(question, sources, **settings)

    def summarize(self, sources: Inputs = (), **settings: Unpack[Settings]) -> Answer:
        """Like `quoth.summarize`. `since` and `within` narrow it."""
        settings["library"] = self
        return collection.summarize(sources, **settings)

    def add(
        self,
        sources: Inputs,
        *,
        exclude: Globs | None = None,
        on_progress: "OnProgress | None" = None,
    ) -> "Report":
        """Index `sources`, reading only what has changed since they were last added.

        A source keeps its `exclude` until it is given another. A `Document` replaces the one with
        its id. If a new source that is named here cannot be read, the others are still indexed,
        and then its error is raised.
        """
        from quoth.library.writer import writing
        from quoth.sources.changes import name_of
        from quoth.sources.indexing import Indexer

        named = listed(sources)
        warn_of_names(named)
        paths = {name_of(source): source for source in named if isinstance(source, os.PathLike)}
        known = self.source.snapshot().sources() if is_library(self.path) else {}
        for name in paths.keys() - known.keys():
            existing(paths[name])
        documents = _given([s for s in named if not isinstance(s, os.PathLike | Url)])
        with writing(self.path) as writer:
            indexer = Indexer(writer, self.path, on_progress)
            indexer.add_paths(
                [
                    (
                        Path(os.path.abspath(path)),  # noqa: PTH100
                        writer.sources.get(name, Source(name))
                        if exclude is None
                        else Source(name, tuple(filter(None, several(exclude)))),
                    )
                    for name, path in paths.items()
                ]
            )
            for url in dict.fromkeys(source for source in named if isinstance(source, Url)):
                indexer.add_page(str(url), partial(_fetched, url))
            indexer.add_documents(documents)
            indexer.finish()
        if indexer.failures:
            raise indexer.failures[0]
        return indexer.report

    def refresh(self, *, on_progress: "OnProgress | None" = None) -> "Report":
        """Add every file, folder and address of the library again."""
        names = self.source.snapshot().sources()
        again = [Path(name) if Path(name).is_absolute() else Url(name) for name in names]
        return self.add(again, on_progress=on_progress)

    def remove(self, sources: Inputs) -> "Report":
        """Take out sources, which need not exist any more. A `str` is a name, or a given id."""
        from quoth.library.writer import writing
        from quoth.sources.indexing import Indexer

        self.source.snapshot()
        with writing(self.path) as writer:
            indexer = Indexer(writer, self.path, None)
            for source in listed(sources):
                if isinstance(source, Document):
                    indexer.remove(_given([source])[0].id)
                elif source == GIVEN_DOCUMENTS:
                    indexer.remove_given()
                elif isinstance(source, str | Url | os.PathLike):
                    indexer.remove(str(source))
                else:
                    raise RequestError("name what to remove by its path, address or id")
            indexer.finish()
        return indexer.report

    def sources(self) -> list[LibraryEntry]:
        snapshot = self.source.snapshot()
        with explained(self.path):
            sources, entries = snapshot.sources(), snapshot.entries()
            given = snapshot.given
        files = files_by_source(entries.values())
        return [
            LibraryEntry(
                name,
                len(files.get(name, ())),
                sum(entries[file].documents for file in files.get(name, ())),
                sources[name].exclude,
                Path(name).is_absolute() and not os.path.exists(name),  # noqa: PTH110
            )
            for name in sorted(sources)
        ] + [LibraryEntry(GIVEN_DOCUMENTS, 0, given)] * bool(given)


def _given(sources: list) -> list[Document]:
    """Text, documents and streams, read. What has no id of its own is named after its content."""

    def name(*parts: str) -> str:
        return f"text-{digest(ascii(parts)):016x}"

    documents: list[Document] = []
    unnamed: dict[str, Document] = {}
    for source in sources:
        if isinstance(source, BufferedIOBase):
            documents += [
                replace(found, id=name(found.text)) if found.id == found.path else found
                for found in read(cast(BinaryIO, source))
            ]
            continue
        if not isinstance(source, Document):
            source = (
                Document(text=whole(source)) if isinstance(source, str) else document_from(source)
            )
        if source.id:
            documents.append(source)
        else:
            source = replace(source, id=name(source.title, source.text, source.html))
            unnamed[source.id] = source
    return read([*documents, *unnamed.values()])


def _fetched(url: Url, _name: str) -> list[Document]:
    """A page is stored under its name, which holds no secret, but fetched with the login."""
    from quoth.sources.web import read_url

    return read_url(url.address)
