"""The `quoth` command: finds the subcommand, and turns failures into one line and a status."""

import gc
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from quoth.errors import QuothError
from quoth.interfaces.streams import FAILED, INTERRUPTED, WarningLines, warn, write

# Each module has `register(app)`. Only the one whose command was typed is imported.
_MODULES = {
    "answer_commands": ("ask", "summarize", "headline", "read"),
    "library_commands": ("index", "library"),
    "batch_command": ("batch",),
    "train_commands": ("train",),
    "server_commands": ("serve", "mcp"),
}
_ALLOCATIONS_PER_COLLECTION = 100_000  # Python's 700 spends a tenth of start-up on finding nothing


def main() -> None:
    # Our matrices are small: BLAS threads would cost more to start than they save.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # a service may start us with a stream closed
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    logging.getLogger("quoth").addHandler(WarningLines())
    status = run(sys.argv[1:])
    gc.freeze()  # or the interpreter walks every object once more on its way out
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and give its exit status."""
    try:
        app = build_app(arguments[0] if arguments else "")
        return app(list(arguments) or ["--help"], prog_name="quoth", standalone_mode=False) or 0
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except Exception as error:
        if os.environ.get("QUOTH_DEBUG"):
            raise
        if message := _explained(error):
            warn(message)
        return FAILED


def build_app(command: str = "") -> typer.Typer:
    """The application with `command`, or with every command if there is no such one."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_quoth)
    for module in [name for name in _MODULES if command in _MODULES[name]] or _MODULES:
        import_module(f"quoth.interfaces.{module}").register(app)
    return app


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        write(f"quoth {version('quoth')}\n")
        raise typer.Exit


def _quoth(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Answers in sentences quoted from your own documents, each cited to its exact place."""


def _explained(error: Exception) -> str:
    if isinstance(error, QuothError):
        return str(error)
    if isinstance(error, typer.TyperException):
        return getattr(error, "format_message", error.__str__)()
    if isinstance(error, OSError) and error.strerror:
        return ": ".join(filter(None, (str(error.filename or ""), error.strerror.lower())))
    return f"unexpected {type(error).__name__}: {error} (QUOTH_DEBUG=1 shows where)"
