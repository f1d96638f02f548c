"""Arrays that are cut into consecutive spans, such as the tokens of rows."""

import numpy as np


def spans(offsets: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each chosen `range(offsets[i], offsets[i + 1])`, joined, and where each one starts."""
    starts = offsets[chosen]
    sizes = offsets[1:][chosen] - starts
    bounds = np.zeros(len(chosen) + 1, np.int32)
    sizes.cumsum(out=bounds[1:])
    return np.arange(bounds[-1]) + (starts - bounds[:-1]).repeat(sizes), bounds


def owners_of(offsets: np.ndarray) -> np.ndarray:
    """For each place up to the last offset, the number of the span that holds it."""
    return np.arange(len(offsets) - 1).repeat(offsets[1:] - offsets[:-1])


def opens_run(values: np.ndarray) -> np.ndarray:
    """Whether each value is the first of a run of equal ones."""
    opens = np.empty(len(values), bool)
    opens[:1] = True
    np.not_equal(values[1:], values[:-1], opens[1:])
    return opens
