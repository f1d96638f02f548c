"""Tells a sentence that says nothing new."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

import numpy as np

from quoth.signals.cues import NEGATIONS
from quoth.text.table import Table

_SHARED_TERMS = 0.8
_FEW_ROWS = 30  # more are looked up by their terms, or a long answer would take quadratic time

_Content = tuple[set[int], bool]  # a row's terms, and whether it has a negation


class Said:
    """What the chosen rows have said. Another number or a negation makes a row new."""

    def __init__(self, table: Table) -> None:
        self._tokens = table.tokens
        self._is_negation = self._tokens.is_word(NEGATIONS)
        self._contents: dict[int, _Content] = {}
        self._rows: list[_Content] = []
        self._older_rows: defaultdict[int, list[_Content]] = defaultdict(list)  # by term

    def _content(self, row: int) -> _Content:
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
        if len(self._rows) > _FEW_ROWS:
            for content in self._rows:
                for term in content[0]:
                    self._older_rows[term].append(content)
            self._rows.clear()

    def _rivals(self, terms: set[int]) -> Iterable[_Content]:
        """The rows that may have enough of these terms: such a row lacks few of the rarest."""
        if not self._older_rows:
            return self._rows
        holders = sorted(map(self._older_rows.__getitem__, terms), key=len)
        return chain(self._rows, *holders[: len(terms) - int(_SHARED_TERMS * len(terms)) + 1])

    def repeats(self, row: int) -> bool:
        terms, negated = self._content(row)
        least, is_number = _SHARED_TERMS * len(terms), self._tokens.is_number
        return any(
            negated == said_negated and not any(is_number[term] for term in terms - said)
            for said, said_negated in self._rivals(terms)
            if len(terms & said) >= least
        )
