"""What a method is given, and what it must be."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NoReturn, Protocol

from msgspec.structs import replace

from quoth.answer import NoAnswer
from quoth.document import Document
from quoth.errors import RequestError
from quoth.query import Query
from quoth.request import Kind, Request
from quoth.selection.draft import Outcome
from quoth.signals.question import Question
from quoth.sources.matching import is_within
from quoth.sources.protocol import Indexed, Searchable
from quoth.text.table import Table

NOTHING_TO_READ = NoAnswer("nothing_to_read", "There is no text to quote from.")


@dataclass(frozen=True)
class Shelf:
    """What the operator offers to every request: read documents, sources and models."""

    documents: Sequence[Document] = ()
    sources: Sequence[Searchable] = ()
    background: Path | None = None  # a library or a ZIM of Wikipedia
    model: Path | None = None  # a headline model that the user trained

    @cached_property
    def table(self) -> Table:
        return Table(self.documents)

    @cached_property
    def index(self) -> Indexed | None:
        return next((source for source in self.sources if isinstance(source, Indexed)), None)


@dataclass(frozen=True)
class Task:
    """One request, whose documents have been read, over one shelf."""

    request: Request
    shelf: Shelf
    variant: str = ""  # what follows the colon in the method's name

    def of_kind(self, kind: Kind) -> "Task":
        """This task with its kind settled. It keeps what has been computed so far."""
        task = Task(replace(self.request, kind=kind), self.shelf, self.variant)
        vars(task).update(vars(self) | vars(task))
        return task

    @cached_property
    def question(self) -> Question:
        return Question(self.request.question)

    @cached_property
    def query(self) -> Query:
        """The search that suits most kinds."""
        return Query(
            text=self.question.text, terms=self.question.keywords, within=self.request.within
        )

    @cached_property
    def given(self) -> Sequence[Document]:
        """The request's documents and the shelf's, as far as the request wants them."""
        request, shelf = self.request, self.shelf
        if not (request.documents or request.within):
            return shelf.documents
        return [
            document
            for document in (*request.documents, *shelf.documents)
            if is_within(document, request.within)
        ]

    @cached_property
    def found(self) -> list[Document]:
        """What the sources find for `query`."""
        return self.search(self.query) if self.shelf.sources else []

    @cached_property
    def table(self) -> Table:
        return self.table_with(self.found)

    def search(self, query: Query) -> list[Document]:
        return [document for source in self.shelf.sources for document in source.search(query)]

    def given_with(self, found: Sequence[Document]) -> list[Document]:
        """The given documents, then those of these that are not among them."""
        known = {document.id for document in self.given}
        return [*self.given, *(document for document in found if document.id not in known)]

    def table_with(self, found: Sequence[Document]) -> Table:
        """A table of the given documents and these."""
        if not found:
            return self.shelf.table if self.given is self.shelf.documents else Table(self.given)
        return Table(self.given_with(found))

    def needs_question(self) -> NoReturn:
        raise RequestError(f"the kind {self.request.kind} needs a question")

    def nothing_found(self) -> NoAnswer:
        """The outcome when a table has nothing to quote."""
        if self.shelf.sources:
            return NoAnswer("not_covered", "The search found nothing for this question.")
        return NOTHING_TO_READ


class Method(Protocol):
    """Answers a task. A method with variants lists them in an attribute `variants`.

    One that is quicker on many tasks at a time has `together(tasks)`, which batches call.
    """

    def __call__(self, task: Task) -> Outcome: ...
