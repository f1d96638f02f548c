"""A library as a source to ask."""

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from quoth.document import Document
from quoth.errors import LibraryError
from quoth.library.folder import explained, index_folder, is_library, open_to_read
from quoth.library.schema import name_key, term
from quoth.library.search import search
from quoth.library.snapshot import Snapshot
from quoth.query import Query
from quoth.sources.matching import matches


class LibrarySource:
    """Each call reads the last commit. It never writes, and threads may share it."""

    def __init__(self, path: Path) -> None:
        self._name, self._path = path, path.absolute()
        self._commits = index_folder(self._path) / "meta.json"
        self._lock = threading.Lock()
        self._opened: tuple[object, Snapshot] | None = None

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return LibrarySource, (self._path,)

    def snapshot(self) -> Snapshot:
        """The last commit. Raises LibraryError if there is no library."""
        try:
            status = self._commits.stat()
            stamp = (status.st_ino, status.st_mtime_ns, status.st_size)
        except OSError:
            stamp = None
        with self._lock:
            if stamp is None or self._opened is None or self._opened[0] != stamp:
                if not is_library(self._path):
                    raise LibraryError(
                        f"there is no library at {self._name}:"
                        f" make one with: quoth index SOURCE --library {self._name}"
                    )
                with explained(self._name):
                    self._opened = stamp, Snapshot(open_to_read(self._path))
            return self._opened[1]

    def search(self, query: Query) -> list[Document]:
        """Excerpts, or whole documents and threads, the best first."""
        with explained(self._name):
            return search(self.snapshot(), query, matches)

    def passage_counts(self, words: Sequence[str]) -> tuple[int, list[int]]:
        """How many passages there are, and how many have each word in their text or headings."""
        with explained(self._name):
            snapshot = self.snapshot()
            return snapshot.passages, [snapshot.passages_with(word.lower()) for word in words]

    def document(self, name: str) -> Document | None:
        """The whole document with this id."""
        with explained(self._name):
            return self.snapshot().document(name)

    def lookup(self, title: str) -> Document | None:
        """The whole document with this title or alias, in any letter case."""
        with explained(self._name):
            return self.snapshot().titled(title)

    def linking_to(self, title: str) -> list[int]:
        """A number for each wiki page that links to this very title; see `document_count`."""
        with explained(self._name):
            snapshot = self.snapshot()
            return sorted(
                snapshot.column("serial", snapshot.addresses(term("link", name_key(title))))
            )

    def document_count(self) -> int:
        with explained(self._name):
            return self.snapshot().count(term("role", "head"))

    def documents(self) -> Iterator[Document]:
        """Every document, a few in memory at a time."""
        with explained(self._name):
            yield from self.snapshot().everything()
