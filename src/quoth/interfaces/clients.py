"""What a web or MCP client may have: answers from what the operator offers, or from its own text.

Nothing here takes a path or an address from the client.
"""

import dataclasses

from msgspec import Struct

from quoth.answer import Answer
from quoth.api.collection import Collection
from quoth.api.engine import respond
from quoth.document import Document
from quoth.errors import RequestError
from quoth.interfaces.render.notes import counted
from quoth.request import Request

USUAL_REACH = 600  # characters on each side of a citation
MAX_REACH = 20_000


class Context(Struct, frozen=True):
    """The text around a citation: `text` is the document's `text[start:end]`."""

    document: str
    title: str
    start: int
    end: int
    text: str


def answer_for(collection: Collection, request: Request) -> Answer:
    """A request that brings documents is answered from those alone."""
    if not request.documents:
        return collection.respond(request)
    return respond(request, dataclasses.replace(collection.shelf, documents=(), sources=()))


def offer_of(collection: Collection) -> str:
    """What the server answers from, in a few words."""
    shelf = collection.shelf
    searched = len(shelf.sources) - bool(shelf.index)
    parts = [
        counted(len(shelf.documents), "document", "documents") if shelf.documents else "",
        "a library" if shelf.index else "",
        counted(searched, "searched source", "searched sources") if searched else "",
    ]
    return " and ".join(filter(None, parts))


def context_in(document: Document, start: int, end: int, reach: int = USUAL_REACH) -> Context:
    """`document.text[start:end]` with up to `reach` characters on each side, in whole words."""
    text = document.text
    if not 0 <= start <= end <= len(text):
        raise RequestError(f"start and end must lie in order between 0 and {len(text)}")
    if not 0 <= reach <= MAX_REACH:
        raise RequestError(f"reach must be from 0 to {MAX_REACH}")
    first, last = max(0, start - reach), min(len(text), end + reach)
    if first > 0:
        first = next((at for at in range(first, start) if text[at - 1].isspace()), first)
    if last < len(text):
        last = next((at for at in range(last, end - 1, -1) if text[at].isspace()), last)
    return Context(document.id, document.title, first, last, text[first:last])
