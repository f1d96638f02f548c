"""Runs a target on one input, and keeps the smallest input that shows each fault."""

import os
import re
import signal
import time
import traceback
from collections.abc import Callable
from pathlib import Path

HANG = 10  # seconds of CPU time for one input


class Hang(BaseException):
    """Not an Exception, so that no handler in Quoth takes it for a damaged file."""


def cpu_seconds() -> float:
    """Of this process and its children. The wall clock would count a busy machine's other work."""
    return time.process_time() + sum(os.times()[2:4])


class Trial:
    def __init__(self, target: Callable[[bytes], None], faults: Path) -> None:
        self._target, self._faults = target, faults
        signal.signal(signal.SIGPROF, _interrupt)

    def __call__(self, data: bytes) -> float:
        """The CPU time taken."""
        start = time.thread_time()  # while a timer runs, the process's clock is coarse
        try:
            signal.setitimer(signal.ITIMER_PROF, HANG)
            self._target(data)
        except (Exception, Hang) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            frames = traceback.extract_tb(error.__traceback__)
            last = [f for f in frames if re.search(r"/quoth/|oracles|targets", f.filename)][-1]
            name = f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
            self.keep(name, data, "".join(traceback.format_exception(error, limit=-8)))
        signal.setitimer(signal.ITIMER_PROF, 0)
        return time.thread_time() - start

    def keep(self, name: str, data: bytes, report: str) -> None:
        path = self._faults / name
        if not path.exists() or len(data) < path.stat().st_size:
            self._faults.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            path.with_name(f"{name}.log").write_text(report, "utf-8", "backslashreplace")


def _interrupt(*_: object) -> None:
    raise Hang
