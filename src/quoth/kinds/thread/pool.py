"""Chooses the distinct points of some answers to one question."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.thread.agreement import Agreement
from quoth.kinds.thread.choice import Choice
from quoth.kinds.thread.ranking import rank
from quoth.kinds.thread.signals import Sentences
from quoth.kinds.thread.standing import Standing
from quoth.kinds.thread.threads import Thread
from quoth.kinds.thread.units import Unit
from quoth.models.ranker import Ranking, chance_of
from quoth.selection.budget import Budget
from quoth.selection.draft import Pick, points
from quoth.signals.chatter import is_beside_the_point, is_personal, is_story, tells_fix

_USUAL_ODDS = -1.2  # the log-odds of a sentence that scores its thread's mean
_PRIOR_SENTENCES = 5  # that score 0, as a usual one does: a few may all be good
_EMPTY_WORDS = 2.5  # of any sentence, so that a scrap is worth less for each word
_DIRECT = 1.25  # for a sentence that opens on yes or no, or answers a quoted reply
_BESIDE_THE_POINT = 0.45
# Where sentences are counted and words are free, a full sentence is worth more than a short one.
_FULL_SENTENCE, _LENGTH_POWER = 30, 0.4
_PERSONAL, _DANGLING, _HAS_ADDRESS, _TELLS_FIX, _HAS_CODE = 0.6, 0.9, 0.65, 1.6, 1.3


class Pool:
    """The answers of some threads, ranked. `sentences` holds exactly their `answers`, in order."""

    def __init__(
        self, sentences: Sentences, threads: Sequence[Thread], ranking: Ranking | None = None
    ) -> None:
        self._sentences, self._table = sentences, sentences.table
        self._ranking = ranking or rank(sentences)
        self._chances = np.empty(len(sentences.rows))
        scores = self._ranking.scores
        usual = scores.sum() / (len(scores) + _PRIOR_SENTENCES)
        self._chances[self._ranking.rows] = chance_of(_USUAL_ODDS + scores - usual)
        standings = [Standing(thread) for thread in threads]
        weights = [weight for standing in standings for weight in standing.weights]
        self._standing = np.array(weights)[self._table.document[sentences.rows]]
        self._solution = standings[0].solution
        self._fixes = {name for standing in standings for name in standing.fixes}
        self._agreement = Agreement(sentences) if sentences.post[-1] else None
        self._asked = [thread.opener.text for thread in threads if thread.opener]

    def choose(self, budget: Budget, most_points: float, *, force: bool = True) -> list[Pick]:
        """The points, post by post. With `force`, the best is given whole if none fits."""
        worth = self._worth(counts_words=budget.words < math.inf)
        choice = Choice(self._sentences, budget, self._agreement, self._standing)
        if self._solution:
            self._lead_with_solution(choice, worth)
        choice.take_best(worth, most_points, self._adjusted)
        if force and not budget.rows:
            budget.take(choice.too_long[:1], force=True)
        return self._picks(budget, choice.agreeing)

    def explain(self, row: int) -> dict[str, float]:
        place = int(self._sentences.rows.searchsorted(row))
        return {**self._ranking.explain(place), "standing": round(self._standing[place] - 1, 4)}

    def _worth(self, *, counts_words: bool) -> np.ndarray:
        worth = self._chances * self._standing
        table, rows = self._table, self._sentences.rows
        lengths = table.tokens.lengths[rows]
        if counts_words:
            worth *= 1 - _EMPTY_WORDS / np.maximum(lengths, 2 * _EMPTY_WORDS)
        else:
            worth *= np.minimum(lengths / _FULL_SENTENCE, 1) ** _LENGTH_POWER
        signals = self._sentences.signals
        is_direct = table.is_kind(BlockKind.QUOTED)[rows - 1] | signals["opens_with_verdict"]
        worth[is_direct & signals["is_first"]] *= _DIRECT
        if self._fixes:
            has_fix = np.array([post.id in self._fixes for post in table.documents])
            places = np.flatnonzero(has_fix[table.document[rows]]).tolist()
            worth[[at for at in places if tells_fix(table.texts[rows[at]])]] *= _TELLS_FIX
        return worth

    def _adjusted(self, row: int, unit: Unit) -> float:
        """A factor from the signs that are too dear to read for every sentence."""
        text = self._table.texts[row]
        if any(text in asked for asked in self._asked):
            return 0.0
        factor = _DANGLING ** len(unit.before) * (_HAS_ADDRESS if "://" in text else 1)
        if (is_personal(text) or is_story(text)) and not (unit.core[1:] or tells_fix(text)):
            factor *= _PERSONAL
        return factor * (_BESIDE_THE_POINT if is_beside_the_point(text) else 1)

    def _lead_with_solution(self, choice: Choice, worth: np.ndarray) -> None:
        table, rows = self._table, self._sentences.rows
        number = next(n for n, post in enumerate(table.documents) if post.id == self._solution)
        is_own = table.document[rows] == number
        is_code = np.append(table.is_kind(BlockKind.CODE)[rows[1:]], False)
        worth[is_own & is_code] *= _HAS_CODE
        choice.take_best(worth * is_own, 1, self._adjusted)

    def _picks(self, budget: Budget, agreeing: dict[int, tuple[str, ...]]) -> list[Pick]:
        table, rows = self._table, self._sentences.rows
        chosen = list(dict.fromkeys(table.document[[*budget.rows]].tolist()))
        if all(table.documents[post].score is None for post in chosen):
            # With no votes to rank them, posts read best in their own order, after the solution.
            chosen.sort(key=lambda post: (table.documents[post].id != self._solution, post))
        posts = {post: at for at, post in enumerate(chosen)}
        ordered = sorted(budget.rows, key=lambda row: (posts[table.document[row]], row))
        picks = points(table, ordered, lambda row: self._chances[rows.searchsorted(row)])
        return [replace(pick, agreeing=agreeing.get(pick.row, ())) for pick in picks]
