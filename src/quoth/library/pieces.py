"""Cuts a table's documents into the pieces that a library stores."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from quoth.document import Block, BlockKind, Document
from quoth.library.schema import Ancestor, Piece, Span
from quoth.text.table import Table

# Each piece repeats what stands above it, so that must not grow with the document.
MAX_DEPTH, MAX_NAME_LENGTH = 40, 4000
NAMES = (BlockKind.HEADING, BlockKind.TERM)


class Cuts:
    """Where each piece starts: `rows` has its first row, then the number of rows."""

    def __init__(self, table: Table) -> None:
        self._table = table
        in_text = table.kind < BlockKind.TITLE
        passages = table.passage_offsets
        # A passage of bare headings joins the next one, in which there is something to quote.
        bodies = np.unique(table.passage[in_text & ~table.is_name])
        documents = table.document_offsets
        self.rows = np.union1d(documents, passages[bodies + 1])
        self._pieces_of = self.rows.searchsorted(documents).tolist()
        self._owners = table.owner[self.rows[1:] - 1].tolist()
        self._above = table.above.tolist()
        # For each piece, the rows of its heading or term and of those above it, the nearest first.
        self.trails = list(map(self._trail, self._owners))

        text_rows = np.append(np.flatnonzero(in_text), len(table))
        firsts = text_rows[text_rows.searchsorted(self.rows)]
        opens = np.append(in_text & (table.block == np.arange(len(table))), True)
        self._blocks_before = (np.cumsum(opens) - opens)[firsts].tolist()
        self._inside_block = np.where(opens[firsts], -1, np.append(table.start, 0)[firsts]).tolist()

    def numbers(self, document: int) -> range:
        """The numbers of a document's pieces among all. A document without rows has none."""
        return range(self._pieces_of[document], self._pieces_of[document + 1])

    def _trail(self, row: int) -> list[int]:
        rows: list[int] = []
        while row >= 0 and len(rows) < MAX_DEPTH:
            rows.append(row)
            row = self._above[row]
        return rows

    def pieces(self, index: int) -> Iterator[Piece]:
        document, numbers = self._table.documents[index], self.numbers(index)
        text, blocks, marks = document.text, document.blocks, document.marks
        if len(numbers) <= 1:
            whole = Span(0, 0, len(text))
            yield Piece(0, 0, text, 0, blocks, marks, {}, None, (whole, whole, whole, whole))
            return
        base = self._blocks_before[numbers[0]]
        firsts = [self._blocks_before[number] - base for number in numbers] + [len(blocks)]
        starts, continued = self._starts(document, numbers, firsts)
        mark_starts = [mark.start for mark in marks]
        first_marks = [bisect_left(mark_starts, start) for start in starts[:-1]] + [len(marks)]
        for at, spans in enumerate(self._spans(numbers, starts)):
            own, rest = blocks[firsts[at] : firsts[at + 1]], continued[at]
            yield Piece(
                at,
                starts[at],
                text[starts[at] : starts[at + 1]],
                firsts[at],
                own,
                marks[first_marks[at] : first_marks[at + 1]],
                _ancestors(document, (rest, *own) if rest else own, firsts[at]),
                rest,
                spans,
            )

    def _starts(
        self, document: Document, numbers: range, firsts: list[int]
    ) -> tuple[list[int], list[Block | None]]:
        starts, blocks = [0], document.blocks
        continued: list[Block | None] = [None]
        for number, first in zip(numbers[1:], firsts[1:], strict=False):
            if first == len(blocks) and starts[-1] >= blocks[-1].end:
                start, rest = len(document.text), None
            elif (start := self._inside_block[number]) < 0:
                start, rest = blocks[first].start if first < len(blocks) else blocks[-1].end, None
            else:
                block, last = blocks[first - 1], continued[-1]
                known = last if last and last.end == block.end else block
                line = known.line and known.line + document.text.count("\n", known.start, start)
                rest = replace(block, start=start, line=line)
            starts.append(start)
            continued.append(rest)
        return [*starts, len(document.text)], continued

    def _spans(self, numbers: range, starts: list[int]) -> Iterator[tuple[Span, Span, Span, Span]]:
        def span(first: int, last: int) -> Span:
            return Span(first, last, starts[last + 1] - starts[first])

        trails = self.trails[numbers.start : numbers.stop]
        first = {row: at for at, trail in reversed(list(enumerate(trails))) for row in trail}
        last = {row: at for at, trail in enumerate(trails) for row in trail}
        whole = span(0, len(numbers) - 1)
        owners = self._owners[numbers.start : numbers.stop]
        opens = [at for at, owner in enumerate(owners) if not at or owner != owners[at - 1]]
        for start, stop in pairwise([*opens, len(owners)]):
            family, outer, *_ = *(span(first[r], last[r]) for r in trails[start][:2]), whole, whole
            yield from [(span(start, stop - 1), family, outer, whole)] * (stop - start)


def _ancestors(document: Document, own: tuple[Block, ...], first: int) -> dict[int, Ancestor]:
    found: dict[int, Ancestor] = {}
    for block in own:
        above = block.parent
        while 0 <= above < first and above not in found and len(found) < MAX_DEPTH:
            parent = document.blocks[above]
            end = min(parent.end, parent.start + MAX_NAME_LENGTH)
            name = document.text[parent.start : end] if parent.kind in NAMES else ""
            found[above] = Ancestor(parent.kind, name, parent.anchor, parent.parent)
            above = parent.parent
    return found
