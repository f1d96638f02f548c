"""How much a sentence resembles the others."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from quoth.text.spans import owners_of
from quoth.text.table import Table

_DAMPING = 0.85
_MOST_ROUNDS, _SETTLED = 50, 1e-6


def tfidf(table: Table) -> csr_array:
    """A unit row of content terms for each quotable row; the other rows are empty."""
    weighted = table.tokens.counts.copy()
    rows = owners_of(weighted.indptr)
    weighted.data *= table.quotable[rows] & table.tokens.is_content[weighted.indices]
    holders = np.bincount(weighted.indices, weighted.data > 0, weighted.shape[1])
    weighted.data *= np.log((1 + table.quotable.sum()) / (0.5 + holders))[weighted.indices]
    lengths = np.sqrt(np.bincount(rows, weighted.data**2, len(table)))
    weighted.data /= np.maximum(lengths, 1e-9)[rows]
    return weighted


def pagerank(spread: Callable[[np.ndarray], np.ndarray], size: int) -> np.ndarray:
    """The damped walk's steady state. `spread` passes each node's share to its neighbours."""
    shares = np.full(size, 1 / size)
    for _ in range(_MOST_ROUNDS):
        before, shares = shares, _DAMPING * spread(shares) + (1 - _DAMPING) / size
        if np.abs(shares - before).sum() < _SETTLED:
            break
    return shares


def lexrank(table: Table) -> np.ndarray:
    """Continuous LexRank, with 1 as the usual score.

    The cosine matrix is X times its transpose, so multiplying by each in turn keeps this linear.
    """
    if not len(table):
        return np.zeros(0)
    vectors = table.derived(tfidf)
    transposed = vectors.T
    # A sentence's likeness to itself is left out: it would let an outlier keep its share.
    own = vectors.multiply(vectors).sum(1)

    def cosines_times(values: np.ndarray) -> np.ndarray:
        return vectors @ (transposed @ values) - own * values

    degrees = cosines_times(np.ones(len(table)))
    outflow = (degrees > 1e-4) / np.maximum(degrees, 1e-4)
    return pagerank(lambda shares: cosines_times(shares * outflow), len(table)) * len(table)
