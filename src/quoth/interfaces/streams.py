"""Results go to stdout and all else to stderr, whatever the locale and whoever stops listening."""

import logging
import os
import re
import sys
from contextlib import suppress
from typing import Any

import msgspec

from quoth.interfaces.render.harmless import harmless

ANSWERED, UNANSWERED, FAILED = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports those signals

_RAW_CONTROL = re.compile(rb"\xc2([\x80-\x9f])")  # JSON allows these, but a terminal obeys them


def write(output: str | bytes) -> None:
    """Write to stdout at once: in a terminal's own encoding, and otherwise in UTF-8."""
    if isinstance(output, str):
        output = output.encode(sys.stdout.encoding if sys.stdout.isatty() else "utf-8", "replace")
    sys.stdout.buffer.write(output)
    sys.stdout.buffer.flush()


def flush_or_abandon() -> None:
    """After a failed write, what is still buffered would fail again, noisily, when Python exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def json_line(value: Any) -> bytes:
    encoded = msgspec.json.encode(value)
    return _RAW_CONTROL.sub(lambda found: b"\\u%04x" % found[1][0], encoded) + b"\n"


def write_json(value: Any) -> None:
    write(json_line(value))


def warn(message: str) -> None:
    """One line on stderr."""
    with suppress(OSError):
        sys.stderr.write(f"quoth: {harmless(' '.join(message.split()))}\n")


class WarningLines(logging.Handler):
    """Shows the package's warnings, such as a file that was passed over."""

    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())
