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

# The least share of the best point's worth that another needs. A budget invites more.
_LEAST, _LEAST_WITH_BUDGET = 0.25, 0.1
_GOOD_ENOUGH = 0.4  # a point that everyone repeats is worth more, but raises the bar no further
_MOST_TOO_LONG = 25  # further down only scraps still fit
# Each point from a post puts its next one later, so that other voices are heard.
_SAME_POST, _SAME_POST_WITH_BUDGET, _MOST_MARKDOWNS = 0.75, 0.95, 3
_ALIKE = 0.85  # and, where points are counted, each puts later the sentences that are like it
_FEW_VOTES = 0.55  # the standing of a post that has few
_LEAST_STANDING = 0.3  # of a post whose dissent must be heard


class Choice:
    """Points as they are taken, with who agrees. What repeats a point is not said again."""

    def __init__(
        self,
        sentences: Sentences,
        budget: Budget,
        agreement: Agreement | None,
        standing: np.ndarray,
    ) -> None:
        self._table, self._rows, self._budget = sentences.table, sentences.rows, budget
        self._post, self._agreement, self._standing = sentences.post, agreement, standing
        self._allowed = budget.words
        self._is_free = budget.words == budget.sentences == math.inf
        self._said = Said(self._table)
        self._unsaid = np.ones(len(self._rows))  # a factor on worth; 0 once it has been said
        self._taken_from: Counter[int] = Counter()
        self._same_post = _SAME_POST if self._is_free else _SAME_POST_WITH_BUDGET
        if sentences.post[-1] == 0:
            self._same_post = 1.0
        self._points, self._best, self._gained = 0, 0.0, 0.0
        self.agreeing: dict[int, tuple[str, ...]] = {}
        self.too_long: list[int] = []

    def take_best(
        self, worth: np.ndarray, most: float, adjusted: Callable[[int, Unit], float]
    ) -> None:
        """Take points until there are `most`, or none is worth its room.

        `adjusted` gives a factor on a row's worth, and is asked only of rows about to be taken.
        """
        order = (-worth).argsort(kind="stable")[: np.count_nonzero(worth)]
        queue = list(zip((-worth[order]).tolist(), order.tolist(), strict=True))  # a heap
        examined: dict[int, tuple[Unit, float]] = {}
        budget, passed = self._budget, len(self.too_long) + _MOST_TOO_LONG
        least = self._floor()
        while queue and self._points < most and len(self.too_long) < passed:
            cost, place = heapq.heappop(queue)
            if not (unsaid := self._unsaid.item(place)):
                continue
            if budget.is_spent or -cost < least * _FEW_VOTES:
                break
            row = self._rows.item(place)
            if budget.rows and self._table.words(row) > budget.words:
                self.too_long.append(row)
                continue
            # Few votes put a point later, but should not silence it.
            standing = self._standing.item(place)
            floor = least * min(max(standing, _FEW_VOTES), 1)
            if worth.item(place) * unsaid <= floor:
                continue
            post, room = self._post.item(place), budget.words
            markdown = unsaid * self._same_post ** min(self._taken_from[post], _MOST_MARKDOWNS)
            if place not in examined:
                if (unit := unit_of(self._table, row)) is None:
                    continue
                examined[place] = unit, worth.item(place) * adjusted(row, unit)
            unit, own = examined[place]
            now = own * markdown
            if (own := own * unsaid) <= floor:
                continue
            if queue and now < -queue[0][0]:
                heapq.heappush(queue, (-now, place))
            elif self._take(place, unit):
                own /= max(standing, 1)
                self._taken_from[post] += 1
                self._best = max(self._best, min(own, _GOOD_ENOUGH))
                self._gained += own * (room - budget.words) if room < math.inf else 0
                least = self._floor()

    def _floor(self) -> float:
        """The worth that the next point needs."""
        if self._allowed == math.inf:
            return self._best * (_LEAST if self._is_free else _LEAST_WITH_BUDGET)
        # With less, its words would lower the expected F1 against the reader's own summary.
        # That summary is taken to be as long as the budget for each post.
        even = self._gained / ((2 + self._post.item(-1)) * self._allowed - self._budget.words)
        return max(even, self._best * _LEAST_WITH_BUDGET)

    def _take(self, place: int, unit: Unit, *, is_dissent: bool = False) -> bool:
        row, budget = int(self._rows[place]), self._budget
        if not is_dissent and self._said.repeats(row) and not self._adds_code(unit):
            return False
        known = len(budget.rows)
        if not budget.take(unit.core):
            self.too_long.append(row)
            return False
        budget.take_while_fitting(unit.before)
        for group in unit.after:
            if not budget.take(group):
                break
        if self._is_free:
            budget.take(whole_procedure(self._table, row))
        self._points += 1
        dissenting = [
            other for taken in budget.taken_since(known) for other in self._note_taken(taken)
        ]
        for other in dissenting if not is_dissent else ():
            if self._standing[other] >= _LEAST_STANDING and self._unsaid[other]:
                dissent = unit_of(self._table, int(self._rows[other]))
                if dissent and self._take(other, dissent, is_dissent=True):
                    break
        return True

    def _adds_code(self, unit: Unit) -> bool:
        return any(
            self._table.kinds[row] == BlockKind.CODE and not self._said.repeats(row)
            for row in unit.core
        )

    def _note_taken(self, row: int) -> list[int]:
        """Record who agrees with a row, and return the places that say the opposite."""
        place = int(self._rows.searchsorted(row))
        self._said.add(row)
        self._unsaid[place] = 0
        # "Try this:" says nothing but by its code.
        if not self._agreement or self._table.texts[row].endswith(":"):
            return []
        echoes = self._agreement.echoes(place)
        self._unsaid[echoes.repeating] = 0
        if self._allowed == math.inf:
            self._unsaid[echoes.alike] *= _ALIKE
            self._unsaid[echoes.agreeing] = 0
        own = self._table.document_of(row)
        # A writer counts once, and not for agreeing with themselves.
        writers = {own.author or own.id: own.id}
        for other in echoes.agreeing:
            post = self._table.document_of(self._rows[other])
            writers.setdefault(post.author or post.id, post.id)
        self.agreeing[row] = tuple(writers.values())[1:]
        return echoes.dissenting
