"""`quoth batch`: JSON Lines in, JSON Lines out."""

import io
import os
import stat
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quoth.errors import RequestError
from quoth.interfaces import options
from quoth.interfaces.streams import ANSWERED, FAILED, json_line, warn, write

if TYPE_CHECKING:
    from quoth.api.batch_files import Line
    from quoth.api.batches import Job


@click.command(
    params=[
        click.Argument(["file"], default="-", help="One request a line; - is standard input."),
        options.option("--output", "PATH", "Write here, not to stdout.", type=Path),
        options.option("--ray", "ADDRESS", "Run on Ray, into a folder: local, auto or HOST:PORT."),
        options.WORKERS,
        options.LIBRARY,
        options.SEARCH,
        options.WITHIN,
        options.BACKGROUND,
        options.TEMPLATE,
        options.KIND,
        *options.ANSWERING,
        options.MODEL,
    ]
)
def batch(
    file: str, output: Path | None, ray: str | None, workers: int | None, **given: Any
) -> int:
    """Answer one JSON request a line, in order, on every core.

    Options are the defaults for fields that a request leaves out.
    """
    settings = options.settings_of(given)
    from quoth.api.batches import Job

    if ray is None:
        total, failures = _here(Job(**settings), file, output, workers)
    elif file == "-" or output is None or str(output) == "-":
        raise RequestError("--ray needs a FILE to read, and a folder as --output")
    else:
        from quoth.api import cluster

        # A worker has its own current folder.
        settings |= {k: v.absolute() for k, v in settings.items() if isinstance(v, Path)}
        job = Job(**settings)
        total, failures = cluster.run(
            partial(_replies, job), Path(file), output, ray, workers, is_light=job.is_light
        )
    if failures:
        warn(f'{failures} of {total} requests failed: see the lines with an "error"')
    return FAILED if failures else ANSWERED


def _here(job: "Job", file: str, output: Path | None, workers: int | None) -> tuple[int, int]:
    """Answer on this machine. Gives the number of requests, and of those that failed."""
    from quoth.api.batch_files import lines_of
    from quoth.api.batches import groups
    from quoth.interfaces.bursts import bursts
    from quoth.sources.parallel import ordered_map

    failures = total = 0
    with ExitStack() as stack:
        stream = _open(file)
        emit = _writer(output, stream, stack)
        is_file = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
        if is_file:  # a pipe stays open: closing it would wait for the thread that reads it
            stack.enter_context(stream)
        for lines in [lines_of(stream)] if is_file else bursts(lines_of(stream)):
            grouped = groups(lines, lambda line: job.is_light(line[1]))
            for texts, failed in ordered_map(partial(_replies, job), grouped, workers=workers):
                emit(b"".join(texts))
                failures, total = failures + failed, total + len(texts)
    return total, failures


def _replies(job: "Job", lines: list["Line"]) -> tuple[list[bytes], int]:
    """The answers' lines, and how many failed. Workers run this, so they parse and encode too."""
    from quoth.api.batches import Failure, Problem, groups

    grouped = groups((text for _, text in lines), job.is_light)
    results = [result for group in grouped for result in job.each(group)]
    for place, ((number, _), result) in enumerate(zip(lines, results, strict=True)):
        if isinstance(result, Failure) and result.id is None:
            message = f"line {number}: {result.error.message}"
            results[place] = Failure(None, Problem(result.error.code, message))
    return list(map(json_line, results)), sum(isinstance(result, Failure) for result in results)


def _open(file: str) -> io.BufferedReader:
    if file != "-":
        return Path(file).open("rb")
    # Not sys.stdin itself: Python aborts at exit if a thread is still waiting on that.
    return open(sys.stdin.fileno(), "rb", closefd=False)


def _writer(
    output: Path | None, stream: io.BufferedReader, stack: ExitStack
) -> Callable[[bytes], object]:
    if output is None or str(output) == "-":
        return write
    if output.is_file() and os.path.samestat(output.stat(), os.fstat(stream.fileno())):
        raise RequestError(f"{output} is also the input: name another --output")
    file = stack.enter_context(output.open("wb"))

    def emit(line: bytes) -> None:
        file.write(line)
        file.flush()

    return emit
