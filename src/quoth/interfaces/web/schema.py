"""The OpenAPI description. Its shapes come from the types that are really sent."""

from typing import Any

import msgspec

from quoth.answer import Answer
from quoth.api.batches import Failure
from quoth.document import Document
from quoth.interfaces.clients import Context
from quoth.request import Request

(_REQUEST, _ANSWER, _CONTEXT, _DOCUMENTS, _FAILURE), _COMPONENTS = msgspec.json.schema_components(
    [Request, Answer, Context, list[Document], Failure], ref_template="#/components/schemas/{name}"
)
_FAILURES = {
    400: "The request makes no sense.",
    401: "The token is missing or wrong.",
    403: "The Host or Origin is another site's.",
    404: "No document has this id.",
    413: "The request is too large.",
    502: "A search service failed.",
    503: "A library, a model or a worker is unusable.",
}
_EXAMPLE = {
    "question": "When does the ferry leave?",
    "documents": [{"text": "The island has no cars. The ferry leaves at nine every morning."}],
}


def _json(shape: dict[str, Any], **more: Any) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": shape, **more}}}


def _responses(description: str, shape: dict[str, Any], *failures: int) -> dict[str, Any]:
    described = {str(n): {"description": _FAILURES[n], **_json(_FAILURE)} for n in failures}
    return {"responses": {"200": {"description": description, **_json(shape)}, **described}}


ASK = {
    "requestBody": {"required": True, **_json(_REQUEST, example=_EXAMPLE)},
    **_responses("The answer.", _ANSWER, 400, 401, 403, 413, 502, 503),
}
CONTEXT = _responses("The text.", _CONTEXT, 400, 401, 403, 404, 503)
READ = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    },
    **_responses("The documents.", _DOCUMENTS, 400, 401, 403, 413, 503),
}
HEALTH = {"security": [], **_responses("The server is up.", {"type": "object"}, 403)}


def complete(description: dict[str, Any], *, needs_token: bool) -> None:
    """Put our shapes in place of FastAPI's, whose status 422 is never sent."""
    description["components"] = {"schemas": _COMPONENTS}
    for operations in description["paths"].values():
        for operation in operations.values():
            operation["responses"].pop("422", None)
    if needs_token:
        bearer = {"type": "http", "scheme": "bearer"}
        description["components"]["securitySchemes"] = {"token": bearer}
        description["security"] = [{"token": []}]
