"""Answers one request: picks the kind and the method, runs it, and cites what it chose."""

from msgspec.structs import replace

from quoth.answer import Answer, NoAnswer
from quoth.document import Document
from quoth.errors import RequestError
from quoth.kinds.methods import find_method, kind_of_method
from quoth.kinds.router import route
from quoth.kinds.task import Shelf, Task
from quoth.readers import prepare
from quoth.request import Request
from quoth.selection import citation

_EMPTY_SHELF = Shelf()


def respond(request: Request, shelf: Shelf = _EMPTY_SHELF) -> Answer:
    """The answer to `request`, from its own documents and the shelf's. Any thread may call it."""
    documents, seen = tuple(prepare(request.documents)), tuple(prepare(request.seen))
    if documents and shelf.documents:
        taken = {document.id for document in shelf.documents}
        if twice := next((d.id for d in documents if d.id in taken), None):
            raise RequestError(f"two documents have the id {twice!r}")
    name, _, variant = request.method.partition(":")
    task = Task(replace(request, documents=documents, seen=seen), shelf, variant)
    kind = request.kind or kind_of_method(name) or route(task)
    outcome = find_method(kind, name, variant)(task.of_kind(kind))
    if isinstance(outcome, NoAnswer):
        return Answer(id=request.id, kind=kind, method=request.method, no_answer=outcome)
    return Answer(
        id=request.id,
        kind=kind,
        method=request.method,
        quotes=tuple(citation.quote(outcome, p, explain=request.explain) for p in outcome.picks),
        sources=tuple(
            citation.source(document, _whole_text(document, shelf) if request.with_text else None)
            for document in citation.cited_documents(outcome)
        ),
        details=outcome.details,
    )


def _whole_text(document: Document, shelf: Shelf) -> str:
    whole = shelf.index.document(document.id) if document.is_excerpt and shelf.index else None
    return (whole or document).text
