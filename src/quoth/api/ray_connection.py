"""Connects to a Ray cluster, or starts one on loopback, with one line for each failure."""

import logging
import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from quoth.errors import QuothError, RequestError, ServiceError

_CONNECT_SECONDS = 10
_QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # or under `uv run` Ray uploads the current folder
    "RAY_DATA_DISABLE_PROGRESS_BARS": "1",
}
# Despite its name this holds on Linux too. Otherwise Ray swaps 127.0.0.1 for the outward address.
_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


@contextmanager
def loopback_only() -> Iterator[None]:
    """Nodes that start in here listen on loopback, want a token, and call no one.

    This must come before Ray is imported, which is when it reads its settings.
    """
    token = {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32)}
    with patch.dict(os.environ, _QUIET | _LOOPBACK | token):
        from ray._private.node import Node

        # With the dashboard and usage reports both off, Ray still starts their process, which
        # queries the clouds' metadata addresses. No setting stops that.
        with patch.object(Node, "start_api_server"):
            yield


@contextmanager
def connected(address: str, workers: int | None) -> Iterator[None]:
    options: dict[str, Any] = {"logging_level": logging.CRITICAL, "log_to_driver": False}
    with ExitStack() as stack:
        if address == "local":
            stack.enter_context(loopback_only())
            options |= {"num_cpus": workers, "include_dashboard": False}
            options |= {"_node_ip_address": "127.0.0.1"}
        else:
            is_here = address != "auto" and _reached(address) in ("127.0.0.1", "::1")
            stack.enter_context(patch.dict(os.environ, _QUIET | (_LOOPBACK if is_here else {})))
        import ray

        stack.callback(ray.shutdown)
        try:
            with _without_stderr():
                ray.init(address, **options)
        except ray.exceptions.AuthenticationError:
            # Ray says the same of a port where something else listens, such as its dashboard.
            advice = "check RAY_AUTH_TOKEN, and that the port is that of the head node's GCS"
            raise ServiceError(f"Ray at {address} refused: {advice}") from None
        except Exception as error:
            raise ServiceError(f"Ray at {address}: {_first_line(error)}") from error
        try:
            yield
        except ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None) or error
            if isinstance(cause, QuothError):
                raise cause from None
            raise ServiceError(f"Ray at {address} gave up: {_first_line(cause)}") from error


@contextmanager
def _without_stderr() -> Iterator[None]:
    """Ray's native code logs each failed attempt to connect, past Python's logging."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def _reached(address: str) -> str:
    """The IP address at which the cluster answers. Ray itself would try for minutes."""
    try:
        parts = urlsplit(f"//{address}")
        if "@" in address or parts.path or not parts.hostname or not parts.port:
            raise ValueError
        with socket.create_connection((parts.hostname, parts.port), _CONNECT_SECONDS) as connection:
            return connection.getpeername()[0]
    except ValueError:
        raise RequestError(
            "--ray takes local, auto or HOST:PORT; run it on one of the cluster's nodes"
        ) from None
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise ServiceError(f"Ray at {address}: cannot connect: {cause}") from None


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__
