"""Documents and requests from JSON objects as users write them."""

import math
from typing import Any, TypeVar

import msgspec

from quoth.document import Document
from quoth.errors import RequestError
from quoth.readers.dates import iso_date
from quoth.readers.shapes import ShapeError, shaped
from quoth.request import Request

_Value = TypeVar("_Value")
_NAMES = ("id", "thread", "reply_to", "author", "title")  # databases often make these numbers


def document_from(obj: Any) -> Document:
    """Null and unknown fields are ignored, and an id may be a number."""
    fields = _fields(obj, "a document")
    # `quoth read` prints an empty file's document with a path and no text.
    if not obj.keys() & {"text", "html"} and not ("path" in fields and "id" in fields):
        found = ", ".join(repr(name)[:30] for name in list(fields)[:8]) or "no field"
        raise RequestError(f"a document needs 'text' or 'html', but this one has {found}")
    if fields.get("text") and fields.get("html"):
        raise RequestError("a document has both 'text' and 'html': give only one")
    for name in _NAMES:
        value = fields.get(name)
        if type(value) in (int, float):
            fields[name] = str(value).removesuffix(".0")
    for name in ("tags", "aliases"):
        if isinstance(fields.get(name), str):
            fields[name] = [fields[name]] if fields[name] else []
    for name in ("score", "accepted"):
        if fields.get(name) == "":
            del fields[name]
    if "date" in fields:
        fields["date"] = _iso_date(fields["date"])
    document = _convert(fields, Document)
    is_number = document.score is None or math.isfinite(document.score)
    return document if is_number else msgspec.structs.replace(document, score=None)


def _iso_date(value: Any) -> str:
    text = str(value).strip()
    if (date := iso_date(text)) is None:
        raise RequestError(f"date: {text[:40]!r} is unclear: write it like 2026-05-31")
    return date


def request_from(obj: Any) -> Request:
    """Like `document_from`. A string among the documents is a document's text."""
    fields = _fields(obj, "a request")
    documents = {name: _documents(name, fields.pop(name, [])) for name in ("documents", "seen")}
    if isinstance(fields.get("within"), str):
        fields["within"] = [fields["within"]]
    return msgspec.structs.replace(_convert(fields, Request), **documents)


def _fields(obj: Any, what: str) -> dict[str, Any]:
    if not isinstance(obj, dict):
        raise RequestError(f"{what} must be a JSON object, not {str(obj)[:40]!r}")
    return {name: value for name, value in obj.items() if value is not None}


def _documents(name: str, given: Any) -> tuple[Document, ...]:
    if not isinstance(given, list | tuple):
        raise RequestError(f"{name!r} must be a list of documents")
    documents = []
    for position, obj in enumerate(given):
        try:
            documents.append(Document(text=obj) if isinstance(obj, str) else document_from(obj))
        except RequestError as error:
            raise RequestError(f"{name}[{position}]: {error}") from None
    return tuple(documents)


def _convert(fields: dict[str, Any], shape: type[_Value]) -> _Value:
    try:
        return shaped(fields, shape)
    except ShapeError as error:
        raise RequestError(str(error)) from None
