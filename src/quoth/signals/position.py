"""Where a sentence stands."""

import numpy as np

from quoth.text.table import Table


def numbered_within(groups: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """For each counted row, how many counted rows of its group precede it. Groups ascend."""
    before = np.cumsum(counted) - counted
    return before - before[groups.searchsorted(groups)]


def sentence_numbers(table: Table) -> np.ndarray:
    """Each quotable row's number in its document, from 0."""
    return numbered_within(table.document, table.quotable)
