"""A linear model over the hashed n-grams of sentences, in any language.

Saved models hold weights by hash, so a change to the hashing is a change of their format.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from quoth.models import DATA

_BITS = 18
SLOTS = 1 << _BITS
_LONGEST = 3
_MIXER = np.uint32(0x9E3779B1)  # Knuth's multiplier, which moves every bit into the highest ones


def codes(symbols: Iterable[str]) -> np.ndarray:
    """A number for each word, tag or mark, the same in every process."""
    return np.fromiter(map(crc32, map(str.encode, symbols)), np.uint32)


def ngrams(layers: Sequence[np.ndarray], offsets: np.ndarray, endings: np.ndarray) -> csr_array:
    """A row of 1- to 3-grams for each sentence, with its start and its ending as symbols.

    Each layer has a code for every token, such as its word's or its tag's.
    """
    lengths = np.diff(offsets) + 1
    bounds = offsets + np.arange(len(offsets), dtype=offsets.dtype)
    slots = np.empty((bounds[-1], len(layers), _LONGEST), np.int32)
    for number, layer in enumerate(layers):
        symbols = np.insert(layer, offsets[1:], endings) + np.uint32(number)
        gram = np.zeros_like(symbols)
        for size in range(_LONGEST):
            gram = (gram ^ symbols) * _MIXER
            slots[:, number, size] = gram >> (32 - _BITS)
            gram = np.roll(gram, 1)
            gram[bounds[:-1]] = 1
    width = len(layers) * _LONGEST
    values = np.repeat(lengths.astype(np.float32) ** -0.5, lengths * width)
    return csr_array((values, slots.ravel(), bounds * width), (len(lengths), SLOTS))


class NgramModel:
    """`weights` has one for each slot, then the bias."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights.astype(np.float32)

    def log_odds(self, rows: csr_array) -> np.ndarray:
        return rows @ self.weights[:-1] + self.weights[-1]


@cache
def shipped_ngrams(name: str) -> NgramModel:
    with np.load(DATA / f"{name}.npz") as arrays:
        return NgramModel(arrays["weights"])
