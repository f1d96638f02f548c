"""Answers one request: picks the kind and the method, runs it, and cites what it chose."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from quoth.answer import Answer, NoAnswer
from quoth.document import Document
from quoth.errors import RequestError
from quoth.kinds.methods import find_method, kind_of_method
from quoth.kinds.router import route
from quoth.kinds.task import Method, Shelf, Task
from quoth.readers import prepare
from quoth.request import Request
from quoth.selection import citation
from quoth.selection.draft import Outcome

_EMPTY_SHELF = Shelf()
_SENTENCE_BREAK = re.compile(r"[.?!]\W{0,2}\s|[。？！\n]")


class _Plan(NamedTuple):
    method: Method
    task: Task
    headline: str  # of a post that was pasted in as the question


def respond(request: Request, shelf: Shelf = _EMPTY_SHELF) -> Answer:
    """The answer to `request`, from its own documents and the shelf's. Any thread may call it."""
    plan = _plan(request, shelf)
    return _cited(plan, plan.method(plan.task))


def respond_to_all(requests: Sequence[Request], shelf: Shelf = _EMPTY_SHELF) -> list[Answer]:
    """What `respond` gives for each, but sooner if they share a method that has `together`."""
    plans = [_plan(request, shelf) for request in requests]
    methods = [plan.method for plan in plans]
    together = getattr(methods[0], "together", None) if plans else None
    if together and all(method is methods[0] for method in methods):
        return list(map(_cited, plans, together([plan.task for plan in plans])))
    return [_cited(plan, plan.method(plan.task)) for plan in plans]


def _plan(request: Request, shelf: Shelf) -> _Plan:
    documents, seen = tuple(prepare(request.documents)), tuple(prepare(request.seen))
    if documents and shelf.documents:
        taken = {document.id for document in shelf.documents}
        if twice := next((d.id for d in documents if d.id in taken), None):
            raise RequestError(f"two documents have the id {twice!r}")
    name, _, variant = request.method.partition(":")
    headline, question = _asked(request.question, shelf)
    request = replace(request, question=question, documents=documents, seen=seen)
    task = Task(request, shelf, variant)
    kind = request.kind or kind_of_method(name) or route(task)
    return _Plan(find_method(kind, name, variant), task.of_kind(kind), headline)


def _asked(question: str, shelf: Shelf) -> tuple[str, str]:
    """The headline, if the question is a whole post, and what to search for."""
    if len(_SENTENCE_BREAK.findall(question.rstrip())) < 2:
        return "", question
    from quoth.kinds.headline.pasted import question_in

    return question_in(question, shelf) or ("", question)


def _cited(plan: _Plan, outcome: Outcome) -> Answer:
    request, shelf = plan.task.request, plan.task.shelf
    kind, told = str(request.kind), {"headline": plan.headline} if plan.headline else {}
    if isinstance(outcome, NoAnswer):
        return Answer(
            id=request.id, kind=kind, method=request.method, no_answer=outcome, details=told
        )
    return Answer(
        id=request.id,
        kind=kind,
        method=request.method,
        quotes=tuple(citation.quote(outcome, p, explain=request.explain) for p in outcome.picks),
        sources=tuple(
            citation.source(document, _whole_text(document, shelf) if request.with_text else None)
            for document in citation.cited_documents(outcome)
        ),
        details=told | outcome.details,
    )


def _whole_text(document: Document, shelf: Shelf) -> str:
    whole = shelf.index.document(document.id) if document.is_excerpt and shelf.index else None
    return (whole or document).text
