"""Dates, numbers and flags as spreadsheets write them."""

import re

from quoth.errors import ReadError
from quoth.readers import dates

_MISSING = frozenset({"n/a", "na", "#n/a", "nan", "null", "none", "-"})
_FLAGS = {"yes": "true", "no": "false", "y": "true", "n": "false"}
_THOUSANDS = re.compile(r"-?\d{1,3}(,\d{3})+")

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
    dated = [(line, r) for line, r in records if "date" in r and not dates.ISO.match(r["date"])]
    _respell_dates(name, dated)


def _respell_dates(name: str, records: list[tuple[int, Record]]) -> None:
    """The column as a whole must show whether the day or the month comes first."""
    readings = dates.readings({record["date"] for _, record in records})
    if any(reading != readings[0] for reading in readings):
        line, record = records[0]
        raise ReadError(
            f"{name}:{line}: dates such as {record['date'][:30]!r} could have the day or the month"
            " first; write them as 2026-05-31"
        )
    for _, record in records if readings else ():
        record["date"] = readings[0][record["date"]]
