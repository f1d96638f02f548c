"""What a source that searches must be."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from quoth.document import Document
from quoth.query import Query


class Searchable(Protocol):
    def search(self, query: Query) -> list[Document]:
        """Read documents, or excerpts of them, the best first. A failure raises a QuothError."""


@runtime_checkable
class Indexed(Searchable, Protocol):
    """A source that knows its whole collection, not only what one query finds."""

    def passage_counts(self, words: Sequence[str]) -> tuple[int, list[int]]:
        """How many passages there are, and how many hold each word in some form."""

    def document(self, name: str) -> Document | None:
        """The whole document with this id."""
