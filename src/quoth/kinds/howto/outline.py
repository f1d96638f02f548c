"""A table as a how-to reader sees it: stretches under headings, lists, and runs of paragraphs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from quoth.document import Block, BlockKind
from quoth.selection.context import announces
from quoth.signals.instruction import IS_INSTRUCTION, instruction_strength
from quoth.text.table import Table

STEP_NUMBER = re.compile(r"(?i:step|part|stage) ?#?(\d{1,3})\b|(\d{1,3})[.)] ")
_BULLET = re.compile(r"(\d{1,3})\D{1,4}$")
_AMOUNT = re.compile(r"\W{0,3}[\d¼-¾⅐-⅞](?![\d.]*[.)] )")
_CODE, _ITEM, _HEADING = map(int, (BlockKind.CODE, BlockKind.ITEM, BlockKind.HEADING))
_LONGEST_BULLET, _LONGEST_AMOUNT = 8, 100  # characters


def is_code(table: Table, row: int) -> bool:
    return table.kinds[row] == _CODE


def is_amount(text: str) -> bool:
    """Whether a line reads like "2 eggs"."""
    return len(text) <= _LONGEST_AMOUNT and _AMOUNT.match(text) is not None


@dataclass(eq=False)
class Run:
    """A list, or the paragraphs between two lists or headings."""

    entries: list[list[int]]  # each item's or paragraph's quotable rows, with all that is under it
    is_list: bool = False
    is_numbered: bool = False

    @property
    def first(self) -> int:
        return self.entries[0][0]

    @property
    def last(self) -> int:
        return self.entries[-1][-1]

    @property
    def rows(self) -> list[int]:
        return [row for entry in self.entries for row in entry]


class _Strengths(dict[int, float]):
    """By row, how surely it tells the reader to do something."""

    def __init__(self, table: Table) -> None:
        self._texts, self._kinds = table.texts, table.kinds

    def __missing__(self, row: int) -> float:
        is_prose = self._kinds[row] != _CODE
        self[row] = strength = instruction_strength(self._texts[row]) if is_prose else 0.0
        return strength


class Outline:
    """Reads only the parts that it is asked about, and each once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.strengths = _Strengths(table)
        self._runs: dict[range, list[Run]] = {}

    def instructs(self, row: int) -> bool:
        return self.strengths[row] >= IS_INSTRUCTION

    def instructing_share(self, entries: list[list[int]]) -> float:
        return sum(any(map(self.instructs, entry)) for entry in entries) / max(len(entries), 1)

    def document(self, number: int) -> range:
        return range(*self.table.document.searchsorted((number, number + 1)).tolist())

    def page(self, row: int) -> range:
        """The rows of the document that holds `row`."""
        return self.document(self.table.document.item(row))

    def section(self, row: int) -> range:
        sections = self.table.section
        return range(sections.item(row), int(sections.searchsorted(sections[row], "right")))

    def quotable(self, rows: range) -> np.ndarray:
        return rows.start + self.table.quotable[rows.start : rows.stop].nonzero()[0]

    def under(self, name: int) -> range:
        """A title, heading or term, and every row under it."""
        end = self.page(name).stop
        outside = (self.table.parent[name + 1 : end] < name).nonzero()[0]
        return range(name, name + 1 + int(outside[0]) if len(outside) else end)

    def headings(self, rows: range) -> list[int]:
        if _HEADING not in self.table.kinds[rows.start : rows.stop]:
            return []
        is_heading = self.table.kind[rows.start : rows.stop] == _HEADING
        return (rows.start + is_heading.nonzero()[0]).tolist()

    def subheadings(self, rows: range) -> list[int]:
        """The outermost headings that divide `rows`. One that spans them all does not count."""
        headings = self.headings(rows)
        while headings:
            parents = self.table.parent[headings].tolist()
            outer = [h for h, above in zip(headings, parents, strict=True) if above < headings[0]]
            if len(outer) > 1 or self.table.quotable[rows.start : outer[0]].any():
                return outer
            headings = headings[1:]
        return []

    def name(self, row: int) -> str:
        """The text of the title, heading or term above a row."""
        above = self.table.above.item(row)
        return self.table.texts[above] if above >= 0 else ""

    def lead_in(self, row: int) -> int | None:
        """The sentence just before `row`, in its section."""
        for earlier in range(row - 1, self.table.section.item(row) - 1, -1):
            if self.table.quotable[earlier]:
                return None if is_code(self.table, earlier) else earlier
        return None

    def may_have_list(self, rows: range) -> bool:
        """A quick test, to spare reading plain prose."""
        return _ITEM in self.table.kinds[rows.start : rows.stop] or any(
            map(STEP_NUMBER.match, self.table.texts[rows.start : rows.stop])
        )

    def runs(self, rows: range) -> list[Run]:
        if rows not in self._runs:
            self._runs[rows] = self._group(self._entries(rows))
        return self._runs[rows]

    def _entries(self, within: range) -> list[list[int]]:
        table, rows = self.table, self.quotable(within)
        is_nested = table.parent[rows] != table.above[rows]
        opens = (table.block[rows] == rows) & ~is_nested
        opens[1:] |= table.section[rows[1:]] != table.section[rows[:-1]]
        opens[:1] = True
        bounds, listed = [*opens.nonzero()[0].tolist(), len(rows)], rows.tolist()
        return [listed[start:end] for start, end in pairwise(bounds)]

    def _group(self, entries: Iterable[list[int]]) -> list[Run]:
        """A list goes on after a note, a command or bullets, which join the item above."""
        table = self.table
        runs: list[Run] = []
        section, open_list, list_start, last_number = -1, -1, -1, 0
        for entry in entries:
            block = table.block_of(entry[0])
            number = self._number(entry[0], block) if block.ordered or block.list_start < 0 else 0
            is_new = section != (section := table.section.item(entry[0]))
            open_list = -1 if is_new else open_list
            is_next = block.list_start == list_start >= 0 or 1 < number == last_number + 1
            if block.kind != _ITEM and not number:
                if is_new or runs[-1].is_list:
                    runs.append(Run([]))
            elif open_list >= 0 and is_next and not self._is_nested(runs[-1], block.list_start):
                runs[open_list].entries[-1] += [
                    r for run in runs[open_list + 1 :] for r in run.rows
                ]
                del runs[open_list + 1 :]
                list_start, last_number = block.list_start, number
            elif not is_new and self._is_nested(runs[-1], block.list_start):
                runs[-1].entries[-1] += entry
                continue
            elif block.ordered or number or open_list < 0 or not runs[open_list].is_numbered:
                open_list, list_start, last_number = len(runs), block.list_start, number
                runs.append(Run([], True, block.ordered or number > 0))
            elif self.table.block_of(runs[-1].first).list_start != block.list_start:
                runs.append(Run([], True))
            runs[-1].entries.append(entry)
        return runs

    def _is_nested(self, run: Run, list_start: int) -> bool:
        """Whether a list is what the last step of `run` announces, though it is not indented."""
        if not run.is_numbered or list_start < 0:
            return False
        step = run.entries[-1]
        own = self.table.block_of(step[0]).list_start
        last = step[0] if len(step) == 1 else self.table.block_rows(step[0])[-1]
        if list_start == own or not announces(self.table.texts[last]):
            return False
        return step[-1] == last or self.table.block_of(step[-1]).list_start == list_start

    def _number(self, row: int, block: Block) -> int:
        """The number that is printed before an item, or that opens a paragraph; else 0."""
        if block.kind == _ITEM:
            text = self.table.document_of(row).text
            found = _BULLET.search(text[max(block.start - _LONGEST_BULLET, 0) : block.start])
        else:
            found = STEP_NUMBER.match(self.table.texts[row]) if block.kind != _CODE else None
        return int(found[found.lastindex or 0]) if found else 0
