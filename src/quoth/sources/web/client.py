"""The one HTTP client: redirects, logins, retries and limits, and one line for each failure."""

import math
import os
import re
import ssl
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from typing import Any

import httpx2
import msgspec
from httpx2 import URL

from quoth.errors import LimitError, RequestError, ServiceError, SetupError
from quoth.sources.web import pacing, wire
from quoth.sources.web.addresses import is_allowed, is_same_site, parse, secrets_in, shown

NAMED_BYTES, FOUND_BYTES = 128 << 20, 16 << 20  # after decompression
NAMED_SECONDS, FOUND_SECONDS = 60.0, 10.0  # for one request, from connecting to its last byte
MAX_REDIRECTS = 10
RETRIES = 2
FIRST_PAUSE = 0.5  # seconds before a retry; it doubles
_FOUND_WAIT = 2.0  # other results will do, so one is not worth a long wait
_SHORT_SECRET = 6  # letters; fewer may by chance be part of a word
_PASSING = (429, 502, 503, 504)
_REDIRECTS = (301, 302, 303, 307, 308)
_PRINTABLE = re.compile(r"[ -~]*")


@dataclass(frozen=True)
class Access:
    """What a request may do. The default suits an address that a stranger supplied."""

    home: URL | None = None  # the user named this site: it may be private, and gets the login
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    params: Mapping[str, str] = field(default_factory=dict, repr=False)

    def login(self) -> dict[str, str]:
        home = self.home
        if home is None or not home.userinfo:
            return dict(self.headers)
        pair = b64encode(f"{home.username}:{home.password}".encode()).decode()
        return {"Authorization": f"Basic {pair}", **self.headers}

    def secrets(self) -> list[str]:
        values = [value.rpartition(" ")[2] for value in self.login().values()]
        return [*values, *self.params.values(), *(secrets_in(self.home) if self.home else ())]


@dataclass(frozen=True)
class Reply:
    url: URL  # where the redirects ended
    status: int
    headers: httpx2.Headers
    body: bytes = field(repr=False)
    access: Access

    def json(self) -> Any:
        """The body's value, or None if it is not JSON."""
        try:
            return msgspec.json.decode(self.body)
        except (ValueError, msgspec.DecodeError, RecursionError):
            return None

    def checked(self, said: Any = "", advice: str = "") -> "Reply":
        """This reply if it is a success. `said` is the service's own account of a failure."""
        if (
            self.status == httpx2.codes.OK
            or self.status == httpx2.codes.NON_AUTHORITATIVE_INFORMATION
        ):
            return self
        status = f"{self.status} {httpx2.codes.get_reason_phrase(self.status)}".strip()
        raise self.error(f"{status}: {said}" if said else status, advice)

    def error(self, cause: str, advice: str = "") -> ServiceError:
        parts = (f"{shown(self.url)}: {scrubbed(cause, self.access.secrets())}", advice)
        return ServiceError("; ".join(filter(None, parts)))


def get(
    url: URL,
    access: Access,
    params: Mapping[str, Any] | None = None,
    headers: Mapping[str, str] | None = None,
) -> Reply:
    """The last reply to a GET, whatever its status. Having none raises ServiceError."""
    url = url.copy_merge_params(params) if params else url
    for _ in range(MAX_REDIRECTS + 1):
        url = url.copy_with(userinfo=b"", fragment=None)
        reply = _with_retries(url, access, headers or {})
        if reply.status not in _REDIRECTS or "location" not in reply.headers:
            return reply
        try:
            url = parse(url.join(reply.headers["location"]))
        except (ValueError, httpx2.InvalidURL):
            raise reply.error("redirects to something that is not a web address") from None
    raise reply.error(f"more than {MAX_REDIRECTS} redirects")


@contextmanager
def understood(url: URL, service: str) -> Iterator[None]:
    """Turns a reply of another shape than the service documents into one line."""
    try:
        yield
    except RequestError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ServiceError(f"{shown(url)}: the reply is not that of {service}") from error


def header_setting(name: str) -> str:
    """An environment variable whose value goes into a header."""
    value = os.environ.get(name, "").strip()
    if not _PRINTABLE.fullmatch(value):
        raise SetupError(f"{name} must be one line of ASCII")
    return value


def scrubbed(text: str, secrets: Iterable[str]) -> str:
    """What a service said, on one short line, without any secret that it repeats."""
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        edge = r"\b" if len(secret) < _SHORT_SECRET and secret.isalnum() else ""
        text = re.sub(f"{edge}{re.escape(secret)}{edge}", "***", text)
    return " ".join(text.split())[:300].rstrip(".")


def _with_retries(url: URL, access: Access, headers: Mapping[str, str]) -> Reply:
    site = shown(url.copy_with(path="/")).rstrip("/")
    retries, longest = (RETRIES, pacing.LONGEST_WAIT) if access.home else (1, _FOUND_WAIT)
    for attempt in range(retries + 1):
        pacing.wait(site, longest)
        pause = FIRST_PAUSE * 2**attempt
        try:
            reply = _once(url, access, headers)
        except httpx2.RequestError as error:
            # A connection that was kept open may have been dropped meanwhile.
            if attempt < retries and isinstance(
                error, httpx2.RemoteProtocolError | httpx2.ReadError
            ):
                continue
            raise ServiceError(f"{shown(url)}: {_cause(error, access)}") from None
        asked = pacing.asked_wait(reply.headers)
        if reply.status not in _PASSING and not (reply.status == 403 and asked is not None):
            break
        if asked is not None or attempt < retries:
            pacing.hold(site, pause if asked is None else asked)
    return reply


def _once(url: URL, access: Access, headers: Mapping[str, str]) -> Reply:
    is_home = access.home is not None and is_same_site(access.home, url)
    login, keys = (access.login(), access.params) if is_home else ({}, {})
    request = httpx2.Request(
        "GET",
        url.copy_merge_params(keys) if keys else url,
        headers={**_usual_headers(header_setting("QUOTH_CONTACT")), **headers, **login},
        extensions={"seconds": _seconds(access)},
    )
    # What took a secret to get is never stored, so it can reach no one who lacks the secret.
    transport = wire.transport(
        guarded=not (is_home or is_allowed(url)), cached=not (login or keys or secrets_in(url))
    )
    limit, body = NAMED_BYTES if access.home else FOUND_BYTES, bytearray()
    with closing(transport.handle_request(request)) as response:
        response.request = request
        length = response.headers.get("content-length", "")
        is_too_large = length.isdecimal() and float(length) > limit
        for chunk in () if is_too_large else response.iter_bytes():
            body += chunk
            if is_too_large := len(body) > limit:
                break
    if is_too_large:
        raise LimitError(
            f"{shown(url)}: larger than {limit >> 20} MB; download it and name the file"
        )
    return Reply(url, response.status_code, response.headers, bytes(body), access)


@cache
def _usual_headers(contact: str) -> dict[str, str]:
    return {
        "User-Agent": f"Quoth/{version('quoth')} ({contact or 'no contact given'})",
        "Accept": "*/*",
        "Accept-Encoding": "gzip, deflate",
    }


def _seconds(access: Access) -> float:
    try:
        usual = NAMED_SECONDS if access.home else FOUND_SECONDS
        if 0 < (seconds := float(os.environ.get("QUOTH_TIMEOUT") or usual)) < math.inf:
            return seconds
    except ValueError:
        pass
    raise SetupError("QUOTH_TIMEOUT must be a number of seconds")


def _cause(error: httpx2.RequestError, access: Access) -> str:
    if isinstance(error, httpx2.ConnectTimeout):
        return "cannot connect: timed out"
    if isinstance(error, httpx2.TimeoutException):
        return f"no whole reply within {_seconds(access):g} seconds (QUOTH_TIMEOUT)"
    if isinstance(error, httpx2.ConnectError):
        return connection_fault(error)
    if isinstance(error, wire.PrivateAddress | httpx2.ProxyError):
        return str(error)
    return f"the reply is broken: {scrubbed(str(error), access.secrets())}"


def connection_fault(error: BaseException) -> str:
    """Why no connection was made, from the error at the bottom of the chain."""
    while not isinstance(error, ssl.SSLError) and (inner := error.__cause__ or error.__context__):
        error = inner
    if isinstance(error, ssl.SSLCertVerificationError):
        cause = getattr(error, "verify_message", "") or str(error)
        return f"its certificate is not trusted: {cause.rstrip('.')} (SSL_CERT_FILE names a CA)"
    if isinstance(error, ssl.SSLError):
        return "TLS failed: does it speak plain http?"
    return f"cannot connect: {(getattr(error, 'strerror', '') or str(error)).lower()}"
