"""What lies under the client: the cache, proxies, the guard on addresses and the time limit."""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpx2
from hishel import SqliteStorage
from hishel.httpx2 import CacheTransport
from platformdirs import user_cache_path

from quoth.sources.web.addresses import ALLOW_SETTING, is_public, port_of

CACHE_BYTES = 256 << 20
CACHE_SECONDS = 30 * 86400  # an entry that is not used for so long is dropped
_CONNECT_SECONDS = 5.0  # for each of a host's addresses

# A cache that cannot be written is merely no cache, which is not worth a traceback.
logging.getLogger("hishel").addHandler(logging.NullHandler())


class PrivateAddress(httpx2.TransportError):
    """A search result or a redirect points into a private network."""


def transport(*, guarded: bool, cached: bool) -> httpx2.BaseTransport:
    """A `guarded` transport reaches only public addresses. Threads may share any of them."""
    folder = os.environ.get("QUOTH_CACHE") or str(user_cache_path("quoth"))
    return _transport(guarded, folder if cached and folder != "off" else "", os.getpid())


@cache
def _transport(guarded: bool, folder: str, process: int) -> httpx2.BaseTransport:
    if not folder:
        return _Wire(guarded)
    wire = _transport(guarded, "", process)
    # Two stores, or a search result could be served the private page that the user once named.
    path = Path(folder).expanduser() / "http" / ("found.db" if guarded else "named.db")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        return wire
    storage = SqliteStorage(database_path=path, max_size=CACHE_BYTES, default_tti=CACHE_SECONDS)
    return CacheTransport(wire, storage, rfc=True)


@cache
def _pool(guarded: bool, proxy: str, authorities: str, process: int) -> httpx2.HTTPTransport:
    # A guarded connection is known by its IP address alone. If it were kept, it would serve
    # another name at that address without a check of the certificate.
    limits = httpx2.Limits(max_connections=None, max_keepalive_connections=0 if guarded else 20)
    return httpx2.HTTPTransport(proxy=proxy or None, limits=limits)


class _Wire(httpx2.BaseTransport):
    def __init__(self, guarded: bool) -> None:
        self._guarded = guarded

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        url, proxy = request.url, _proxy_for(request.url)
        pool = _pool(self._guarded, proxy, os.environ.get("SSL_CERT_FILE", ""), os.getpid())
        hosts = [name := url.raw_host.decode()]
        if self._guarded:
            checked = _public_addresses(name, port_of(url))
            hosts = hosts if proxy else checked  # a proxy looks the name up for itself
        clock = _Clock(request.extensions["seconds"])
        try:
            response = _first_to_connect(pool, request, hosts, clock)
        except BaseException:
            clock.stop()
            clock.check()
            raise
        response.stream = _TimedStream(response.stream, clock)
        rules = response.headers.get("cache-control", "")
        if "max-age" not in rules and "expires" not in response.headers:
            # Otherwise the cache guesses, and may serve a changed page for a week.
            response.headers["cache-control"] = f"{rules}, no-cache".lstrip(", ")
        return response


def _proxy_for(url: httpx2.URL) -> str:
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.netloc.decode()):
        return ""
    return proxy if "://" in proxy else f"http://{proxy}"


def _public_addresses(name: str, port: int) -> list[str]:
    """The request then goes to these very addresses, so a second look-up cannot swap them."""
    try:
        found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise httpx2.ConnectError(str(error)) from error
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not all(map(is_public, addresses)):
        raise PrivateAddress(
            f"a private address, which results and redirects reach only if {ALLOW_SETTING} lists it"
        )
    return addresses


def _first_to_connect(
    pool: httpx2.HTTPTransport, request: httpx2.Request, hosts: list[str], clock: "_Clock"
) -> httpx2.Response:
    def send(host: str) -> httpx2.Response:
        clock.check()
        timeout = httpx2.Timeout(clock.seconds, connect=min(clock.seconds, _CONNECT_SECONDS))
        extensions: dict[str, Any] = {"timeout": timeout.as_dict(), "trace": clock.watch}
        if host != (name := request.url.raw_host.decode()):
            extensions["sni_hostname"] = name
        url = request.url.copy_with(host=host)
        return pool.handle_request(
            httpx2.Request("GET", url, headers=request.headers, extensions=extensions)
        )

    for host in hosts[:-1]:
        with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
            return send(host)
    return send(hosts[-1])


class _Clock:
    """Ends a request on time. A socket's own timeout starts anew with every byte that comes."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self._end = seconds, time.monotonic() + seconds
        self._sockets: list[socket.socket] = []
        self._alarm = threading.Timer(seconds, self._hang_up)
        self._alarm.daemon = True
        self._alarm.start()

    def watch(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.complete"):  # a copy, since TLS takes over the original
            self._sockets.append(details["return_value"].get_extra_info("socket").dup())

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise httpx2.ReadTimeout("")

    def stop(self) -> None:
        self._alarm.cancel()
        for copy in self._sockets:
            copy.close()

    def _hang_up(self) -> None:
        for copy in self._sockets:
            with suppress(OSError):
                copy.shutdown(socket.SHUT_RDWR)


class _TimedStream(httpx2.SyncByteStream):
    def __init__(self, stream: Any, clock: _Clock) -> None:
        self._stream, self._clock = stream, clock

    def __iter__(self) -> Iterator[bytes]:
        try:
            for chunk in self._stream:
                self._clock.check()
                yield chunk
        except httpx2.TransportError:
            self._clock.check()
            raise
        self._clock.check()  # a body that the alarm cut short may look whole

    def close(self) -> None:
        self._clock.stop()
        self._stream.close()
