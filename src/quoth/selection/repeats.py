"""Tells a sentence that says nothing new."""

import numpy as np

from quoth.signals.cues import NEGATIONS
from quoth.text.table import Table

_SHARED_TERMS = 0.8


class Said:
    """What the chosen rows have said. Another number or a negation makes a row new."""

    def __init__(self, table: Table, shared_terms: float = _SHARED_TERMS) -> None:
        self._tokens = table.tokens
        self._shared_terms = shared_terms
        self._is_negation = self._tokens.is_word(NEGATIONS)
        self._contents: dict[int, tuple[set[int], bool]] = {}
        self._rows: list[tuple[set[int], bool]] = []

    def _content(self, row: int) -> tuple[set[int], bool]:
        if row not in self._contents:
            tokens = self._tokens
            span = slice(*tokens.offsets[row : row + 2].tolist())
            terms = tokens.term_ids[span]
            content = terms[tokens.is_content.take(terms)].tolist() or terms.tolist()
            negations = np.count_nonzero(self._is_negation.take(tokens.word_ids[span]))
            self._contents[row] = set(content), bool(negations)
        return self._contents[row]

    def add(self, row: int) -> None:
        self._rows.append(self._content(row))

    def repeats(self, row: int) -> bool:
        terms, negated = self._content(row)
        least, is_number = self._shared_terms * len(terms), self._tokens.is_number
        return any(
            negated == said_negated and not any(is_number[term] for term in terms - said)
            for said, said_negated in self._rows
            if len(terms & said) >= least
        )
