"""A batch on Ray Data. The cluster only answers: files are read and written on this machine.

So the nodes need share no storage, and an answer that Ray computes twice is still written once.
"""

import logging
import os
import pickle
import secrets
import socket
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias
from unittest.mock import patch
from urllib.parse import urlsplit

from quoth.api.batch_files import Line, answer_schema, as_table, files_in, lines_of, write_parts
from quoth.errors import QuothError, RequestError, ServiceError, SetupError

Reply: TypeAlias = Callable[
    [list[Line]], tuple[list[bytes], int]
]  # the answers, and how many failed

CHUNK_LINES, CHUNK_BYTES = 128, 1 << 20  # a second or so of work, against milliseconds to send it
RETRIES = 10  # of a chunk whose worker is lost; without a bound, one fatal record never ends
_CONNECT_SECONDS = 10
_QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # or under `uv run` Ray uploads the current folder
    "RAY_DATA_DISABLE_PROGRESS_BARS": "1",
}
# Despite its name this holds on Linux too. Otherwise Ray swaps 127.0.0.1 for the outward address.
_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


class Tally(NamedTuple):
    requests: int
    failures: int


def run(
    reply: Reply, source: Path, folder: Path, address: str, workers: int | None = None
) -> Tally:
    """Answer the requests in a file or a folder, in order and each once, into a new folder."""
    if not (find_spec("ray") and find_spec("pyarrow")):
        raise SetupError("--ray needs an extra: pip install 'quoth[ray]'")
    files = [file.absolute() for file in files_in(source)]
    schema = answer_schema(files[0])
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise RequestError(f"{folder} is in use: name a new or empty folder as --output")
    folder.mkdir(parents=True, exist_ok=True)
    requests = failures = 0

    def answers() -> Iterator[Any]:
        nonlocal requests, failures
        for chunk, tally in _answered(partial(_answer, reply, schema), files, workers):
            requests, failures = requests + tally.requests, failures + tally.failures
            yield chunk

    with _connected(address, workers):
        write_parts(answers(), folder, schema)
    return Tally(requests, failures)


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
def _connected(address: str, workers: int | None) -> Iterator[None]:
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


def _answered(answer: Callable[[Any], Any], files: list[Path], most: int | None) -> Iterator[Any]:
    """Each row that passes through Ray is one pickled chunk, so no request's shape can upset it."""
    import ray
    import ray.data

    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    start = ray.data.from_items([{"files": [str(file) for file in files]}])
    start.context.execution_options.preserve_order = True
    start.context.target_max_block_size = 1  # byte: each chunk is a block, and so a task
    here = {"ray.io/node-id": ray.get_runtime_context().get_node_id()}
    chunks = start.map_batches(_read, batch_size=None, num_cpus=0, label_selector=here)
    with warnings.catch_warnings(action="ignore"):  # max_retries is deprecated, with no successor
        answered = chunks.map_batches(
            answer,
            batch_size=None,
            compute=ray.data.TaskPoolStrategy(size=most),
            num_cpus=1,
            max_retries=RETRIES,
        )
    for batch in answered.iter_batches(batch_size=None):
        yield from map(pickle.loads, batch["chunk"])


def _read(batch: Any) -> Iterator[dict[str, list[bytes]]]:
    for name in batch["files"][0]:
        lines, size = [], 0
        with Path(name).open("rb") as stream:
            for line in lines_of(stream):
                lines.append(line)
                size += len(line[1])
                if len(lines) == CHUNK_LINES or size >= CHUNK_BYTES:
                    yield {"chunk": [pickle.dumps(lines)]}
                    lines, size = [], 0
        if lines:
            yield {"chunk": [pickle.dumps(lines)]}


def _answer(reply: Reply, schema: Any, batch: Any) -> dict[str, list[bytes]]:
    lines, failures = reply([line for chunk in batch["chunk"] for line in pickle.loads(chunk)])
    tally = Tally(len(lines), failures)
    return {
        "chunk": [pickle.dumps((as_table(lines, schema) if schema else b"".join(lines), tally))]
    }


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__
