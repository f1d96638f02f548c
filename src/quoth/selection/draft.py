"""What a method returns: chosen rows, not yet cited."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from quoth.answer import NoAnswer, Role
from quoth.document import BlockKind
from quoth.text.table import Table


@dataclass(frozen=True)
class Pick:
    """A row to quote. The fields after `span` are those of `Quote`."""

    row: int
    role: Role
    score: float = 0.0
    span: tuple[int, int] | None = None  # in the document's text, if not the row's own
    item: int | None = None
    predicates: tuple[str, ...] | None = None
    agreeing: tuple[str, ...] | None = None
    aspects: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Draft:
    table: Table
    picks: Sequence[Pick]
    details: dict[str, Any] = field(default_factory=dict)
    explain: Callable[[int], dict[str, float]] | None = None  # from a row to its signals


Outcome = Draft | NoAnswer


def points(table: Table, rows: Iterable[int], score: Callable[[int], float]) -> list[Pick]:
    """Rows as points and code. The sentences of one list item share its number."""
    picks = []
    items: dict[int, int] = {}
    for row in rows:
        is_item = table.kinds[row] == BlockKind.ITEM
        item = items.setdefault(table.block[row], len(items) + 1) if is_item else None
        role: Role = "code" if table.kinds[row] == BlockKind.CODE else "point"
        picks.append(Pick(row, role, score(row), item=item))
    return picks
