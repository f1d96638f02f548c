"""Chooses the distinct points of some answers to one question."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.thread.agreement import Agreement
from quoth.kinds.thread.choice import Choice
from quoth.kinds.thread.signals import Sentences
from quoth.kinds.thread.standing import Standing
from quoth.kinds.thread.threads import Thread
from quoth.kinds.thread.units import Unit
from quoth.models.ranker import Ranker
from quoth.selection.budget import Budget
from quoth.selection.draft import Pick, points
from quoth.signals.chatter import is_beside_the_point, is_personal, is_story, tells_fix

_USUAL_CHANCE = 0.4  # the ranker tells how much likelier than its thread's mean a sentence is
# The least share of the best point's worth that another needs. A budget invites more.
_LEAST, _LEAST_WITH_BUDGET = 0.4, 0.3
_SUPPORTED, _SUPPORT = 48, 0.12  # sentences whose support is counted, and what each doubling adds
_DIRECT = 1.25  # for a sentence that opens on yes or no, or answers a quoted reply
_MOST_SUPPORT = 16  # posts; more would drown every other point
_CROWD = 3  # other posts; with fewer, support says little
_BESIDE_THE_POINT = 0.45
# Where sentences are counted and words are free, a full sentence is worth more than a short one.
_FULL_SENTENCE, _LENGTH_POWER = 30, 0.5
_PERSONAL, _DANGLING, _HAS_ADDRESS, _TELLS_FIX, _HAS_CODE = 0.6, 0.9, 0.85, 1.6, 1.3


class Pool:
    """The answers of some threads, ranked. `sentences` holds exactly their `answers`, in order."""

    def __init__(self, sentences: Sentences, threads: Sequence[Thread], ranker: Ranker) -> None:
        self._sentences, self._table = sentences, sentences.table
        self._ranking = ranker.rank(np.arange(len(sentences.rows)), sentences.signals)
        self._chances = np.empty(len(sentences.rows))
        self._chances[self._ranking.rows] = (_USUAL_CHANCE + self._ranking.scores).clip(0.01, 1)
        standings = [Standing(thread) for thread in threads]
        weights = [weight for standing in standings for weight in standing.weights.values()]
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
        is_free = budget.words == budget.sentences == math.inf
        least = _LEAST if is_free else _LEAST_WITH_BUDGET
        choice.take_best(worth, most_points, least, self._adjusted)
        if force and not budget.rows and choice.passed_over:
            budget.take(choice.passed_over[:1], force=True)
        return self._picks(budget, choice.agreeing)

    def explain(self, row: int) -> dict[str, float]:
        place = int(self._sentences.rows.searchsorted(row))
        return {**self._ranking.explain(place), "standing": round(self._standing[place] - 1, 4)}

    def _worth(self, *, counts_words: bool) -> np.ndarray:
        worth = self._chances * self._standing
        if not counts_words:
            lengths = self._table.tokens.lengths[self._sentences.rows]
            worth *= np.minimum(lengths / _FULL_SENTENCE, 1) ** _LENGTH_POWER
        table, rows = self._table, self._sentences.rows
        signals = self._sentences.signals
        is_direct = (table.kind[rows - 1] == BlockKind.QUOTED) | signals["opens_with_verdict"]
        worth[is_direct & (signals["place"] == 0)] *= _DIRECT
        if self._fixes:
            has_fix = np.array([post.id in self._fixes for post in table.documents])
            places = np.flatnonzero(has_fix[table.document[rows]]).tolist()
            worth[[at for at in places if tells_fix(table.texts[rows[at]])]] *= _TELLS_FIX
        if self._agreement and self._sentences.post[-1] >= _CROWD:
            best = np.argsort(-worth, kind="stable")[:_SUPPORTED]
            worth[best] *= 1 + _SUPPORT * np.log2(
                (self._agreement.support(best) - 1).clip(1, _MOST_SUPPORT)
            )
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
        is_code = np.append(table.kind[rows[1:]] == BlockKind.CODE, False)
        worth[is_own & is_code] *= _HAS_CODE
        choice.take_best(worth * is_own, 1, 0.0, self._adjusted)

    def _picks(self, budget: Budget, agreeing: dict[int, tuple[str, ...]]) -> list[Pick]:
        table, rows = self._table, self._sentences.rows
        posts = {post: at for at, post in enumerate(dict.fromkeys(table.document[[*budget.rows]]))}
        ordered = sorted(budget.rows, key=lambda row: (posts[table.document[row]], row))
        picks = points(table, ordered, lambda row: self._chances[rows.searchsorted(row)])
        return [replace(pick, agreeing=agreeing.get(pick.row, ())) for pick in picks]
