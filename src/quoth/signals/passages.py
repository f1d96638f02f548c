"""How well each passage, read under its headings, suits a question."""

from functools import cached_property

import numpy as np

from quoth.signals.match import Match
from quoth.text.passages import passage_owners, passage_vectors

_USUAL_PASSAGE_WORDS = 60
_SATURATION, _LENGTH_SHARE = 1.2, 0.6  # BM25's k1 and b
_HEADING_COUNTS_AS = 2  # occurrences in the text


class PassageMatch:
    """Columns with a value for each of the table's passages."""

    def __init__(self, match: Match) -> None:
        self._match, self._table = match, match.table
        self.owners = passage_owners(self._table)

    @cached_property
    def inherited(self) -> np.ndarray:
        """The likest terms in each passage's headings."""
        return self._match.inherited(self.owners)

    @cached_property
    def bm25(self) -> np.ndarray:
        """With headings, and as a share of the most that any passage could score."""
        match, table = self._match, self._table
        lengths = np.diff(table.tokens.offsets[table.passage_offsets])
        norms = 1 - _LENGTH_SHARE + _LENGTH_SHARE * lengths / _USUAL_PASSAGE_WORDS
        counts = match.passage_counts[:-1] / norms[:, None]
        counts += _HEADING_COUNTS_AS * (self.inherited == 1)
        return (counts / (counts + _SATURATION)) @ match.weights

    @cached_property
    def closest(self) -> np.ndarray:
        """The likest terms in each passage or its headings."""
        return np.maximum(self._match.passage_closest[:-1], self.inherited)

    @cached_property
    def cosine(self) -> np.ndarray:
        return self._table.derived(passage_vectors) @ self._match.vector

    @cached_property
    def score(self) -> np.ndarray:
        """Cheap enough for every passage: it picks those whose sentences are worth ranking."""
        return self.bm25 + self.cosine + 0.5 * self.closest @ self._match.weights
