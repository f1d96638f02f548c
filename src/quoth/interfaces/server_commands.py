"""`quoth serve` and `quoth mcp`."""

from importlib.util import find_spec
from typing import Annotated

import typer

import quoth
from quoth.errors import RequestError, SetupError
from quoth.interfaces import options
from quoth.interfaces.options import settings_of, source_of


def register(app: typer.Typer) -> None:
    app.command()(serve)
    app.command()(mcp)


def serve(
    sources: options.Sources = None,
    library: options.LibraryPath = None,
    search: options.Search = None,
    within: options.Within = None,
    exclude: options.Exclude = None,
    background: options.Background = None,
    model: options.Model = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but a loopback address needs a token.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")
    ] = 8000,
    token: Annotated[
        str | None,
        typer.Option(metavar="SECRET", envvar="QUOTH_TOKEN", help="What clients must send."),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Processes. Default: up to 4 for a library, else 1."),
    ] = None,
) -> None:
    """Serve a web page and an HTTP API."""
    settings = settings_of(locals())
    from quoth.interfaces.web.server import listen, run

    with listen(host, port, token) as listener:
        collection = quoth.Collection(map(source_of, sources or ()), **settings)
        run(listener, collection, token=token, workers=workers)


def mcp(
    sources: options.Sources = None,
    library: options.LibraryPath = None,
    search: options.Search = None,
    within: options.Within = None,
    exclude: options.Exclude = None,
    background: options.Background = None,
    model: options.Model = None,
) -> None:
    """Serve an agent over the Model Context Protocol, on standard input and output."""
    settings = settings_of(locals())
    if not find_spec("mcp"):
        raise SetupError("quoth mcp needs an extra: pip install 'quoth[mcp]'")
    if "-" in (sources or ()):
        raise RequestError("standard input carries the protocol, so it cannot be a source")
    from quoth.interfaces.mcp_server import build_server

    build_server(quoth.Collection(map(source_of, sources or ()), **settings)).run()
