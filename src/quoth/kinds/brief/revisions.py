"""Finds the sentence that gives the latest figure for what another sentence counts."""

from functools import cached_property

import numpy as np

from quoth.kinds.brief.reading import Reading
from quoth.kinds.brief.stories import may_share_story
from quoth.signals.cues import Cues
from quoth.signals.figures import NUMBER_WORDS, REVISING_WORDS, TOLLS, Statement
from quoth.text.table import Table

_CUES = Cues(spells_number=NUMBER_WORDS, has_toll=TOLLS, may_revise=REVISING_WORDS)
_MOST_STATEMENTS = 200
_MOST_REVISIONS = 20  # in a chain


def revises_seen_toll(reading: Reading, rows: np.ndarray) -> np.ndarray:
    """Whether each row changes a toll that the reader has seen, and says so."""
    table, seen = reading.table, reading.seen_rows
    _, has_toll, may_revise = _CUES.anywhere(table.tokens, rows).values()
    found = np.zeros(len(rows), bool)
    if len(places := np.flatnonzero(has_toll & may_revise)[:_MOST_REVISIONS]):
        tolls = seen[_CUES.anywhere(table.tokens, seen)["has_toll"]][-_MOST_REVISIONS:]
        known = [Statement(table.texts[row]) for row in tolls.tolist()]
        for place in places.tolist():
            found[place] = any(map(Statement(table.texts[rows[place]]).replaces, known))
    return found


class Revisions:
    """Among `rows`, which are the best first."""

    def __init__(self, table: Table, rows: np.ndarray) -> None:
        self._table, self._rows = table, rows
        self._statements: dict[int, Statement] = {}

    def latest(self, row: int) -> int:
        """The row itself, unless a later report has another figure."""
        if len(self._table.documents) > 1:
            for _ in range(_MOST_REVISIONS):
                if (later := self._replacement(row)) is None:
                    break
                row = later
        return row

    @cached_property
    def _numbered(self) -> dict[int, tuple[str, bool, bool]]:
        """Each row with a number: its date, whether it has a toll, whether it may revise."""
        table, tokens, rows = self._table, self._table.tokens, self._rows
        spelled, has_toll, may_revise = _CUES.anywhere(tokens, rows).values()
        has_figure = spelled | (tokens.total(tokens.is_number[tokens.term_ids])[rows] > 0)
        places = np.flatnonzero(has_figure)[:_MOST_STATEMENTS]
        dates = (table.documents[number].date for number in table.document[rows[places]].tolist())
        facts = zip(dates, has_toll[places].tolist(), may_revise[places].tolist(), strict=True)
        return dict(zip(rows[places].tolist(), facts, strict=True))

    def _replacement(self, row: int) -> int | None:
        if row not in self._numbered:
            return None
        table, (date, has_toll, _) = self._table, self._numbered[row]
        terms = table.tokens.terms_of(row)
        own = set(terms[table.tokens.is_content[terms]].tolist())
        for other, (other_date, other_has_toll, may_revise) in self._numbered.items():
            is_later = bool(date) and other_date > date
            if not (is_later or (may_revise and (not other_date or other_date >= date))):
                continue
            documents = table.document[row], table.document[other]
            if documents[0] == documents[1]:
                continue
            is_related = (has_toll and other_has_toll) or (
                len(own.intersection(table.tokens.terms_of(other).tolist())) > 1
            )
            if (
                is_related
                and self._statement(other).replaces(self._statement(row), is_later=is_later)
                and may_share_story(table, *documents)
            ):
                return other
        return None

    def _statement(self, row: int) -> Statement:
        if row not in self._statements:
            self._statements[row] = Statement(self._table.texts[row])
        return self._statements[row]
