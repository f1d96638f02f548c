"""One way to do a task: its steps, the warnings that govern them, and what it needs."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from quoth.document import BlockKind
from quoth.kinds.howto.outline import Outline, is_code
from quoth.signals.instruction import is_caution
from quoth.text.table import Table

_LABEL = re.compile(r"\W{0,3}(?:warning|caution|danger)[:!]", re.IGNORECASE)
_MOST_CAUTIONS = 2  # blocks on each side of a procedure


@dataclass(eq=False)
class Procedure:
    steps: list[list[int]]  # each step's rows, in reading order
    is_prose: bool = False  # whether we, and not the author, cut it into steps
    is_chatty: bool = False  # whether most of its sentences only explain
    before: list[int] = field(default_factory=list)  # warnings that govern it all
    after: list[int] = field(default_factory=list)
    needs: list[int] = field(default_factory=list)  # the first row of each needed thing

    @property
    def first(self) -> int:
        return self.steps[0][0]

    @property
    def last(self) -> int:
        return self.steps[-1][-1]

    @cached_property
    def rows(self) -> list[int]:
        return [row for step in self.steps for row in step]


def is_warning(table: Table, row: int) -> bool:
    """Whether the author set the row apart as a warning."""
    is_marked = table.notice.item(row) == "warning" or _LABEL.match(table.texts[row]) is not None
    return is_marked and not is_code(table, row)


def with_cautions(outline: Outline, procedure: Procedure) -> Procedure:
    """Add the warnings that stand just before and just after the steps."""
    first, last = procedure.first, procedure.last
    earlier = range(first - 1, outline.section(first).start - 1, -1)
    procedure.before = sorted(_cautions(outline.table, earlier, skipped=1))
    procedure.after = _cautions(outline.table, range(last + 1, outline.section(last).stop))
    return procedure


def _cautions(table: Table, rows: range, skipped: int = 0) -> list[int]:
    """Warning blocks from the start of `rows`, past at most `skipped` other blocks."""
    found: list[int] = []
    blocks = 0
    for row in rows:
        if table.block.item(row) != row or not table.quotable[row]:
            continue
        is_prose = table.kinds[row] == BlockKind.PARAGRAPH and table.parent[row] == table.above[row]
        if is_warning(table, row) or (is_prose and is_caution(table.texts[row])):
            found += table.block_rows(row)
            blocks += 1
        else:
            skipped -= 1
        if skipped < 0 or blocks == _MOST_CAUTIONS:
            break
    return found
