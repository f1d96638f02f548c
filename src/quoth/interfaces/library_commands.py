"""`quoth index` and `quoth library`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import quoth
from quoth.errors import ReadError, RequestError, ServiceError, SetupError
from quoth.interfaces import options
from quoth.interfaces.render.harmless import one_line
from quoth.interfaces.streams import ANSWERED, FAILED, warn, write, write_json

if TYPE_CHECKING:
    from quoth.sources.indexing import OnProgress, Report

_NAMED_FOR_A_REASON = 10  # files; the rest are counted

LibraryPath = Annotated[
    Path, typer.Option("--library", metavar="FOLDER", help="The library's folder.")
]
Format = Annotated[Literal["text", "json"], typer.Option("--format", help="How to write it.")]


def register(app: typer.Typer) -> None:
    app.command()(index)
    group = typer.Typer(help="List or remove a library's sources.")
    group.command("list")(list_sources)
    group.command()(remove)
    app.add_typer(group, name="library")


def index(
    library: LibraryPath,
    sources: options.Sources = None,
    exclude: options.Exclude = None,
    output_format: Format = "text",
) -> int:
    """Add sources to a library, or read what has changed. With no SOURCE, refresh them all."""
    if exclude and not sources:
        raise RequestError("--exclude belongs to a source: name it")
    opened = quoth.Library(library)
    latest: list[Report] = []
    try:
        with _progress(latest) as show:
            if sources:
                named = [options.source_of(argument) for argument in sources]
                report = opened.add(named, exclude=exclude, on_progress=show)
            else:
                report = opened.refresh(on_progress=show)
    except (ReadError, ServiceError, SetupError):
        if not (latest and latest[0].passed_over):
            raise
        _show(latest[0], output_format)  # the others were indexed, and it names the failure
        return FAILED
    _show(report, output_format)
    return ANSWERED


def list_sources(library: LibraryPath, output_format: Format = "text") -> int:
    """Show each source, with how much the library holds of it."""
    for source in quoth.Library(library).sources():
        if output_format == "json":
            write_json(source)
            continue
        facts = [_counted(source.documents, "document")]
        facts += [f"from {_counted(source.files, 'file')}"] * (1 < source.files != source.documents)
        facts += [f"without {', '.join(source.exclude)}"] * bool(source.exclude)
        facts += ["(missing today)"] * source.missing
        write(f"{one_line(source.name)}\t{one_line(' '.join(facts))}\n")
    return ANSWERED


def remove(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE", help="As `list` shows it.")],
    library: LibraryPath,
) -> int:
    """Take sources out of a library. The files themselves are left alone."""
    write(f"{quoth.Library(library).remove(list(dict.fromkeys(sources))).removed:,} removed\n")
    return ANSWERED


@contextmanager
def _progress(latest: list["Report"]) -> Iterator["OnProgress"]:
    """Keeps the report so far in `latest`, and shows it if there is a terminal."""

    def keep(report: "Report") -> None:
        latest[:] = [report]

    if not sys.stderr.isatty():
        yield keep
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = (SpinnerColumn(), *Progress.get_default_columns()[:2], TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Looking for files", total=None)

        def show(report: "Report") -> None:
            keep(report)
            done = report.added + report.changed
            text = f"{_counted(report.documents, 'document')}, {_counted(report.waiting, 'file')}"
            total = done + report.waiting + 1
            bar.update(task, description=f"{text} to go", completed=done, total=total)

        yield show


def _show(report: "Report", output_format: str) -> None:
    by_reason: dict[str, list[str]] = {}
    for name, reason in report.passed_over.items():
        by_reason.setdefault(reason, []).append(name)
    for reason, names in by_reason.items():
        for name in names[:_NAMED_FOR_A_REASON]:
            warn(f"passed over {name}: {reason}")
        if more := len(names[_NAMED_FOR_A_REASON:]):
            warn(f"passed over {more:,} more: {reason}")
    if output_format == "json":
        write_json({name: value for name, value in vars(report).items() if name != "waiting"})
        return
    write(
        f"{report.added:,} added, {report.changed:,} changed, {report.removed:,} removed,"
        f" {report.unchanged:,} unchanged, {len(report.passed_over):,} passed over"
        f" ({_counted(report.documents, 'document')} indexed)\n"
    )


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
