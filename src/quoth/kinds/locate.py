"""Finds the sentences that answer a question, and judges whether any does. Kinds share this."""

from functools import cached_property

import numpy as np

from quoth.answer import NoAnswer
from quoth.models.ranker import Columns, Ranking, chance_of, shipped
from quoth.signals.absence import Absence, gaps
from quoth.signals.expectation import expectation
from quoth.signals.form import form
from quoth.signals.match import Match
from quoth.signals.passages import PassageMatch
from quoth.signals.question import Question
from quoth.signals.relevance import relevance
from quoth.signals.shortlist import Shortlist
from quoth.sources.protocol import Indexed
from quoth.text.table import Table

# Log-odds. The judge learned from English; with no vectors and less stemming, a word that is not
# found proves less.
_LEAST_COVERAGE, _LEAST_FOREIGN_COVERAGE = 0.0, -2.5
_WORDS_NAMED = 3
_OF_THE_BEST_ROW = """words like_words meaning meaning_with_heading like_words_in_section
    words_in_passage like_words_in_passage passage_meaning passage_bm25 word_pairs heading_fit
    worst_missing_in_passage page_support keywords is_english passages wants_definition
    wants_steps compound_missing compound_found word_as_typed change_log""".split()


def coverage_signals(best_score: float, best_row: Columns, lacking: Columns) -> Columns:
    of_row = {name: best_row[name] for name in _OF_THE_BEST_ROW}
    return {"best_score": best_score, **of_row, **lacking}


class Search:
    """One question over one table, which must have a quotable row."""

    def __init__(self, table: Table, question: Question, index: Indexed | None = None) -> None:
        self.table, self._index = table, index
        self.match = Match(table, question, index)
        self.passages = PassageMatch(self.match)

    @cached_property
    def shortlist(self) -> Shortlist:
        return Shortlist(self.table, self.passages.score)

    @property
    def rows(self) -> np.ndarray:
        """The candidates, in reading order."""
        return self.shortlist.rows

    @cached_property
    def signals(self) -> Columns:
        """The candidates' signals."""
        return {
            **relevance(self.match, self.passages, self.shortlist),
            **form(self.shortlist),
            **expectation(self.match, self.shortlist),
        }

    @cached_property
    def ranking(self) -> Ranking:
        """The candidates, the best first. One point of score is about e times the odds."""
        return shipped("general").rank(self.rows, self.signals)

    def score_of(self, row: int) -> float:
        """A row's score from 0 to 1; 0 if it was no candidate."""
        return float(chance_of(self.ranking.score_of(row, -np.inf)))

    @cached_property
    def absence(self) -> Absence:
        return Absence(self.match)

    @cached_property
    def coverage(self) -> float:
        """The log-odds that the documents cover the question."""
        ranking, judge = self.ranking, shipped("coverage")
        found = self.passages.closest[self.table.passage[ranking.rows[0]]].tolist()
        lacking = gaps(self.absence.keywords, found)
        return judge.score_one(coverage_signals(ranking.scores[0], ranking.values(0), lacking))

    def no_answer(self) -> NoAnswer | None:
        """Why the documents do not cover the question, or None if they do."""
        if sign := self.match.question.sign:
            return NoAnswer(
                "no_question", f"Signs are not searched for: ask about {sign} in words."
            )
        if not self.match.keywords:
            return NoAnswer("no_question", "The question has no words to look for.")
        if self.coverage >= (_LEAST_COVERAGE if self.match.is_english else _LEAST_FOREIGN_COVERAGE):
            return None
        absent = [f"'{word}'" for word in self.absence.words()[:_WORDS_NAMED]]
        if not absent:
            return NoAnswer("not_covered", "No passage in the documents answers this question.")
        named = (
            f"{', '.join(absent[:-1])} and {absent[-1]} occur"
            if absent[1:]
            else f"{absent[0]} occurs"
        )
        return NoAnswer("not_covered", f"{named} nowhere in the documents.")

    def or_reworded(self) -> "Search":
        """This search or, if only that has an answer, one in the documents' own words."""
        if self.no_answer() and self.match.is_english and (reworded := self.absence.reworded()):
            again = Search(self.table, Question(reworded), self._index)
            return self if again.no_answer() else again
        return self
