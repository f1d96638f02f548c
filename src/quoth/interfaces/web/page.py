"""Fills the page's templates: the form, one or two answers, and their sources."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from quoth.answer import Answer, Source
from quoth.api.batches import parsed
from quoth.api.collection import Collection
from quoth.document import Document
from quoth.errors import QuothError, RequestError
from quoth.interfaces.clients import answer_for, offer_of
from quoth.interfaces.render.citations import link_to
from quoth.interfaces.render.html import environment
from quoth.interfaces.render.text import plain
from quoth.interfaces.render.view import Sentence, View, view_of
from quoth.interfaces.web.excerpts import Stretch, stretches
from quoth.interfaces.web.replies import status_of
from quoth.plugins import plugins
from quoth.readers import prepare
from quoth.readers.records import request_from
from quoth.request import Request

_TEMPLATES = Path(__file__).with_name("templates")
_FIELDS = ("q", "kind", "words", "method", "compare")


@dataclass(frozen=True)
class Side:
    """One answer, and what is shown of each document that it quotes."""

    view: View
    as_text: str
    sources: Sequence[tuple[Source, Sequence[Stretch], Sequence[Sentence]]]


def whole(collection: Collection, query: Mapping[str, str]) -> tuple[str, int]:
    """The page and its status, with the answer if the address holds a question."""
    form = {name: query.get(name, "") for name in _FIELDS}
    found, status = _results(collection, form) if "q" in query else ("", 200)
    names = {name.rpartition(".")[2] for name in plugins("methods")}
    methods = sorted((names | {form["method"], form["compare"]}) - {"", "auto"})
    choices = [(name, name) for name in ("auto", *methods)]
    values = {"form": form, "methods": choices, "offer": offer_of(collection)}
    return _render("page.html", results=found, **values), status


def results(collection: Collection, body: bytes) -> tuple[str, int]:
    """Only the answers and their status, for a form that brings its own documents."""
    form = parsed(body)
    if not isinstance(form, dict):
        raise RequestError("the form must be a JSON object")
    return _results(collection, form)


def reference(description: Mapping[str, Any]) -> str:
    return _render("reference.html", api=description)


def _results(collection: Collection, form: Mapping[str, Any]) -> tuple[str, int]:
    fields = {name: form.get(name) or None for name in ("kind", "words", "documents")}
    fields |= {"question": form.get("q"), "explain": True, "with_text": True}
    methods = [form.get("method"), *filter(None, [form.get("compare")])]
    try:
        requests = [request_from(fields | {"method": method or None}) for method in methods]
        sides = [_side(collection, request) for request in requests]
    except QuothError as error:
        return _render("results.html", sides=[], error=str(error)), status_of(error)
    return _render("results.html", sides=sides, error=""), 200


def _side(collection: Collection, request: Request) -> Side:
    given = {document.id: document for document in prepare(request.documents)}
    answer = answer_for(collection, replace(request, documents=tuple(given.values())))
    view = view_of(answer, explain=True)
    quoted: dict[str, list[Sentence]] = {}
    for sentence in (s for group in view.groups for e in group.entries for s in e.sentences):
        quoted.setdefault(sentence.quote.document, []).append(sentence)
    sources = []
    for source in answer.sources:
        if sentences := quoted.get(source.id):
            document = given.get(source.id) or collection.document(source.id) or _unkept(source)
            shown = stretches(document, [sentence.quote for sentence in sentences])
            sources.append((source, list(shown), sentences))
    return Side(view, _as_text(answer), sources)


def _unkept(source: Source) -> Document:
    """What a search found is not kept, so its structure is told again from its text."""
    return prepare([Document(text=source.text or "")])[0]


def _as_text(answer: Answer) -> str:
    quotes = tuple(replace(quote, signals=None) for quote in answer.quotes)
    return plain(view_of(replace(answer, quotes=quotes)))


def _render(name: str, **values: Any) -> str:
    return environment(_TEMPLATES).get_template(name).render(values, link_to=link_to)
