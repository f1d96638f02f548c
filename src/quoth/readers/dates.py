"""Dates as people, spreadsheets and services write them, made ISO 8601."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime

ISO = re.compile(r"\d{4}(?:-\d\d(?:-\d\d(?:[T ]|$)|$)|$)")

_EPOCH = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")  # in seconds or milliseconds
_TIME = re.compile(r",? \d{1,2}:\d\d.*")
_CLEAR = (
    *("%Y/%m/%d", "%Y-%m-%d", "%Y%m%d", "%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%d-%b-%Y"),
    *("%b %d, %Y", "%B %d, %Y", "%a, %d %b %Y"),
)
# 01/02/2026 means two different days.
_UNCLEAR = ("%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%d-%m-%Y", "%m-%d-%Y")


def timestamp(seconds: float) -> str:
    """Of a time since 1970. Services give 0 for none."""
    return datetime.fromtimestamp(seconds, UTC).isoformat("T", "seconds") if seconds else ""


def iso_date(text: str) -> str | None:
    """None unless `text` is in a form that has one meaning."""
    if not text or ISO.match(text):
        return text
    if epoch := _EPOCH.fullmatch(text):
        return timestamp(int(epoch[1]))
    for form in _CLEAR:
        with suppress(ValueError):
            return _day(text, form)
    return None


def readings(column: Collection[str]) -> list[dict[str, str]]:
    """Each way to read all of the dates with the day first, or all with the month first."""
    found = []
    for form in _UNCLEAR:
        with suppress(ValueError):
            found.append({text: _day(text, form) for text in column})
    return found


def _day(text: str, form: str) -> str:
    return datetime.strptime(_TIME.sub("", text), form).date().isoformat()
