"""Takes points one at a time, and keeps track of who agrees and who dissents."""

import heapq
import math
from collections import Counter
from collections.abc import Callable

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.thread.agreement import Agreement
from quoth.kinds.thread.signals import Sentences
from quoth.kinds.thread.units import Unit, unit_of, whole_procedure
from quoth.selection.budget import Budget
from quoth.selection.repeats import Said

_MOST_PASSED_OVER = 25
_LEAST_FILLER = 0.5  # of the best point's worth, for one that fits where a better did not
# Each point from a post puts its next one later, so that other voices are heard.
_SAME_POST, _SAME_POST_WITH_BUDGET, _MOST_MARKDOWNS = 0.75, 0.92, 3
_FEW_VOTES = 0.45  # the standing of a post that has few
_LEAST_STANDING = 0.3  # of a post whose dissent must be heard


class Choice:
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
        self._taken_from: Counter[int] = Counter()
        self._same_post = _SAME_POST if self._is_free else _SAME_POST_WITH_BUDGET
        if sentences.post[-1] == 0:
            self._same_post = 1.0
        self._points, self._best = 0, 0.0
        self.agreeing: dict[int, tuple[str, ...]] = {}
        self.passed_over: list[int] = []

    def take_best(
        self, worth: np.ndarray, most: float, least: float, adjusted: Callable[[int, Unit], float]
    ) -> None:
        """Take points until there are `most`, or the next has under `least` of the best's worth."""
        order = np.argsort(-worth, kind="stable")[: np.count_nonzero(worth > 0)]
        queue = list(zip((-worth[order]).tolist(), order.tolist(), strict=True))  # a heap
        examined: dict[int, tuple[Unit, float]] = {}
        passed = len(self.passed_over) + _MOST_PASSED_OVER
        while queue and self._points < most and len(self.passed_over) < passed:
            cost, place = heapq.heappop(queue)
            floor = self._best * (max(least, _LEAST_FILLER) if self.passed_over else least)
            if self._budget.is_spent or -cost < floor * _FEW_VOTES:
                break
            # Few votes put a point later, but should not silence it.
            floor *= min(max(self._standing[place], _FEW_VOTES), 1)
            if worth[place] < floor or not self._is_open(place):
                continue
            row = int(self._rows[place])
            if place not in examined:
                if (unit := unit_of(self._table, row)) is None:
                    continue
                examined[place] = unit, worth[place] * adjusted(row, unit)
            unit, own = examined[place]
            post = int(self._table.document[row])
            now = own * self._same_post ** min(self._taken_from[post], _MOST_MARKDOWNS)
            if own <= floor:
                continue
            if queue and now < -queue[0][0]:
                heapq.heappush(queue, (-now, place))
            elif self._take(place, unit):
                self._taken_from[post] += 1
                self._best = max(self._best, own / max(self._standing[place], 1))

    def _is_open(self, place: int) -> bool:
        """Whether the sentence is still unsaid, and short enough."""
        row = int(self._rows[place])
        if row in self._budget.rows or place in self._echoed:
            return False
        if self._budget.rows and self._table.words(row) > self._budget.words:
            self.passed_over.append(row)
            return False
        return True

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
        # "Try this:" says nothing but by its code.
        if not self._agreement or self._table.texts[row].endswith(":"):
            return []
        echoes = self._agreement.echoes(int(self._rows.searchsorted(row)))
        self._echoed.update(echoes.agreeing if self._is_free else echoes.repeating)
        own = self._table.document_of(row)
        # A writer counts once, and not for agreeing with themselves.
        writers = {own.author or own.id: own.id}
        for place in echoes.agreeing:
            post = self._table.document_of(self._rows[place])
            writers.setdefault(post.author or post.id, post.id)
        self.agreeing[row] = tuple(writers.values())[1:]
        return echoes.dissenting
