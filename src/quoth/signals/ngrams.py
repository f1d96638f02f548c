"""A linear model over the hashed n-grams of sentences, in any language.

Saved models hold weights by hash, so a change to the hashing is a change of their format.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from quoth.models import DATA
from quoth.text.spans import owners_of

_BITS = 18
SLOTS = 1 << _BITS
_LONGEST = 3
_MIXER = np.uint32(0x9E3779B1)  # Knuth's multiplier, which moves every bit into the highest ones


def codes(symbols: Iterable[str]) -> np.ndarray:
    """A number for each word, tag or mark, the same in every process."""
    return np.fromiter(map(crc32, map(str.encode, symbols)), np.uint32)


class Ngrams:
    """The 1- to 3-grams of sentences, with each one's start and ending as symbols."""

    def __init__(
        self, layers: Sequence[np.ndarray], offsets: np.ndarray, endings: np.ndarray
    ) -> None:
        """Each layer has a code for every token, such as its word's or its tag's."""
        self.bounds = offsets + np.arange(len(offsets))
        lengths = self.bounds[1:] - self.bounds[:-1]
        self.scales = lengths.astype(np.float32) ** -0.5
        symbols = np.empty((len(layers), self.bounds[-1]), np.uint32)
        places = np.arange(offsets[-1]) + owners_of(offsets)
        for number, layer in enumerate(layers):
            symbols[number][places], symbols[number][self.bounds[1:] - 1] = layer, endings
            symbols[number] += np.uint32(number)
        grams = np.empty((_LONGEST, *symbols.shape), np.uint32)
        grams[0], before = symbols * _MIXER, np.ones_like(symbols)
        for size in range(1, _LONGEST):
            before[:, 1:] = grams[size - 1, :, :-1]
            before[:, self.bounds[:-1]] = 1
            grams[size] = (before ^ symbols) * _MIXER
        # A row for each size and layer, and a column for each symbol.
        self.slots = (grams >> (32 - _BITS)).reshape(_LONGEST * len(layers), -1)

    @cached_property
    def matrix(self) -> csr_array:
        """A row for each sentence, to fit a model to."""
        offsets = (self.bounds * len(self.slots)).astype(np.int32)
        values = self.scales.repeat(np.diff(offsets))
        slots = self.slots.T.astype(np.int32, order="C").ravel()
        return csr_array((values, slots, offsets), (len(self.scales), SLOTS))


class NgramModel:
    """`weights` has one for each slot, then the bias."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights.astype(np.float32)

    def log_odds(self, ngrams: Ngrams) -> np.ndarray:
        sums = np.add.reduceat(self.weights.take(ngrams.slots).sum(0), ngrams.bounds[:-1])
        return sums * ngrams.scales + self.weights[-1]


@cache
def shipped_ngrams(name: str) -> NgramModel:
    with np.load(DATA / f"{name}.npz") as arrays:
        return NgramModel(arrays["weights"])
