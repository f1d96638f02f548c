"""Finds the sentence that gives the latest figure for what another sentence counts."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from quoth.kinds.brief.sentences import Sentences
from quoth.kinds.brief.stories import may_share_story
from quoth.signals.figures import Statement

_MOST_STATEMENTS = 200
_MOST_REVISIONS = 20  # in a chain


def revises_seen_toll(sentences: Sentences) -> list[int]:
    """The places of the rows that change a toll that the reader has seen, and say so."""
    new = sentences.wording
    places = (new.cues["has_toll"] & new.cues["may_revise"]).nonzero()[0][:_MOST_REVISIONS]
    if not len(places):
        return []
    seen = sentences.seen_wording
    known = [
        Statement(seen.texts[i]) for i in seen.cues["has_toll"].nonzero()[0][-_MOST_REVISIONS:]
    ]
    return [i for i in places.tolist() if any(map(Statement(new.texts[i]).replaces, known))]


class _Numbered(NamedTuple):
    """A row that has a number."""

    document: int
    date: str
    has_toll: bool
    may_revise: bool


class Revisions:
    """`order` has the places of the sentences, the best first."""

    def __init__(self, sentences: Sentences, order: np.ndarray) -> None:
        self._sentences, self._table, self._order = sentences, sentences.table, order
        self._statements: dict[int, Statement] = {}

    def latest(self, row: int) -> int:
        """The row itself, unless a later report has another figure."""
        for _ in range(_MOST_REVISIONS):
            if row not in self._numbered or (later := self._replacement(row)) is None:
                break
            row = later
        return row

    @cached_property
    def _numbered(self) -> dict[int, _Numbered]:
        sentences, table, cues = self._sentences, self._table, self._sentences.wording.cues
        if table.document[sentences.rows[0]] == table.document[sentences.rows[-1]]:
            return {}
        has_figure = cues["spells_number"] | (sentences.numerals > 0)
        places = self._order[has_figure[self._order]][:_MOST_STATEMENTS]
        rows = sentences.rows[places]
        documents = table.document[rows].tolist()
        dates = [table.documents[number].date for number in documents]
        flags = (cues[name][places].tolist() for name in ("has_toll", "may_revise"))
        return dict(zip(rows.tolist(), map(_Numbered, documents, dates, *flags), strict=True))

    def _replacement(self, row: int) -> int | None:
        document, date, has_toll, _ = self._numbered[row]
        for other, (other_document, other_date, other_has_toll, revises) in self._numbered.items():
            is_later = date != "" and other_date > date
            may_follow = is_later or (revises and (not other_date or other_date >= date))
            if other_document == document or not may_follow:
                continue
            own = self._statement(row)
            if not own.measures:
                return None
            if (
                ((has_toll and other_has_toll) or own.may_be_counted_in(self._table.texts[other]))
                and self._statement(other).replaces(own, is_later=is_later)
                and may_share_story(self._table, document, other_document)
            ):
                return other
        return None

    def _statement(self, row: int) -> Statement:
        if row not in self._statements:
            self._statements[row] = Statement(self._table.texts[row])
        return self._statements[row]
