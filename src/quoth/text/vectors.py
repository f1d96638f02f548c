"""Static vectors for English terms, with what else is known of each term in general."""

from collections.abc import Iterable
from functools import cache, cached_property
from itertools import repeat

import numpy as np

from quoth.models import DATA
from quoth.text.languages import ENGLISH, stemmer
from quoth.text.tokens import Tokens
from quoth.text.wordlist import known_terms

UNKNOWN = 0  # the row of every term that has none of its own; its vector is zero
RAREST = 0.05  # uses in a million words: what a term counts as if general English lacks it
_LARGEST_PRODUCT = 1 << 18  # multiplications


class Vocabulary:
    """The shipped table. A term's vector is `directions[row] * scales[row]`."""

    def __init__(self) -> None:
        self._rows = known_terms()
        self.directions = np.asarray(np.load(DATA / "vectors.npy", mmap_mode="r"))
        columns = np.load(DATA / "terms.npy")
        self.scales, self.lengths, self.per_million = columns[:3]
        # The chance that a text which answers a question with this term has the term too.
        self.necessity = columns[3]
        # How surely the term names a thing that one can touch, from 0 to 1.
        self.concreteness = columns[4]

    @cached_property
    def terms(self) -> list[str]:
        return list(self._rows)

    def rows(self, terms: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self._rows.get, terms, repeat(UNKNOWN)), np.intp)

    def rows_of_words(self, words: Iterable[str]) -> np.ndarray:
        return self.rows(map(stemmer(ENGLISH), words))

    def shares(self, rows: np.ndarray, rarity: np.ndarray, occurs: np.ndarray) -> np.ndarray:
        """Each keyword's share of its question, given how rare it is in the documents."""
        # A word that occurs nowhere is more often the asker's own wording than the subject.
        return shares(rarity**0.7 * np.sqrt(self.necessity[rows]) * np.where(occurs, 1, 0.5))

    def meaning(self, rows: np.ndarray) -> np.ndarray:
        """One unit vector for a text with these terms."""
        return unit(self.scales[rows] @ self.directions[rows])

    def vectors(self, rows: np.ndarray) -> np.ndarray:
        vectors = self.directions[rows].astype(np.float32)
        vectors *= self.scales[rows, None]
        return vectors


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()


def shares(weights: np.ndarray) -> np.ndarray:
    """The weights, scaled to add up to one. Zero stays zero."""
    return (weights / max(weights.sum(), 1e-9)).astype(np.float32)


def unit(vectors: np.ndarray) -> np.ndarray:
    """The vectors, along the last axis, scaled to length one. Zero stays zero."""
    return vectors / (np.sqrt(np.vecdot(vectors, vectors)) + 1e-12)[..., None]


def products(many: np.ndarray, few: np.ndarray) -> np.ndarray:
    """`many @ few.T`, in slabs too small for BLAS to start threads, which only double the work."""
    size = max(_LARGEST_PRODUCT // max(few.size, 1), 1)
    if len(many) <= size:
        return many @ few.T
    return np.concatenate([many[at : at + size] @ few.T for at in range(0, len(many), size)])


class TermVectors:
    """The vocabulary's columns for the terms of some tokens, by term number."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        listed = tokens.listed_terms.astype(np.intp)
        self.rows = np.where(listed < len(known_terms()), listed, UNKNOWN)
        self.rows[tokens.english_terms :] = UNKNOWN

    @cached_property
    def directions(self) -> np.ndarray:
        return vocabulary().directions.take(self.rows, 0).astype(np.float32)

    @cached_property
    def scales(self) -> np.ndarray:
        return vocabulary().scales[self.rows]

    @cached_property
    def vectors(self) -> np.ndarray:
        """The more a term tells, the longer its vector, so that a plain sum is a good summary."""
        return self.directions * self.scales[:, None]

    @cached_property
    def lengths(self) -> np.ndarray:
        return vocabulary().lengths[self.rows]

    @cached_property
    def to_unit(self) -> np.ndarray:
        """What scales each direction to length one."""
        return self.scales / (self.lengths + 1e-12)

    @cached_property
    def per_million(self) -> np.ndarray:
        """How frequent each term is in general English."""
        return vocabulary().per_million[self.rows]

    def pooled(self, offsets: np.ndarray, positions: np.ndarray | None = None) -> np.ndarray:
        """A unit vector for each row of `Tokens.matrix`."""
        return unit(self._tokens.matrix(offsets, positions, self.scales) @ self.directions)


def embed(texts: list[str]) -> np.ndarray:
    """A unit vector for each English text."""
    tokens = Tokens(texts)
    return TermVectors(tokens).pooled(tokens.offsets)
