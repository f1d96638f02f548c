"""Chooses the distinct points of some answers to one question."""

import heapq
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.thread.agreement import Agreement
from quoth.kinds.thread.signals import Sentences
from quoth.kinds.thread.standing import Standing
from quoth.kinds.thread.threads import Thread
from quoth.kinds.thread.units import Unit, unit_of, whole_procedure
from quoth.models.ranker import Ranker
from quoth.selection.budget import Budget
from quoth.selection.draft import Pick, points
from quoth.selection.repeats import Said
from quoth.signals.chatter import is_personal, is_story, tells_fix

# The least share of the best point's worth that another needs. A budget invites more.
_LEAST, _LEAST_WITH_BUDGET = 0.5, 0.3
_SUPPORTED, _SUPPORT = 48, 0.15  # sentences whose support is counted, and what each doubling adds
# Where sentences are counted and words are free, a full sentence is worth more than a short one.
_FULL_SENTENCE, _LENGTH_POWER = 30, 0.4
_PERSONAL, _DANGLING, _TELLS_FIX = 0.6, 0.9, 1.3
_MOST_PASSED_OVER = 25
_LEAST_STANDING = 0.3  # of a post whose dissent must be heard


class Pool:
    """The answers of some threads, ranked. `sentences` holds exactly their `answers`, in order."""

    def __init__(self, sentences: Sentences, threads: Sequence[Thread], ranker: Ranker) -> None:
        self._sentences, self._table = sentences, sentences.table
        self._ranking = ranker.rank(np.arange(len(sentences.rows)), sentences.signals)
        self._chances = np.empty(len(sentences.rows))
        self._chances[self._ranking.rows] = 1 / (1 + np.exp(-self._ranking.scores))
        standings = [Standing(thread) for thread in threads]
        weights = [weight for standing in standings for weight in standing.weights.values()]
        self._standing = np.array(weights)[self._table.document[sentences.rows]]
        self._solution = standings[0].solution
        self._agreement = Agreement(sentences) if sentences.post[-1] else None
        self._asked = [thread.opener.text for thread in threads if thread.opener]

    def choose(self, budget: Budget, most_points: float, *, force: bool = True) -> list[Pick]:
        """The points, post by post. With `force`, the best is given whole if none fits."""
        worth = self._worth(counts_words=budget.words < math.inf)
        choice = _Choice(self._sentences, budget, self._agreement, self._standing)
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
        if self._agreement:
            best = np.argsort(-worth, kind="stable")[:_SUPPORTED]
            worth[best] *= 1 + _SUPPORT * np.log2(1 + self._agreement.support(best))
        return worth

    def _adjusted(self, row: int, unit: Unit) -> float:
        """A factor from the signs that are too dear to read for every sentence."""
        text = self._table.texts[row]
        if any(text in asked for asked in self._asked):
            return 0.0
        factor = _DANGLING ** len(unit.before)
        if (is_personal(text) or is_story(text)) and not (unit.core[1:] or tells_fix(text)):
            factor *= _PERSONAL
        return factor

    def _lead_with_solution(self, choice: "_Choice", worth: np.ndarray) -> None:
        table, rows = self._table, self._sentences.rows
        number = next(n for n, post in enumerate(table.documents) if post.id == self._solution)
        is_own = table.document[rows] == number
        for place in np.flatnonzero(is_own).tolist():
            row = rows[place]
            has_code = row + 1 < len(table) and table.kind[row + 1] == BlockKind.CODE
            worth[place] *= _TELLS_FIX ** (has_code + tells_fix(table.texts[row]))
        choice.take_best(worth * is_own, 1, 0.0, self._adjusted)

    def _picks(self, budget: Budget, agreeing: dict[int, tuple[str, ...]]) -> list[Pick]:
        table, rows = self._table, self._sentences.rows
        posts = {post: at for at, post in enumerate(dict.fromkeys(table.document[[*budget.rows]]))}
        ordered = sorted(budget.rows, key=lambda row: (posts[table.document[row]], row))
        picks = points(table, ordered, lambda row: self._chances[rows.searchsorted(row)])
        return [replace(pick, agreeing=agreeing.get(pick.row, ())) for pick in picks]


class _Choice:
    """Points as they are taken, with who agrees. What agrees with a point is not said again."""

    def __init__(
        self,
        sentences: Sentences,
        budget: Budget,
        agreement: Agreement | None,
        standing: np.ndarray,
    ) -> None:
        self._table, self._rows, self._budget = sentences.table, sentences.rows, budget
        self._agreement, self._standing = agreement, standing
        self._is_free = budget.words == budget.sentences == math.inf
        self._said, self._echoed = Said(self._table), set[int]()
        self._points, self._best = 0, 0.0
        self.agreeing: dict[int, tuple[str, ...]] = {}
        self.passed_over: list[int] = []

    def take_best(
        self, worth: np.ndarray, most: float, least: float, adjusted: Callable[[int, Unit], float]
    ) -> None:
        """Take points until there are `most`, or the next has under `least` of the best's worth."""
        order = np.argsort(-worth, kind="stable")[: np.count_nonzero(worth > 0)]
        queue = list(zip((-worth[order]).tolist(), order.tolist(), strict=True))  # a heap
        units: dict[int, Unit] = {}
        passed = len(self.passed_over) + _MOST_PASSED_OVER
        while queue and self._points < most and len(self.passed_over) < passed:
            cost, place = heapq.heappop(queue)
            row = int(self._rows[place])
            if self._budget.is_spent or -cost < least * self._best:
                break
            if row in self._budget.rows or place in self._echoed:
                continue
            if place in units:
                if self._take(place, units[place]):
                    self._best = max(self._best, -cost / max(self._standing[place], 1))
            elif (unit := unit_of(self._table, row)) and (factor := adjusted(row, unit)):
                units[place] = unit
                heapq.heappush(queue, (cost * factor, place))

    def _take(self, place: int, unit: Unit, *, is_dissent: bool = False) -> bool:
        row, budget = int(self._rows[place]), self._budget
        if not is_dissent and self._said.repeats(row) and not self._adds_code(unit):
            return False
        known = len(budget.rows)
        if not budget.take(unit.core):
            self.passed_over.append(row)
            return False
        budget.take_while_fitting(unit.before)
        for group in unit.after:
            if not budget.take(group):
                break
        if self._is_free:
            budget.take(whole_procedure(self._table, row))
        self._points += 1
        dissenting = [
            other for taken in list(budget.rows)[known:] for other in self._note_taken(taken)
        ]
        for other in dissenting if not is_dissent else ():
            if self._standing[other] >= _LEAST_STANDING and other not in self._echoed:
                dissent = unit_of(self._table, int(self._rows[other]))
                if dissent and self._take(other, dissent, is_dissent=True):
                    break
        return True

    def _adds_code(self, unit: Unit) -> bool:
        return any(
            self._table.kind[row] == BlockKind.CODE and not self._said.repeats(row)
            for row in unit.core
        )

    def _note_taken(self, row: int) -> list[int]:
        """Record who agrees with a row, and return the places that say the opposite."""
        self._said.add(row)
        if not self._agreement:
            return []
        echoes = self._agreement.echoes(int(self._rows.searchsorted(row)))
        self._echoed.update(echoes.agreeing)
        own = self._table.document_of(row)
        # A writer counts once, and not for agreeing with themselves.
        writers = {own.author or own.id: own.id}
        for place in echoes.agreeing:
            post = self._table.document_of(self._rows[place])
            writers.setdefault(post.author or post.id, post.id)
        self.agreeing[row] = tuple(writers.values())[1:]
        return echoes.dissenting
