"""Opens the port, and runs the application on it."""

import ipaddress
import signal
import socket
import sys

import uvicorn

from quoth.api.collection import Collection
from quoth.errors import RequestError
from quoth.interfaces.streams import warn
from quoth.interfaces.web.app import build_app

_MOST_CONNECTIONS = 512  # past this, clients get a quick 503 and not a long queue
_USUAL_WORKERS = 4  # at most: each holds the models in memory
_GRACE_SECONDS = 5


def check_exposure(address: str, token: str | None) -> None:
    if not token and not ipaddress.ip_address(address).is_loopback:
        raise RequestError(f"others can reach {address}: set QUOTH_TOKEN, which they must send")


def listen(host: str, port: int, token: str | None) -> socket.socket:
    """Bound before any source is read, so that a taken port is told at once."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        check_exposure(str(address[0]), token)
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0].lower()
        raise RequestError(f"cannot listen on {host}:{port}: {cause}") from None
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(
    listener: socket.socket, collection: Collection, *, token: str | None, workers: int | None
) -> None:
    if workers is None:
        from loky import cpu_count

        workers = min(cpu_count(), _USUAL_WORKERS) if collection.shelf.index else 1
    host, port = listener.getsockname()[:2]
    config = uvicorn.Config(
        build_app(collection, token=token, workers=workers, host=host),
        log_level="warning",
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        server_header=False,
        ws="none",
    )
    warn(f"serving on http://{f'[{host}]' if ':' in host else host}:{port}/ (Ctrl-C stops it)")
    # Uvicorn stops gracefully and then raises the signal again, which would skip Python's clean-up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    uvicorn.Server(config).run(sockets=[listener])
