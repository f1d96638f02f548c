"""How many of the other posts or reports say a thing too."""

import numpy as np


def other_holders(items: np.ndarray, holders: np.ndarray) -> np.ndarray:
    """For each item, how many holders beside its own have it. Holders ascend."""
    # Sorting values is much quicker than a stable argsort, so each carries its place in low bits.
    bits = len(items).bit_length()
    keys = items.astype(np.uint64) << np.uint64(bits) | np.arange(len(items), dtype=np.uint64)
    keys.sort()
    order, ordered = (keys & np.uint64((1 << bits) - 1)).view(np.int64), keys >> np.uint64(bits)
    holders = holders.take(order)
    is_same = np.zeros(len(items), bool)
    is_same[1:] = ordered[1:] == ordered[:-1]
    numbers = (~is_same).cumsum()
    is_same[1:] &= holders[1:] != holders[:-1]
    others = np.empty(len(items))
    others[order] = np.bincount(numbers, is_same).take(numbers)
    return others
