"""Passages as they are searched: each under its own heading and all the headings above."""

from collections.abc import Callable

import numpy as np

from quoth.text.table import Table
from quoth.text.vectors import unit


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


def passage_vectors(table: Table) -> np.ndarray:
    """A unit vector for each passage: its text, its own heading, and the headings above."""
    names = np.flatnonzero(table.is_name)
    place = np.full(len(table) + 1, len(names))
    place[names] = np.arange(len(names))
    vectors = table.vectors_of(names)
    vectors = np.vstack([vectors, np.zeros((1, vectors.shape[1]), np.float32)])
    owners = passage_owners(table)
    trail = unit(along_trail(table, owners, lambda rows: vectors[place[rows]], np.add))
    return unit(
        table.term_vectors.pooled(table.tokens.offsets[table.passage_offsets]) + 0.5 * trail
    )
