"""How well each passage, read under its headings, suits a question."""

from functools import cached_property

import numpy as np

from quoth.signals.match import Match
from quoth.text.change_logs import is_change_log
from quoth.text.passages import passage_owners, passage_vectors
from quoth.text.table import Table

_USUAL_WORDS, _FULL_WORDS = 60, 150  # of a passage
_SATURATION, _LENGTH_SHARE = 1.2, 0.4  # BM25's k1 and b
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
        match = self._match
        norms = 1 - _LENGTH_SHARE + _LENGTH_SHARE / _USUAL_WORDS * self._table.derived(_lengths)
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
        """Cheap enough for every passage: it picks those whose sentences are worth ranking.

        The weights are those of a softmax fitted to the training questions, rounded.
        """
        by_keyword = (0.55 * self.closest + 0.1 * self.inherited**2) @ self._match.weights
        return self.cosine + by_keyword + 0.25 * self.bm25 + self._table.derived(_priors)


def _lengths(table: Table) -> np.ndarray:
    offsets = table.tokens.offsets[table.passage_offsets]
    return (offsets[1:] - offsets[:-1]).astype(np.float32)


def change_logs(table: Table) -> np.ndarray:
    return np.array([is_change_log(document) for document in table.documents])


def _priors(table: Table) -> np.ndarray:
    """A scrap of text, or a line of release notes, seldom answers anything."""
    is_log = table.derived(change_logs)
    words = np.minimum(table.derived(_lengths), _FULL_WORDS)
    return 0.08 * np.log(3 + words) - 0.25 * is_log[table.document[table.passage_offsets[:-1]]]
