"""JSON replies. A failure has the same shape here as in a batch."""

from collections.abc import Mapping
from typing import Any

import msgspec
from starlette.responses import Response

from quoth.api.batches import Failure, Problem
from quoth.errors import QuothError

_STATUSES = {"bad_request": 400, "unreadable": 400, "too_large": 413, "service": 502}
_UNAVAILABLE = 503  # a library or a model is unusable, which is no fault of the request


def json_reply(value: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(value), status, headers, "application/json")


def refusal(
    status: int, code: str, message: str, *, headers: Mapping[str, str] | None = None
) -> Response:
    return json_reply(Failure(None, Problem(code, message)), status, headers)


def status_of(error: QuothError) -> int:
    return _STATUSES.get(error.code, _UNAVAILABLE)
