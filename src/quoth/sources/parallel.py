"""An ordered map over every core, for work that is worth starting processes for."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from quoth.errors import RequestError
from quoth.sources import process

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_SECONDS_TO_SPAWN, _SECONDS_TO_FORK = 0.4, 0.08  # a shorter job starts no workers
_TASK_SECONDS = 0.05  # of work in one task, so that sending it costs little
_MAX_TASK = 256  # items
_TASKS_AHEAD = 3  # for each worker: bounds memory, yet rides out one slow item


def ordered_map(
    function: Callable[[_Item], _Result],
    items: Iterable[_Item],
    *,
    workers: int | None = None,
    serial_seconds: float | None = None,
) -> Generator[_Result, None, None]:
    """Yield `function(item)` for each item, in order, reading only a little ahead.

    The first `serial_seconds` of work are done in this process, so a small job starts no other.
    Items and results must pickle. An exception is raised in its item's turn. Workers never
    import the caller's script, so it needs no `__main__` guard; any thread may call this.
    Closing the generator ends its workers.
    """
    if workers is not None and workers < 0:
        raise RequestError(f"workers must be a whole number from 1, not {workers}")
    if serial_seconds is None:
        serial_seconds = _SECONDS_TO_FORK if _may_fork() else _SECONDS_TO_SPAWN
    remaining = iter(items)
    spent, done = 0.0, 0
    for item in remaining:
        if spent >= serial_seconds:
            remaining = chain([item], remaining)
            break
        started = time.perf_counter()
        result = function(item)
        # The first item also pays for imports and models, which says nothing about the rest.
        spent += time.perf_counter() - started if done else 0
        done += 1
        yield result
    else:
        return
    workers = workers or _cores()
    if workers == 1:
        yield from map(function, remaining)
    else:
        yield from _in_workers(function, remaining, workers, _task_size(done, spent))


def _task_size(items: int, seconds: float) -> int:
    return min(_MAX_TASK, max(1, int(_TASK_SECONDS * items / seconds))) if seconds else 1


def _may_fork() -> bool:
    """A fork starts with the models loaded. But a caller's threads may hold locks that it needs."""
    return process.is_ours and sys.platform == "linux"


def _cores() -> int:
    from multiprocessing import current_process

    from loky import cpu_count

    return 1 if process.is_worker or current_process().daemon else cpu_count()


def _in_workers(
    function: Callable[[_Item], _Result], items: Iterator[_Item], workers: int, size: int
) -> Iterator[_Result]:
    from multiprocessing import get_context

    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        workers,
        context=get_context("fork") if _may_fork() else None,
        initializer=process.become_worker,
        initargs=(os.getpid(),),
        env=process.ENVIRONMENT,
    )
    pending: deque = deque()
    breaks: list[Exception] = []
    readable = _until_error(items, breaks)
    try:
        while True:
            while len(pending) < _TASKS_AHEAD * workers and (task := list(islice(readable, size))):
                pending.append(pool.submit(_run, function, task))
            if not pending:
                break
            results, seconds, error = pending[0].result()
            pending.popleft()
            # The first items load models, and later ones may be of another sort.
            size = min(_task_size(len(results), seconds), 2 * size)
            yield from results
            if error:
                raise error
    finally:
        pool.shutdown(kill_workers=bool(pending))
    if breaks:
        raise breaks[0]


def _until_error(items: Iterator[_Item], errors: list[Exception]) -> Iterator[_Item]:
    """If the input breaks off, what was read ahead is still done, as it is without workers."""
    try:
        yield from items
    except Exception as error:
        errors.append(error)


def _run(
    function: Callable[[_Item], _Result], task: list[_Item]
) -> tuple[list[_Result], float, Exception | None]:
    results: list[_Result] = []
    started = time.perf_counter()
    try:
        results.extend(map(function, task))
    except Exception as error:
        return results, 0, error
    return results, time.perf_counter() - started, None
