"""Maximal marginal relevance (Carbonell and Goldstein 1998)."""

import numpy as np

from quoth.selection.budget import Budget


def mmr(
    budget: Budget, rows: np.ndarray, worth: np.ndarray, vectors: np.ndarray, trade_off: float
) -> list[int]:
    """Fill the budget with the rows that are worth most and least like those already chosen.

    `worth` is from 0 to 1 and `vectors` are of unit length. If no row fits, the best is given.
    """
    words = np.array([budget.table.words(row) for row in rows.tolist()])
    likeness, is_open = np.zeros(len(rows)), np.ones(len(rows), bool)
    while not budget.is_spent and (is_open := is_open & (words <= budget.words)).any():
        gains = np.where(is_open, trade_off * worth - (1 - trade_off) * likeness, -np.inf)
        best = int(gains.argmax())
        budget.take([rows[best]])
        is_open[best] = False
        likeness = np.maximum(likeness, vectors @ vectors[best])
    if not budget.rows and len(rows):
        budget.take([rows[worth.argmax()]], force=True)
    return list(budget.rows)
