"""Dates, numbers and flags as spreadsheets write them."""

import re
from contextlib import suppress
from datetime import datetime

from quoth.errors import ReadError

_MISSING = frozenset({"n/a", "na", "#n/a", "nan", "null", "none", "-"})
_FLAGS = {"yes": "true", "no": "false", "y": "true", "n": "false"}
_THOUSANDS = re.compile(r"-?\d{1,3}(,\d{3})+")
_ISO = re.compile(r"\d{4}(-\d\d(-\d\d([T ].*)?)?)?")
_DAYS = (
    *("%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y"),
    *("%Y/%m/%d", "%Y%m%d", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"),
)
_TIME = re.compile(r",? \d{1,2}:\d\d.*")

Record = dict[str, str]


def normalize(name: str, records: list[tuple[int, Record]]) -> None:
    """Respell `score`, `accepted` and `date` in place, as JSON would. Each record has its line."""
    for _, record in records:
        for field in ("score", "accepted", "date"):
            if record.get(field, "").lower() in _MISSING:
                del record[field]
        if flag := record.get("accepted", "").lower():
            record["accepted"] = _FLAGS.get(flag, flag)
        if score := record.get("score"):
            record["score"] = score.replace(",", "" if _THOUSANDS.fullmatch(score) else ".")
    dated = [(line, r) for line, r in records if "date" in r and not _ISO.fullmatch(r["date"])]
    if dated:
        _respell_dates(name, dated)


def _respell_dates(name: str, records: list[tuple[int, Record]]) -> None:
    """The column as a whole must show whether the day or the month comes first."""
    days = {_TIME.sub("", record["date"]) for _, record in records}
    readings = []
    for form in _DAYS:
        with suppress(ValueError):
            readings.append({day: datetime.strptime(day, form).date().isoformat() for day in days})
    if not readings or any(reading != readings[0] for reading in readings):
        line, record = records[0]
        problem = (
            "could have the day or the month first" if readings else "are in no one known form"
        )
        raise ReadError(
            f"{name}:{line}: dates such as {record['date'][:30]!r} {problem};"
            " write them as 2026-05-31"
        )
    for _, record in records:
        record["date"] = readings[0][_TIME.sub("", record["date"])]
