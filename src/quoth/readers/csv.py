"""CSV and TSV: a document a row if a column holds text, and otherwise one table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from quoth.document import BlockKind, Document
from quoth.errors import ReadError
from quoth.readers import jsonl
from quoth.readers.builder import Builder
from quoth.readers.cells import normalize
from quoth.readers.file import MAX_BYTES, File

DELIMITERS = "\t,;|"
SAMPLE_ROWS = 50  # the delimiter and the header are looked for in this many

# Each field of a document, and the names that its column may have, the likeliest first.
_COLUMNS = {
    "html": ("html",),
    "text": ("text", "body", "content", "answer", "article", "message", "review", "abstract"),
    "title": ("title", "question", "subject", "headline"),
    "url": ("url", "link"),
    "author": ("author", "user", "username"),
    **{name: (name,) for name in ("id", "date", "thread", "reply_to", "score", "accepted")},
}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)

Row = tuple[int, list[str]]  # its first line, and its cells


def read(file: File) -> Iterator[Document]:
    # The default refuses a cell as long as a short book, and can only be raised for everyone.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    text = file.text().rstrip("\x1a")
    hint = _EXCEL_HINT.match(text)
    text = text[hint.end() - 1 :] if hint else text
    delimiter = hint[1] if hint else max(DELIMITERS, key=lambda d: _regularity(text, d))
    rows = _all_rows(file.name, text, delimiter)
    at = _header(rows)
    columns = _columns(rows[at][1]) if rows else {}
    if "text" in columns or "html" in columns:
        records = list(_records(file.name, rows[at:], columns))
        normalize(file.name, records)
        yield from jsonl.documents(file.name, records)
    elif rows:
        yield _table(file.name, rows, at)


def _rows(text: str, delimiter: str, **dialect: Any) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, **dialect)
    line = 1
    for row in reader:
        cells = [cell.strip() for cell in row]
        if any(cells):
            yield line, cells
        line = reader.line_num + 1


def _regularity(text: str, delimiter: str) -> tuple[bool, float, int]:
    """How well `delimiter` makes a table of the first rows."""
    rows = [cells for _, cells in islice(_rows(text[: 1 << 20], delimiter), SAMPLE_ROWS)]
    # Under a header that names a text column, prose is full of other delimiters.
    named = any(_is_header(cells) for cells in rows)
    width, count = max(Counter(map(len, rows)).items(), key=lambda x: x[::-1], default=(1, 0))
    return named, count / len(rows) if width > 1 else 0, width


def _all_rows(name: str, text: str, delimiter: str) -> list[Row]:
    with suppress(csv.Error):
        return list(_rows(text, delimiter, strict=True))
    if delimiter == "\t":  # most programs write TSV with no quoting at all
        return list(_rows(text, delimiter, quoting=csv.QUOTE_NONE))
    rows = list(_rows(text, delimiter))
    if text.count('"') % 2:
        raise ReadError(f"{name}:{rows[-1][0]}: a quotation mark is never closed; is it truncated?")
    return rows


def _columns(header: list[str]) -> dict[str, int]:
    places = {re.sub(r"[ -]", "_", cell.lower()): at for at, cell in reversed([*enumerate(header)])}
    found = {field: [places[n] for n in names if n in places] for field, names in _COLUMNS.items()}
    return {field: at[0] for field, at in found.items() if at}


def _is_header(cells: list[str]) -> bool:
    return bool(_columns(cells).keys() & {"text", "html"})


def _header(rows: list[Row]) -> int:
    """The first row that is about as full as the rest: a title may stand above it."""
    widths = [sum(map(bool, cells)) for _, cells in rows[:SAMPLE_ROWS]]
    if not rows or _is_header(rows[0][1]):
        return 0
    return next(at for at, width in enumerate(widths) if 2 * width > max(widths))


def _records(name: str, rows: list[Row], columns: dict[str, int]) -> Iterator[tuple[int, Any]]:
    header = rows[0][1]
    for line, cells in rows[1:]:
        if any(cells[len(header) :]):
            raise ReadError(
                f"{name}:{line}: {len(cells)} cells under {len(header)} column names;"
                " put quotation marks around text that holds the delimiter"
            )
        record = {
            field: cells[at] for field, at in columns.items() if at < len(cells) and cells[at]
        }
        if "html" in record:
            record.pop("text", None)
        if cells != header and ("text" in record or "html" in record):
            yield line, record


def _table(name: str, rows: list[Row], header: int) -> Document:
    builder = Builder()
    for at, (line, cells) in enumerate(rows):
        kind = BlockKind.CAPTION if at <= header and len(cells) > 1 else BlockKind.ROW
        text = " | ".join(" ".join(cell.split()) for cell in cells).strip(" |")
        if text:
            builder.add(kind, text, line=line)
    return builder.document(id=name, path=name)
