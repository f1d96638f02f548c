"""The JSON values in a text, one after another."""

import json
import re
from collections.abc import Iterator
from typing import Any

from quoth.errors import LimitError, ReadError

VALUE = re.compile(r"[^\s\ufeff\x1a\x1e]")
ELEMENT = re.compile(r"[^\s,\[\]\ufeff\x1a\x1e]")  # of an array, or a value outside any

_DECODER = json.JSONDecoder(strict=False)


def values(
    name: str, text: str, start: re.Pattern[str], line: int = 1
) -> Iterator[tuple[int, Any]]:
    """Each value with its line. `start` finds the next, and `text` begins on `line`."""
    at = counted = 0
    while found := start.search(text, at):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        try:
            value, at = _DECODER.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            is_cut = error.msg.startswith("Unterminated") or not VALUE.search(text, error.pos)
            cause = "it is truncated; save it again" if is_cut else error.msg
            # A line of JSON Lines that lacks its end only fails on the next.
            line += text.count("\n", counted, error.pos) if start is VALUE else 0
            raise ReadError(f"{name}:{line}: not valid JSON: {cause}") from None
        except (RecursionError, ValueError):
            problem = "this JSON is nested too deeply, or has a number of thousands of digits"
            raise LimitError(f"{name}:{line}: {problem}") from None
        yield line, value
