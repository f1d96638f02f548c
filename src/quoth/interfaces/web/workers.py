"""Runs the work of a request off the event loop: in threads, or in a process for each core."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from typing import Any, Concatenate, ParamSpec, TypeVar

from quoth.api.collection import Collection
from quoth.errors import SetupError
from quoth.sources import process

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_THREADS = 8  # they share one core, but may be waiting for a search service

_adopted: Collection  # in a worker


class Workers:
    def __init__(self, collection: Collection, count: int) -> None:
        self._collection, self._count = collection, count
        self._pool = self._start()

    async def run(
        self,
        function: Callable[Concatenate[Collection, _Arguments], _Result],
        *arguments: _Arguments.args,
        **_: _Arguments.kwargs,
    ) -> _Result:
        """`function(collection, *arguments)`, all of which must pickle."""
        pool, loop = self._pool, asyncio.get_running_loop()
        if self._count == 1:
            return await loop.run_in_executor(pool, _call, function, arguments, self._collection)
        try:
            return await loop.run_in_executor(pool, _call, function, arguments)
        except BrokenExecutor:
            if pool is self._pool:
                self._pool = self._start()
            raise SetupError(
                "a worker was stopped, perhaps for lack of memory: ask again"
            ) from None

    def close(self) -> None:
        self._pool.shutdown()

    def _start(self) -> Executor:
        if self._count == 1:
            return ThreadPoolExecutor(_THREADS)
        from loky import ProcessPoolExecutor

        return ProcessPoolExecutor(
            self._count,
            initializer=_adopt,
            initargs=(self._collection, os.getpid()),
            env=process.ENVIRONMENT,
        )


def _adopt(collection: Collection, parent: int) -> None:
    global _adopted
    _adopted = collection
    process.become_worker(parent)


def _call(
    function: Callable[..., Any], arguments: tuple, collection: Collection | None = None
) -> Any:
    return function(collection or _adopted, *arguments)
