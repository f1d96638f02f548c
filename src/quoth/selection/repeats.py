"""Tells a sentence that says nothing new."""

from quoth.signals.cues import NEGATIONS
from quoth.text.table import Table

_SHARED_TERMS = 0.8


class Said:
    """What the chosen rows have said. Another number or a negation makes a row new."""

    def __init__(self, table: Table, shared_terms: float = _SHARED_TERMS) -> None:
        self._tokens = table.tokens
        self._shared_terms = shared_terms
        self._negations = set(self._tokens.term_of_word[self._tokens.is_word(NEGATIONS)].tolist())
        self._rows: list[tuple[set[int], bool]] = []

    def _content(self, row: int) -> tuple[set[int], bool]:
        terms = self._tokens.terms_of(row)
        content = set(terms[self._tokens.is_content[terms]].tolist() or terms.tolist())
        return content, not self._negations.isdisjoint(terms.tolist())

    def add(self, row: int) -> None:
        self._rows.append(self._content(row))

    def repeats(self, row: int) -> bool:
        terms, negated = self._content(row)
        return any(
            negated == said_negated
            and len(terms & said) >= self._shared_terms * len(terms)
            and not any(self._tokens.is_number[term] for term in terms - said)
            for said, said_negated in self._rows
        )
