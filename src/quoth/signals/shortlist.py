"""The sentences that are worth ranking for a question, with what their signals share."""

import numpy as np

from quoth.text.spans import spans
from quoth.text.table import Table

_FEWEST_PASSAGES, _MOST_PASSAGES, _MOST_ROWS = 8, 60, 500


class Shortlist:
    """`rows` are the quotable rows of the `best` passages, in reading order.

    By row: its `passage`, its `document` and its `heading`, which may be -1. By token of these
    rows: its place in the table's tokens (`positions`) and its term. Rows start at `offsets`.
    """

    def __init__(self, table: Table, passage_scores: np.ndarray) -> None:
        self.table = table
        usable, has_text = table.derived(_may_answer)
        costs = np.where(has_text, -passage_scores, np.inf)
        count = min(max(_FEWEST_PASSAGES, len(costs) // 4), _MOST_PASSAGES, len(costs))
        best = costs.argpartition(count - 1)[:count]
        best = best[np.lexsort((best, costs[best]))]
        self.best = best[has_text[best]]
        rows, _ = spans(table.passage_offsets, self.best)
        self.rows = rows = rows[usable[rows]][:_MOST_ROWS]
        rows.sort()
        self.passage, self.document = table.passage[rows], table.document[rows]
        self.heading = table.above[rows]
        self.positions, self.offsets = table.tokens.positions(rows)
        self.terms = table.tokens.term_ids.take(self.positions)

    def total(self, token_values: np.ndarray) -> np.ndarray:
        """For each row, the sum of a value that is given for each token."""
        return np.add.reduceat(token_values, self.offsets[:-1], dtype=np.float32)


def _may_answer(table: Table) -> tuple[np.ndarray, np.ndarray]:
    """The rows that may be quoted, and the passages that have one.

    A thread's opening post is a question, so it is quoted only if there is nothing else.
    """
    usable = table.quotable
    if any(opens := [document.opens_thread for document in table.documents]):
        answers = usable & ~np.array(opens)[table.document]
        usable = answers if answers.any() else usable
    return usable, np.logical_or.reduceat(usable, table.passage_offsets[:-1])
