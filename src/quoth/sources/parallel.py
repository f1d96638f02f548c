"""An ordered map over every core, for work that is worth starting processes for."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

SERIAL_SECONDS = 0.5  # about what starting workers costs: a shorter job starts none
_TASK_SECONDS = 0.1  # of work in one task, so that sending it costs little
_MAX_TASK = 256  # items
_TASKS_AHEAD = 3  # for each worker: bounds memory, yet rides out one slow item
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_WORKER = "QUOTH_WORKER"


def ordered_map(
    function: Callable[[_Item], _Result],
    items: Iterable[_Item],
    *,
    workers: int | None = None,
    serial_seconds: float = SERIAL_SECONDS,
) -> Iterator[_Result]:
    """Yield `function(item)` for each item, in order, reading only a little ahead.

    The first `serial_seconds` of work are done in this process, so a small job starts no other.
    Items and results must pickle. An exception is raised in its item's turn. Workers never
    import the caller's script, so it needs no `__main__` guard; any thread may call this.
    """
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
        size = min(_MAX_TASK, max(1, int(_TASK_SECONDS * done / spent))) if spent else 1
        yield from _in_workers(function, remaining, workers, size)


def _cores() -> int:
    from multiprocessing import current_process

    from loky import cpu_count

    return 1 if _WORKER in os.environ or current_process().daemon else cpu_count()


def _in_workers(
    function: Callable[[_Item], _Result], items: Iterator[_Item], workers: int, size: int
) -> Iterator[_Result]:
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        workers, initializer=_end_with, initargs=(os.getpid(),), env=_ONE_THREAD | {_WORKER: "1"}
    )
    pending: deque = deque()
    try:
        while True:
            while len(pending) < _TASKS_AHEAD * workers and (task := list(islice(items, size))):
                pending.append(pool.submit(_run, function, task))
            if not pending:
                return
            results, error = pending.popleft().result()
            yield from results
            if error:
                raise error
    finally:
        pool.shutdown(kill_workers=bool(pending))


def _end_with(parent: int) -> None:
    """A worker that outlived a killed parent would hold the parent's pipes open for ever."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":  # on Windows a launcher stands between the two
        threading.Thread(target=watch, daemon=True).start()


def _run(
    function: Callable[[_Item], _Result], task: list[_Item]
) -> tuple[list[_Result], Exception | None]:
    results: list[_Result] = []
    try:
        results.extend(map(function, task))
    except Exception as error:
        return results, error
    return results, None
