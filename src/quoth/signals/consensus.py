"""How many of the other posts or reports say a thing too."""

import numpy as np

from quoth.text.spans import opens_run


def term_pairs(
    terms: np.ndarray, rows: np.ndarray, term_count: int
) -> tuple[np.ndarray, np.ndarray]:
    """A number for each two neighbouring terms of one row, and the place of the first."""
    starts = (rows[1:] == rows[:-1]).nonzero()[0]
    return (terms[:-1].astype(np.int64) * term_count + terms[1:]).take(starts), starts


def other_holders(items: np.ndarray, holders: np.ndarray) -> np.ndarray:
    """For each item, how many holders beside its own have it. Holders ascend."""
    # Sorting values is much quicker than a stable argsort, so each carries its place in low bits.
    bits = len(items).bit_length()
    keys = items.astype(np.uint64) << np.uint64(bits) | np.arange(len(items), dtype=np.uint64)
    keys.sort()
    order, ordered = (keys & np.uint64((1 << bits) - 1)).view(np.int64), keys >> np.uint64(bits)
    holders = holders.take(order)
    is_first = opens_run(ordered)
    numbers = is_first.cumsum()
    others = np.empty(len(items))
    others[order] = np.bincount(numbers, opens_run(holders) > is_first).take(numbers)
    return others
