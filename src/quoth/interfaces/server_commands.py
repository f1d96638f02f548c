"""`quoth serve` and `quoth mcp`."""

import os
import signal
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

import click

import quoth
from quoth.errors import RequestError, SetupError
from quoth.interfaces import options
from quoth.interfaces.options import named, option, settings_of
from quoth.interfaces.streams import INTERRUPTED

_OFFERED = (*options.READING, options.LIBRARY, options.SEARCH, options.BACKGROUND, options.MODEL)


@click.command(
    params=[
        *_OFFERED,
        option(
            "--host", "ADDRESS", "Any but a loopback address needs a token.", default="127.0.0.1"
        ),
        option(
            "--port",
            "N",
            "Default: 8000. 0 picks a free one.",
            type=click.IntRange(0, 65535),
            default=8000,
        ),
        option(
            "--token", "SECRET", "What clients must send.", envvar="QUOTH_TOKEN", show_envvar=True
        ),
        option(
            "--workers",
            "N",
            "Processes. Default: up to 4 for a library, else 1.",
            type=click.IntRange(1),
        ),
    ]
)
def serve(
    sources: Sequence[str],
    host: str,
    port: int,
    token: str | None,
    workers: int | None,
    **given: Any,
) -> None:
    """Serve a web page and an HTTP API."""
    from quoth.interfaces.web.server import listen, run

    with listen(host, port, token) as listener:
        collection = quoth.Collection(named(sources), **settings_of(given))
        run(listener, collection, token=token, workers=workers)


@click.command(params=[*_OFFERED])
def mcp(sources: Sequence[str], **given: Any) -> None:
    """Serve an agent over the Model Context Protocol.

    It speaks on standard input and output.
    """
    if not find_spec("mcp"):
        raise SetupError("quoth mcp needs an extra: pip install 'quoth[mcp]'")
    if "-" in sources:
        raise RequestError("standard input carries the protocol, so it cannot be a source")
    from quoth.interfaces.mcp_server import build_server

    server = build_server(quoth.Collection(named(sources), **settings_of(given)))
    # An orderly stop would wait for the SDK's thread, which reads stdin until the client closes it.
    signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        server.run()
    except* BrokenPipeError:
        raise BrokenPipeError from None
