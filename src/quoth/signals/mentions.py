"""Where a table names a term."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from quoth.signals.spellings import Spellings, among
from quoth.text.table import Table
from quoth.text.vectors import UNKNOWN, unit, vocabulary

_MOST_READ = 5000  # characters of one row
_MOST_PLACES = 20  # of one name in one row


class Mention(NamedTuple):
    text: str  # of the whole row
    start: int
    end: int
    name: int  # which of the term's names it is
    is_exact: bool  # false for a kindred word

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]


class Mentions:
    """The places of any of `names`, of which the first is the term as it was asked.

    `rows`, `first` and `last` have an entry for each run of tokens that may be a mention: its row,
    and the positions of its first and last token. `in_row` has the last word.
    """

    def __init__(self, table: Table, names: Sequence[str]) -> None:
        self.table, self.names = table, names
        offsets = table.tokens.offsets
        self._spellings = asked, *_ = [Spellings(table.tokens, name) for name in names]
        if asked.words:
            runs = [run for spellings in self._spellings for run in spellings.runs()]
            first, last = runs[0] if len(runs) == 1 else _merged(runs)
            rows: np.ndarray = np.asarray(offsets.searchsorted(first, "right")) - 1
            kept = last < offsets[1:][rows]
        else:  # signs alone, such as ->>
            rows = np.flatnonzero([names[0] in text for text in table.texts])
            first = last = offsets[rows]
            kept = np.ones(len(rows), bool)
        if asked.prefix or asked.suffix:
            signed = [row for row in np.unique(rows).tolist() if self.in_row(row)]
            kept &= np.isin(rows, signed)
        self.rows, self.first, self.last = rows[kept], first[kept], last[kept]

    @cached_property
    def terms(self) -> list[int]:
        """The table's terms that the names are made of."""
        spellings = (spelling for name in self._spellings for spelling in name.spellings)
        words = [number for spelling in spellings for word in spelling for number in word]
        return sorted(set(self.table.tokens.term_of_word[words].tolist()))

    @cached_property
    def counts(self) -> np.ndarray:
        """How many mentions each row has."""
        return np.bincount(self.rows, minlength=len(self.table))

    def in_row(self, row: int) -> list[Mention]:
        return self.in_text(self.table.texts[row])

    def in_text(self, text: str) -> list[Mention]:
        """In reading order."""
        text = text if text.isascii() else unicodedata.normalize("NFC", text)
        lower = text[:_MOST_READ].replace("İ", "i").lower()  # the one letter that would grow
        return sorted(
            Mention(text, start, end, number, name.is_exact(lower[start:end]))
            for number, name in enumerate(self._spellings)
            for start, end in islice(name.places(lower), _MOST_PLACES)
        )

    def vectors_without(self, rows: np.ndarray) -> np.ndarray:
        """A unit vector of what each row says besides the term. Each row must have a word."""
        terms, offsets = self.table.tokens.terms_in(rows)
        known = self.table.term_vectors.rows[terms]
        known[among(terms, [-1, *self.terms])] = UNKNOWN
        # Summing with a matrix is several times as fast as np.add.reduceat.
        weights = csr_array((vocabulary().scales[known], np.arange(len(known)), offsets))
        return unit(weights @ vocabulary().directions[known].astype(np.float32))


def _merged(runs: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    joined = np.concatenate([np.empty((2, 0), int), *runs], axis=1)
    return joined[:, joined[0].argsort(kind="stable")]
