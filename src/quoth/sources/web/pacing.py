"""Waits as long as a service asks, across all the threads of this process."""

import threading
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

from httpx2 import Headers

from quoth.errors import ServiceError

LONGEST_WAIT = 30.0  # seconds: someone is waiting for an answer, and had better be told
_LONGEST_HOLD = 86400.0

_not_before: dict[str, float] = {}
_lock = threading.Lock()


def hold(name: str, seconds: float) -> None:
    """Let nothing that waits for `name` go ahead for `seconds`."""
    with _lock:
        now = time.monotonic()
        for past in [other for other, end in _not_before.items() if end <= now]:
            del _not_before[past]
        _not_before[name] = max(_not_before.get(name, 0), now + min(seconds, _LONGEST_HOLD))


def wait(name: str, longest: float = LONGEST_WAIT, gap: float = 0) -> None:
    """Sleep until `name` is free, and keep it for `gap` seconds. Too long a wait is an error."""
    while True:
        with _lock:
            left = _not_before.get(name, 0) - time.monotonic()
            if left <= 0:
                if gap:
                    _not_before[name] = time.monotonic() + gap
                return
        if left > longest:
            raise ServiceError(f"{name}: rate limited; try again in {_spoken(left)}")
        time.sleep(left)


def asked_wait(headers: Headers) -> float | None:
    """The seconds that a refusal asks for, in any of the usual ways."""
    with suppress(ValueError, OverflowError):
        if after := headers.get("retry-after", "").strip():
            if after.isdecimal():
                return float(after)
            return max(0.0, parsedate_to_datetime(after).timestamp() - time.time())
        if headers.get("x-ratelimit-remaining") == "0":
            return max(0.0, int(headers.get("x-ratelimit-reset", "")) - time.time())
    return None


def _spoken(seconds: float) -> str:
    return f"{seconds:.0f} seconds" if seconds < 120 else f"{seconds / 60:.0f} minutes"
