"""Reads a pipe whose sender may wait for each reply before it sends the next line."""

import queue
import threading
from collections.abc import Iterator
from itertools import chain

from quoth.api.batch_files import Line
from quoth.api.batches import PAUSE

_PAUSE_SECONDS = 0.2  # without a line, after which the sender may be waiting for our replies
_LULL_SECONDS = 0.002  # without a line, after which no request waits for others to join it
_LINES_AHEAD = 256


def bursts(lines: Iterator[Line]) -> Iterator[Iterator[Line]]:
    """Runs of lines that come without a pause.

    Workers read ahead, so they would wait for ever on a sender that waits for a reply. Ending
    the run makes them answer all that has come.
    """
    waiting: queue.Queue[Line | Exception | None] = queue.Queue(_LINES_AHEAD)
    has_ended = False

    def receive() -> None:
        try:
            for line in chain(lines, [None]):
                waiting.put(line)
        except Exception as error:
            waiting.put(error)

    def burst() -> Iterator[Line]:
        nonlocal has_ended
        line = waiting.get()
        while isinstance(line, tuple):
            yield line
            try:
                line = waiting.get(timeout=_LULL_SECONDS)
            except queue.Empty:
                yield PAUSE
                try:
                    line = waiting.get(timeout=_PAUSE_SECONDS)
                except queue.Empty:
                    return
        has_ended = True
        if line:
            raise line

    threading.Thread(target=receive, daemon=True).start()
    while not has_ended:
        yield burst()
