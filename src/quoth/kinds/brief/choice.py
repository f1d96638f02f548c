"""Chooses sentences that are worth much, stand alone, and add to one another."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import islice

import numpy as np

from quoth.selection.budget import Budget
from quoth.signals.figures import Statement
from quoth.text.table import Table
from quoth.text.words import count_words

_REPEATS = 0.6  # of a sentence's weighted terms, said already
_RESTATES, _FEW_TERMS = 0.6, 4  # of a chosen sentence's weighted terms, said again
_REPETITION_COST = 0.6
_RESTATED_SHARE = 0.25  # of its worth is left to a sentence that adds only a detail
_LEANING_SHARE = 0.6  # and to one that needs the one before it
_SAME_PART_SHARE = 0.8  # and to one from a part that has been quoted, each time
_MOST_OFFERED = 3
_MOST_PASSED_OVER = 25  # far down a ranking only scraps still fit, and they would be padding
_MOST_RANKED = 2000


class Candidate:
    """A row to quote, less the `skipped` characters at its start.

    It cannot be understood without the one that it `leans_on`. A brief spreads over `part`s.
    """

    def __init__(self, ranked: "Ranked", row: int, skipped: int = 0) -> None:
        self.row, self.worth, self.skipped = row, ranked.worth.get(row, 0.0), skipped
        self.leans_on: Candidate | None = None
        self.part: int | None = None
        self.text = ranked.table.texts[row][skipped:]
        self.words = count_words(self.text)
        self.tokens: list[int] = ranked.table.tokens.terms_of(row).tolist()
        weights = ranked.term_weights
        self.terms = {term: weights[term] for term in self.tokens if weights[term]}
        self._weight = sum(self.terms.values()) or 1

    def share_of(self, terms: Iterable[int]) -> float:
        """How much of its weight some of its terms have."""
        return sum(map(self.terms.__getitem__, terms)) / self._weight

    def figures(self) -> set[float]:
        return {figure.value for figure in Statement(self.text).figures if figure.measure}


class Ranked(ABC):
    """Rows, and the most that each can be worth, the best first.

    Making a candidate costs far more than ranking a row, so only those that may win are made.
    """

    def __init__(
        self, table: Table, rows: np.ndarray, worth: np.ndarray, term_weights: np.ndarray
    ) -> None:
        """`term_weights` say how much it counts to repeat each term."""
        self.table = table
        self.term_weights: list[float] = term_weights.tolist()
        self.order = (-worth).argsort(kind="stable")[:_MOST_RANKED]  # places in `rows`
        best = zip(rows[self.order].tolist(), worth[self.order].tolist(), strict=True)
        self.worth: dict[int, float] = dict(best)
        self._candidates: dict[int, Candidate | None] = {}

    @abstractmethod
    def _made(self, row: int) -> Candidate | None:
        """None if the row may not be quoted."""

    def candidate(self, row: int) -> Candidate | None:
        if row not in self._candidates:
            self._candidates[row] = self._made(row)
        return self._candidates[row]

    def candidates(self, rows: Iterable[int]) -> Iterator[Candidate]:
        return filter(None, map(self.candidate, rows))


class Choice:
    """Fills a budget. `chosen` is in the order of choice."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.chosen: list[Candidate] = []
        self._terms: set[int] = set()
        self._parts: list[int] = []

    def may_fit(self, row: int) -> bool:
        """A quick test, which leaves room for a dateline."""
        budget = self.budget
        return row not in budget.rows and budget.table.words(row) <= 1.2 * budget.words

    def take(self, candidate: Candidate, *, force: bool = False) -> bool:
        """Choose it if it fits and repeats nothing, with the sentence it leans on if that fits."""
        budget = self.budget
        if not force and (candidate.words > budget.words or budget.sentences < 1):
            return False
        if candidate.row in budget.rows or not self._freshness(candidate):
            return False
        self._add(candidate)
        return True

    def _add(self, candidate: Candidate) -> None:
        budget = self.budget
        budget.rows[candidate.row] = None
        budget.words -= candidate.words
        budget.sentences -= 1
        self.chosen.append(candidate)
        self._terms.update(candidate.terms)
        if candidate.part is not None:
            self._parts.append(candidate.part)
        if candidate.leans_on:
            self.take(candidate.leans_on)

    def take_best(self, offered: Iterable[Candidate]) -> None:
        """Of the first few that could be chosen, choose the best, and rather a fresh one."""
        gains = ((self._gain(candidate, 2), candidate) for candidate in offered)
        if possible := list(islice((pair for pair in gains if pair[0]), _MOST_OFFERED)):
            self._add(max(possible, key=lambda pair: pair[0])[1])

    def fill(self, ranked: Ranked, floor: float) -> None:
        """Choose the best in turn, while it is worth `floor` of the very best."""
        first = next(ranked.candidates(ranked.worth), None)
        # Gains only fall, so a row's last gain is a bound, and most rows need no second look.
        bounds = [(-most, place, row) for place, (row, most) in enumerate(ranked.worth.items())]
        too_long = 0
        while first and bounds and not self.budget.is_spent and too_long < _MOST_PASSED_OVER:
            most, place, row = heappop(bounds)
            if self.chosen and -most <= floor * first.worth:
                return
            if not self.may_fit(row):
                too_long += row not in self.budget.rows
            elif (candidate := ranked.candidate(row)) and (gain := self._gain(candidate)):
                rival = max(
                    -bounds[0][0] if bounds else 0, floor * first.worth if self.chosen else 0
                )
                if gain >= min(rival, -most):
                    self._add(candidate)
                else:
                    heappush(bounds, (-gain, place, row))

    def _gain(self, candidate: Candidate, freshness_power: float = 1) -> float:
        budget, earlier = self.budget, candidate.leans_on
        needs = earlier if earlier and earlier.row not in budget.rows else None
        if candidate.words + (needs.words if needs else 0) > budget.words:
            return 0
        if candidate.row in budget.rows or (needs and budget.sentences < 2):
            return 0
        gain = candidate.worth * self._freshness(candidate) ** freshness_power
        if candidate.part is not None:
            gain *= _SAME_PART_SHARE ** self._parts.count(candidate.part)
        return gain * (_LEANING_SHARE if needs else 1)

    def _freshness(self, candidate: Candidate) -> float:
        """The share of its worth that is left after what has been said; 0 if it only repeats."""
        said = self._terms.intersection(candidate.terms)
        share = candidate.share_of(said)
        if share < _REPEATS and len(said) <= _FEW_TERMS:
            return 1 - _REPETITION_COST * share
        # In a long brief most terms have been used, so a repeat is of one sentence or two.
        shared = sorted(
            ((said.intersection(c.terms), c) for c in self.chosen), key=lambda pair: len(pair[0])
        )
        (nearest, original), others = shared[-1], shared[-2:][0][0]
        if candidate.share_of(nearest | others) < _REPEATS:
            is_restated = len(nearest) > _FEW_TERMS and original.share_of(nearest) >= _RESTATES
            return _RESTATED_SHARE if is_restated else 1 - _REPETITION_COST * share
        own = candidate.figures()
        known = (c.figures() for terms, c in shared if own and terms)
        return _RESTATED_SHARE if own.difference(*known) else 0
