"""Ranks the sentences that may define one reading of a term."""

import math
import re
from functools import cached_property

import numpy as np

from quoth.kinds.define.candidates import Candidates
from quoth.kinds.define.evidence import Evidence
from quoth.kinds.define.other_names import with_other_names
from quoth.kinds.define.term import Reading
from quoth.models.ranker import shipped, stack
from quoth.signals.match import Match
from quoth.signals.mentions import Mentions
from quoth.signals.question import Question
from quoth.text.table import Table

_DEFINING, _PLAINLY_DEFINING = 0.0, 1.0  # log-odds of the wording
# Added to the ranker's score: too few training questions have these forms to learn them from.
_FOR_SETTING, _FOR_EXPANSION = 3.0, 3.0
_EXPANDS = re.compile(r"stands? for|acronym|abbreviat|short for", re.IGNORECASE)


class Definition:
    """Arrays have an entry for each of `rows`, the candidates in reading order."""

    def __init__(self, table: Table, reading: Reading) -> None:
        self.table, self.reading = table, reading
        self.mentions = with_other_names(Mentions(table, reading.names))

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(Candidates(self.mentions))

    @property
    def rows(self) -> np.ndarray:
        return self.evidence.rows if len(self.mentions.rows) else self.mentions.rows

    def column(self, name: str) -> np.ndarray:
        return np.asarray(self.evidence.columns[name])

    @cached_property
    def _ranked(self) -> np.ndarray:
        self.ranking = shipped("define").rank(self.rows, self.evidence.columns)
        return self.ranking.scores[np.argsort(self.ranking.rows)]

    @cached_property
    def scores(self) -> np.ndarray:
        scores = self._ranked
        if self.reading.setting:
            scores = scores + _FOR_SETTING * self.in_setting
        if self.reading.asks_expansion:
            expands = [bool(_EXPANDS.search(self.table.texts[row])) for row in self.rows.tolist()]
            scores = scores + _FOR_EXPANSION * np.maximum(expands, self.column("names_given") > 1)
        return scores

    @cached_property
    def order(self) -> list[int]:
        """Places in `rows`, the best first."""
        return np.argsort(-self.scores, kind="stable").tolist()

    @property
    def best(self) -> int:
        return int(self.rows[self.order[0]])

    @cached_property
    def is_entry(self) -> np.ndarray:
        """Whether the row is the first under the term's own name."""
        is_named = (self.column("name_other_words") == 0) & (self.column("name_is_exact") > 0)
        return is_named & (self.column("place_under_name") == 0)

    @cached_property
    def defines(self) -> np.ndarray:
        """Whether the row says what the term is, and does not merely use it."""
        judge = shipped("define_verdict")
        odds = judge.score(stack(self.evidence.columns, judge.signals, len(self.rows)))
        return self.is_entry | (odds > 0) | (self.evidence.wording >= _DEFINING)

    @cached_property
    def defines_plainly(self) -> np.ndarray:
        is_worded = (self.evidence.wording >= _PLAINLY_DEFINING) & (self.column("exact_form") > 0)
        is_listed = self.is_entry & (self.column("name_is_term") + self.column("name_is_label") > 0)
        return is_worded | is_listed

    @property
    def is_found(self) -> bool:
        """Whether the best row is a definition."""
        return len(self.rows) > 0 and bool(self.defines[self.order[0]])

    @property
    def is_mentioned(self) -> bool:
        """Whether the term itself stands in a sentence, and not only a kindred word."""
        return len(self.rows) > 0 and bool(self.column("exact_form").any())

    @cached_property
    def setting(self) -> Match:
        return Match(self.table, Question(self.reading.setting))

    @cached_property
    def in_setting(self) -> np.ndarray:
        """How surely each row speaks of the setting, from 0 to 1."""
        table, rows, match = self.table, self.rows, self.setting
        if not match.keywords:
            return np.zeros(len(rows))
        near = np.maximum(match.passage_closest[table.passage[rows]], match.inherited(rows))
        meaning = np.clip(2 * self.evidence.vectors @ match.vector, 0, 1)
        places = (table.document_of(row).id.lower() for row in rows.tolist())
        in_path = [all(word in place for word in match.keywords) for place in places]
        return np.maximum(0.7 * np.maximum(near**2 @ match.weights, in_path) + 0.3 * meaning, 0)

    def score_of(self, row: int) -> float:
        """From 0 to 1; 0 for a row that was no candidate."""
        found = self.scores[self.rows == row]
        return 1 / (1 + math.exp(-found[0])) if len(found) else 0.0

    def explain(self, row: int) -> dict[str, float]:
        return self.ranking.explain(row)
