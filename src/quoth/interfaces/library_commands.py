"""`quoth index` and `quoth library`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import quoth
from quoth.errors import ReadError, RequestError, ServiceError, SetupError
from quoth.interfaces import options
from quoth.interfaces.render.harmless import one_line
from quoth.interfaces.streams import ANSWERED, FAILED, warn, write, write_json

if TYPE_CHECKING:
    from quoth.sources.indexing import OnProgress, Report

_NAMED_FOR_A_REASON = 10  # files; the rest are counted

_LIBRARY = options.option("--library", "FOLDER", "The library's folder.", type=Path, required=True)


@click.command(params=[options.SOURCES, _LIBRARY, options.EXCLUDE, options.TEXT_OR_JSON])
def index(sources: Sequence[str], library: Path, exclude: Sequence[str], output_format: str) -> int:
    """Add sources to a library, or read what has changed. With no SOURCE, refresh them all."""
    if exclude and not sources:
        raise RequestError("--exclude belongs to a source: name it")
    opened = quoth.Library(library)
    latest: list[Report] = []
    try:
        with _progress(latest) as show:
            if sources:
                named = options.named(sources)
                report = opened.add(named, exclude=exclude or None, on_progress=show)
            else:
                report = opened.refresh(on_progress=show)
    except (ReadError, ServiceError, SetupError):
        if not (latest and latest[0].passed_over):
            raise
        _show(latest[0], output_format)  # the others were indexed, and it names the failure
        return FAILED
    _show(report, output_format)
    return ANSWERED


@click.group("library")
def manage() -> None:
    """List or remove a library's sources."""


@manage.command("list", params=[_LIBRARY, options.TEXT_OR_JSON])
def list_sources(library: Path, output_format: str) -> int:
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


@manage.command(params=[_LIBRARY])
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...", help="As `list` shows it.")
def remove(sources: Sequence[str], library: Path) -> int:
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
    # A worker that is forked from here must not write through the bar, whose lock may be held.
    direct: dict[str, Any] = {"redirect_stdout": False, "redirect_stderr": False}
    with Progress(*columns, console=Console(stderr=True), transient=True, **direct) as bar:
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
