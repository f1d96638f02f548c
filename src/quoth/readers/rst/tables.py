"""Cuts grid tables and simple tables into rows of cells."""

import re
from itertools import pairwise
from typing import NamedTuple

GRID_BORDER = re.compile(r"\+(?:[-=]++\+)++")
SIMPLE_BORDER = re.compile(r"=++(?: ++=++){1,60}+")  # every line pays for every column


class Lines(NamedTuple):
    """Consecutive lines of the file, without their common indentation."""

    first: int  # the number of the first
    texts: list[str]


class Row(NamedTuple):
    cells: list[Lines]
    is_header: bool = False


def grid_table(lines: Lines, at: int) -> tuple[list[Row], int]:
    """The rows of the table that starts at `at`, and where it ends."""
    texts = lines.texts
    rows, start, end = [], at + 1, at + 1
    while end < len(texts) and texts[end].startswith(("+", "|")):
        if texts[end][0] == "+":
            body = texts[start:end]
            rows.append(Row(_grid_cells(body, lines.first + start), "=" in texts[end]))
            start = end + 1
        end += 1
    return rows, end


def _grid_cells(body: list[str], first: int) -> list[Lines]:
    if len(body) < 2:  # wide characters shift the columns, and one line needs none
        return [Lines(first, [cell]) for line in body for cell in re.split(r"(?:^| )\||\|$", line)]
    bars = [at for at, char in enumerate(body[0]) if char == "|"]
    edges = [at for at in bars if all(line[at : at + 1] in ("|", "+") for line in body)]
    return [
        Lines(first, [line[left + 1 : right].rstrip(" |") for line in body])
        for left, right in pairwise(sorted({*edges, max(map(len, body))}))
    ]


def simple_table(lines: Lines, at: int) -> tuple[list[Row], int]:
    texts = lines.texts
    starts = [column.start() for column in re.finditer("=+", texts[at])]
    rows: list[Row] = []
    end, headers = at + 1, 0
    while end < len(texts):
        text = texts[end]
        end += 1
        if SIMPLE_BORDER.fullmatch(text):
            if end == len(texts) or not texts[end]:
                break
            headers = len(rows)
        elif text.strip("- ") or not text:
            cells = [text[left:right].rstrip() for left, right in pairwise([*starts, None])]
            if cells[0] or not rows:
                rows.append(Row([Lines(lines.first + end - 1, []) for _ in cells]))
            for cell, part in zip(rows[-1].cells, cells, strict=True):
                cell.texts.append(part)
    return [Row(row.cells, number < headers) for number, row in enumerate(rows)], end
