"""Puts a page's spans in reading order: running heads dropped, then column by column."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from quoth.readers.pdf.spans import Span

Line = list[Span]  # on one baseline, left to right

EDGE_LINES = 4  # how many lines at the top or foot of a page may be running heads
RUNNING_PAGES = 3  # a line that recurs in its place on this many pages is one
SET_APART = 1.5  # in ems between baselines; closer lines are of one paragraph
PROSE_WIDTH = 9  # in ems; narrower columns are those of a table, and are read row by row
GUTTERS_TRIED = 6
MAX_COLUMN_DEPTH = 5

_NUMBER = re.compile(r"\d{1,5}")
_FOLIO = re.compile(r"[-–— ]*(page )?(\d{1,4}|[ivx]{1,6})( ?(of|/) ?\d+)?[-–— ]*", re.IGNORECASE)


def lines(spans: list[Span]) -> list[Line]:
    found: list[Line] = []
    for span in sorted(spans, key=lambda span: span.y):
        first = found[-1][0] if found else None
        if first and span.y - first.y < 0.5 * max(span.size, first.size):
            found[-1].append(span)
        else:
            found.append([span])
    return [sorted(line, key=lambda span: span.left) for line in found]


def body_size(spans: list[Span]) -> float:
    """The size of type in which most of the text is set."""
    sizes: Counter[float] = Counter()
    for span in spans:
        sizes[span.size] += len(span.text)
    return sizes.most_common(1)[0][0] if sizes else 1.0


def without_running_heads(pages: list[list[Span]]) -> Iterator[list[Span]]:
    """Each page less its page number and the lines that recur at its top or foot."""
    lined = [lines(page) for page in pages]
    seen: Counter[tuple] = Counter()
    for page in lined:
        edges = page[:EDGE_LINES] + page[-EDGE_LINES:]
        seen.update({key for line in edges for span in line for key in _keys(span)})
    enough = max(2, min(RUNNING_PAGES, len(pages)))
    running = {key for key, count in seen.items() if count >= enough}
    for page in lined:
        page = page[_margin(page, running) :]
        page = page[: len(page) - _margin(page[::-1], running)]
        yield [span for line in page for span in line]


def _keys(span: Span) -> Iterator[tuple]:
    """What stays the same from page to page: the text, or the text with a number that counts on."""
    place = round(span.y / 3)
    yield place, span.text
    for number in _NUMBER.findall(span.text)[:6]:
        yield place, _NUMBER.sub("", span.text), int(number) - span.page


def _margin(inward: list[Line], running: set[tuple]) -> int:
    """How many of a page's lines, counted from one edge, lie outside its body."""
    count = 0
    for index, (line, inner) in enumerate(pairwise(inward[: EDGE_LINES + 1])):
        folio = index == 0 and len(line) == 1 and _FOLIO.fullmatch(line[0].text)
        if not folio and not any(key in running for span in line for key in _keys(span)):
            break
        if abs(line[0].y - inner[0].y) > SET_APART * min(line[0].size, inner[0].size):
            count = index + 1
    return count


def columns(spans: list[Span], depth: int = 0) -> list[list[Line]]:
    """A page as stretches of lines that are each read from top to bottom, in reading order."""
    if not spans:
        return []
    edges = Counter(round(span.left) for span in spans if _is_prose(span))
    margin = min(span.left for span in spans)
    gutters = [edge - 2 for edge, _ in edges.most_common(GUTTERS_TRIED) if edge - 2 > margin]
    gutters.sort(key=lambda x: sum(span.left < x < span.right for span in spans))
    for gutter in gutters if depth < MAX_COLUMN_DEPTH else ():
        parts = _cut(spans, gutter)
        if len(parts) > 1:
            return [column for part in parts for column in columns(part, depth + 1)]
    return [lines(spans)]


def _cut(spans: list[Span], gutter: float) -> list[list[Span]]:
    """Split at a gutter. What crosses it, such as a title, divides the page into bands."""
    parts: list[list[Span]] = [[]]
    downward = sorted(spans, key=lambda span: span.y)
    for crosses, group in groupby(downward, key=lambda span: span.left < gutter < span.right):
        band = list(group)
        left = [span for span in band if span.left < gutter]
        right = [span for span in band if span.left >= gutter]
        if not crosses and _is_column(left) and _is_column(right):
            parts += (left, right, [])
        else:
            parts[-1] += band
    return [part for part in parts if part]


def _is_prose(span: Span) -> bool:
    return span.right - span.left >= PROSE_WIDTH * span.size


def _is_column(spans: list[Span]) -> bool:
    prose = [span for span in spans if _is_prose(span) and not span.fixed]
    letters = sum(len(span.text) for span in prose)
    return len(prose) >= 3 and letters > 0.7 * sum(len(span.text) for span in spans)
