"""Turns away requests from other sites, under other names, or without the token."""

import base64
from hmac import compare_digest

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from quoth.interfaces.web.replies import refusal

_OPEN_PATH = "/health"
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_CHALLENGE = {"WWW-Authenticate": 'Basic realm="Quoth: the password is the token"'}
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        b"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


class Guard:
    def __init__(self, app: ASGIApp, token: str | None, host: str) -> None:
        self._app, self._token, self._names = app, token, (*_LOOPBACK_NAMES, host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        refused = scope["type"] == "http" and self._refusal(Headers(scope=scope), scope["path"])
        await (refused or self._app)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers, path: str) -> Response | None:
        host = headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        # A site can point its own name at this machine. It cannot learn the token that way.
        if not self._token and name not in self._names:
            return refusal(403, "forbidden", "this server answers only as localhost")
        origin = headers.get("origin")
        if origin is not None and origin.lower().partition("://")[2] != host:
            return refusal(403, "forbidden", "requests from other sites are refused")
        if self._token and path != _OPEN_PATH:
            sent = _secret(headers.get("authorization", ""))
            if not compare_digest(sent, self._token.encode()):
                message = "send the header 'Authorization: Bearer TOKEN'"
                return refusal(401, "unauthorized", message, headers=_CHALLENGE)
        return None


def _secret(authorization: str) -> bytes:
    """A program sends the token as a bearer. A browser asks for it as a password."""
    scheme, _, value = authorization.partition(" ")
    if scheme.lower() == "bearer":
        return value.strip().encode("latin-1")
    try:
        return base64.b64decode(value).partition(b":")[2] if scheme.lower() == "basic" else b""
    except ValueError:
        return b""
