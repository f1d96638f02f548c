"""Gathers lines into paragraphs, across columns and pages."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from quoth.readers.outline import MARKER
from quoth.readers.pdf.lines import INDENT, same_type
from quoth.readers.pdf.spans import Span

PARAGRAPH_GAP = 1.15  # times the usual distance between lines
BOX_COLUMNS = 4  # how many columns back an interrupted sentence is looked for
FOOTNOTES = 6  # how many blocks may stand between a paragraph and its rest in the next column

_STOP = re.compile(r"[.!?:;。！？][\"'”’)\]]*$")


@dataclass
class Paragraph:
    lines: list[Span]
    row: bool
    marker: str

    @property
    def last(self) -> Span:
        return self.lines[-1]


def paragraphs_of(columns: list[list[Span]]) -> list[Paragraph]:
    """Also makes each line's `left` its indent, and its `right` the room left at its end."""
    steps = Counter(round((b.y - a.y) / b.size, 1) for c in columns for a, b in pairwise(c))
    # The closest spacing that is common: in a list of one-line paragraphs, the commonest is not it.
    common = [
        s for s, count in steps.items() if 0.9 <= s <= 2.5 and 4 * count >= max(steps.values())
    ]
    leading = min(common, default=1.2) + 0.05
    found: list[Paragraph] = []
    ends: list[Paragraph] = []  # the last of each column
    for column in columns:
        margin = min(span.left for span in column)
        edge = sorted(span.right for span in column)[len(column) * 9 // 10]
        home = None
        for span in column:
            span.left, span.right = span.left - margin, edge - span.right
            if home is None:
                home = _left_open(found, span) or _interrupted(ends, span)
            elif not _continues(home, span, leading):
                home = None
            if home:
                home.lines.append(span)
            else:
                marker = None if span.fixed else MARKER.match(span.text)
                home = Paragraph([span], "\t" in span.text, marker[0] if marker else "")
                found.append(home)
        ends += [home] if home else []
    return found


def _is_short(line: Span, following: Span) -> bool:
    """Whether the next line's first word would have fitted on `line`."""
    word = min(len(following.text.partition(" ")[0]), 20)
    return line.right > (0.6 * word + 1.5) * line.size


def _left_open(found: list[Paragraph], span: Span) -> Paragraph | None:
    """The paragraph that a column's first line goes on with, looking past any footnotes."""
    if "\t" in span.text or MARKER.match(span.text):
        return None
    for paragraph in reversed(found[-FOOTNOTES:]):
        last = paragraph.last
        if same_type(last, span):
            if paragraph.row or _STOP.search(last.text) or last.fixed or last.bold != span.bold:
                return None
            return paragraph if span.text[0].islower() or not _is_short(last, span) else None
        if last.size > span.size:
            break
    return None


def _interrupted(ends: list[Paragraph], span: Span) -> Paragraph | None:
    """The sentence that a column's first line finishes, where a box or a table came between."""
    if not span.text[0].islower() or span.fixed or "\t" in span.text or MARKER.match(span.text):
        return None
    for paragraph in reversed(ends[-BOX_COLUMNS:]):
        last = paragraph.last
        prose = not (paragraph.row or last.fixed or last.bold) and same_type(last, span)
        near = span.page - last.page <= 1
        if prose and near and not _STOP.search(last.text) and not _is_short(last, span):
            return paragraph
    return None


def _continues(paragraph: Paragraph, span: Span, leading: float) -> bool:
    """Whether `span` belongs to the paragraph straight above it."""
    last = paragraph.last
    if paragraph.row or "\t" in span.text:
        return False
    step = (span.y - last.y) / max(span.size, last.size)
    if span.fixed and all(line.fixed for line in paragraph.lines[:2]) and last.fixed:
        return step < 2.2 * leading
    short, lower = _is_short(last, span), span.text[0].islower()
    # Before a small letter, the full stop that ends a full line is an abbreviation's.
    stopped = _STOP.search(last.text) and (short or not lower)
    runs_on = lower and not stopped
    if step > PARAGRAPH_GAP * leading * (1.3 if runs_on and not short else 1):
        return False
    if marker := MARKER.match(span.text):
        # "…as on line\n12. Then" is a sentence's end, where a bullet is always an item.
        outdented = paragraph.marker and span.left <= paragraph.lines[0].left + INDENT * span.size
        if stopped or short or outdented or not marker["number"]:
            return False
    if last.fixed or span.fixed:
        return not (short or stopped)
    if not same_type(last, span):
        return False
    shift = (span.left - last.left) / span.size
    if last.bold != span.bold:
        return not (stopped or short) or (runs_on and not (last.bold and shift > INDENT))
    hangs = paragraph.marker and len(paragraph.lines) == 1
    if shift > INDENT and not hangs and not span.bold:
        return not (stopped or short)
    return runs_on or not short or (span.bold and not stopped)
