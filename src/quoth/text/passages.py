"""Passages as they are searched: each under its own heading and all the headings above."""

from collections.abc import Callable

import numpy as np

from quoth.text.table import Table
from quoth.text.vectors import unit, vocabulary


def passage_owners(table: Table) -> np.ndarray:
    """The row of each passage's own heading, term or title, or -1."""
    return table.owner[table.passage_offsets[:-1]]


def along_trail(
    table: Table, rows: np.ndarray, value: Callable[[np.ndarray], np.ndarray], combine: np.ufunc
) -> np.ndarray:
    """Combine a value of each row with that of every name above it. Rows may be -1."""
    total = value(rows)
    while (rows := np.where(rows < 0, -1, table.above[rows])).max(initial=-1) >= 0:
        combine(total, value(rows), out=total)
    return total


class Names:
    """The vectors of a table's titles, headings and terms."""

    def __init__(self, table: Table) -> None:
        rows = table.is_name.nonzero()[0]
        self._place = np.full(len(table) + 1, len(rows))
        self._place[rows] = np.arange(len(rows))
        self._vectors = np.zeros((len(rows) + 1, vocabulary().directions.shape[1]), np.float32)
        if len(rows):
            self._vectors[:-1] = table.vectors_of(rows)

    def vectors(self, rows: np.ndarray) -> np.ndarray:
        """Zero for the row -1."""
        return self._vectors.take(self._place[rows], 0)


def passage_vectors(table: Table) -> np.ndarray:
    """A unit vector for each passage: its text, its own heading, and the headings above."""
    trail = unit(along_trail(table, passage_owners(table), table.derived(Names).vectors, np.add))
    return unit(
        table.term_vectors.pooled(table.tokens.offsets[table.passage_offsets]) + 0.5 * trail
    )
