"""The `quoth` command: runs the subcommand, and turns failures into one line and a status."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from traceback import walk_stack
from types import FrameType

import click

from quoth.errors import QuothError
from quoth.interfaces.answer_commands import ask, headline, read, summarize
from quoth.interfaces.batch_command import batch
from quoth.interfaces.library_commands import index, manage
from quoth.interfaces.server_commands import mcp, serve
from quoth.interfaces.streams import (
    ANSWERED,
    FAILED,
    INTERRUPTED,
    PIPE_CLOSED,
    WarningLines,
    flush_or_abandon,
    warn,
    write,
)
from quoth.interfaces.train_commands import train
from quoth.sources import process

_RETRY_SECONDS = 0.002


@click.group(
    commands=[ask, summarize, headline, read, index, manage, batch, train, serve, mcp],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="quoth", message="quoth %(version)s")
def quoth() -> None:
    """Answers in sentences quoted from your own documents, each cited to its exact place."""


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # a service may start us with a stream closed
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    logging.getLogger("quoth").addHandler(WarningLines())
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    try:
        process.claim()
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = INTERRUPTED
    flush_or_abandon()
    gc.freeze()  # or the interpreter walks every object once more on its way out
    sys.exit(status)


def _interrupt(_signal: int, frame: FrameType | None) -> None:
    """Ctrl-C waits for an import to end: raised in one, it is lost or becomes an ImportError."""
    is_importing = any("importlib._bootstrap" in f.f_code.co_filename for f, _ in walk_stack(frame))
    if not is_importing or sys.platform == "win32":
        raise KeyboardInterrupt
    signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.setitimer(signal.ITIMER_REAL, _RETRY_SECONDS)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and give its exit status."""
    try:
        return _invoke(list(arguments))
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as error:
        if os.environ.get("QUOTH_DEBUG"):
            raise
        warn(_explained(error))
        return FAILED


def _invoke(arguments: list[str]) -> int:
    try:
        with quoth.make_context("quoth", arguments) as context:
            return quoth.invoke(context) or ANSWERED
    except click.exceptions.NoArgsIsHelpError as help_page:
        write(help_page.format_message() + "\n")
        return ANSWERED
    except click.exceptions.Exit as stop:  # after --help or --version
        return stop.exit_code


def _explained(error: Exception) -> str:
    if isinstance(error, QuothError):
        return str(error)
    if isinstance(error, click.exceptions.NoSuchCommand):
        return f"{error.format_message()} (quoth --help lists them)"
    if isinstance(error, click.ClickException):
        return error.format_message()
    if isinstance(error, OSError) and error.strerror:
        return ": ".join(filter(None, (str(error.filename or ""), error.strerror.lower())))
    return f"unexpected {type(error).__name__}: {error} (QUOTH_DEBUG=1 shows where)"
