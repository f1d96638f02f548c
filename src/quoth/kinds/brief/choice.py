"""Chooses sentences that are worth much, stand alone, and add to one another."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Protocol

from quoth.kinds.brief.stories import term_weights
from quoth.selection.budget import Budget
from quoth.signals.figures import Statement
from quoth.text.table import Table
from quoth.text.words import count_words

_USUAL_LENGTH = 25  # words of a sentence
_LENGTH_POWER = 0.5  # under a budget of sentences, a longer one tells more at the same cost
_REPEATS = 0.6  # of a sentence's weighted terms, said already
_RESTATES, _FEW_TERMS = 0.6, 4  # of a chosen sentence's weighted terms, said again
_REPETITION_COST = 0.6
_RESTATED_SHARE = 0.25  # of its worth is left to a sentence that adds only a detail
_LEANING_SHARE = 0.6  # and to one that needs the one before it
_SAME_PART_SHARE = 0.8  # and to one from a part that has been quoted, each time
_MOST_COMPARED = 12  # sentences, for each choice
_MOST_OFFERED = 3
_MOST_PASSED_OVER = 25  # far down a ranking only scraps still fit, and they would be padding


@dataclass
class Candidate:
    table: Table = field(repr=False)
    row: int
    worth: float
    skipped: int = 0  # characters at its start that are not quoted
    leans_on: "Candidate | None" = None  # the sentence that it cannot be understood without
    part: int | None = None  # a brief spreads over parts

    def __post_init__(self) -> None:
        self.text = self.table.texts[self.row][self.skipped :]
        self.words = count_words(self.text)

    @cached_property
    def terms(self) -> dict[int, float]:
        terms = self.table.tokens.terms_of(self.row)
        terms = terms[self.table.tokens.is_content[terms]]
        weights = self.table.derived(term_weights)[terms]
        return dict(zip(terms.tolist(), weights.tolist(), strict=True))

    def share_of(self, terms: Iterable[int]) -> float:
        """How much of its weight some of its terms have."""
        return sum(map(self.terms.__getitem__, terms)) / (sum(self.terms.values()) or 1)

    @cached_property
    def figures(self) -> set[float]:
        return {figure.value for figure in Statement(self.text).figures if figure.measure}


class Ranked(Protocol):
    """Making a candidate costs far more than ranking a row, so only those that may win are made."""

    worth: dict[int, float]  # the most that each row can be worth, the best first

    def candidate(self, row: int) -> Candidate | None: ...


def candidates(ranked: Ranked, rows: Iterable[int]) -> Iterator[Candidate]:
    return filter(None, map(ranked.candidate, rows))


class Choice:
    """Fills a budget. `chosen` is in the order of choice."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.chosen: list[Candidate] = []
        self._counts_sentences = budget.sentences * _USUAL_LENGTH < budget.words
        self._terms: set[int] = set()
        self._parts: Counter[int | None] = Counter()

    def may_fit(self, row: int) -> bool:
        """A quick test, which leaves room for a dateline."""
        return (
            row not in self.budget.rows and self.budget.table.words(row) <= 1.2 * self.budget.words
        )

    def take(self, candidate: Candidate, *, force: bool = False) -> bool:
        """Choose it if it fits and repeats nothing, with the sentence it leans on if that fits."""
        budget = self.budget
        if not force and (candidate.words > budget.words or budget.sentences < 1):
            return False
        if candidate.row in budget.rows or not self._freshness(candidate):
            return False
        budget.take([candidate.row], force=True)
        budget.words += budget.table.words(candidate.row) - candidate.words
        self.chosen.append(candidate)
        self._terms.update(candidate.terms)
        self._parts[candidate.part] += candidate.part is not None
        if candidate.leans_on:
            self.take(candidate.leans_on)
        return True

    def take_best(self, offered: Iterable[Candidate]) -> None:
        """Of the first few that could be chosen, choose the best, and rather a fresh one."""
        possible = islice(filter(self._gain, offered), _MOST_OFFERED)
        if best := max(possible, key=lambda c: self._gain(c) * self._freshness(c), default=None):
            self.take(best)

    def fill(self, ranked: Ranked, floor: float) -> None:
        """Choose the best in turn, while it is worth `floor` of the very best."""
        first = next(candidates(ranked, ranked.worth), None)
        left = dict(ranked.worth)
        while first and not self.budget.is_spent:
            best = self._best(ranked, left, floor * first.worth if self.chosen else 0)
            if best is None or not self.take(best):
                return

    def _best(self, ranked: Ranked, left: dict[int, float], least: float) -> Candidate | None:
        """The row of most gain. Rows that can never be chosen are taken out of `left`."""
        best, compared, too_long, spent = None, 0, 0, []
        for row, most in left.items():
            if most <= least or compared == _MOST_COMPARED or too_long == _MOST_PASSED_OVER:
                break
            if not self.may_fit(row):
                too_long += row not in self.budget.rows
                spent += [row] * (row in self.budget.rows)
            elif not (candidate := ranked.candidate(row)) or not (gain := self._gain(candidate)):
                spent.append(row)
            else:
                compared += 1
                best, least = (candidate, gain) if gain > least else (best, least)
        for row in spent:
            del left[row]
        return best

    def _gain(self, candidate: Candidate) -> float:
        budget, earlier = self.budget, candidate.leans_on
        needs = earlier if earlier and earlier.row not in budget.rows else None
        if candidate.words + (needs.words if needs else 0) > budget.words:
            return 0
        if candidate.row in budget.rows or (needs and budget.sentences < 2):
            return 0
        gain = candidate.worth * self._freshness(candidate) * (_LEANING_SHARE if needs else 1)
        if self._counts_sentences:
            gain *= min(candidate.words / (2 * _USUAL_LENGTH), 1) ** _LENGTH_POWER
        return gain * _SAME_PART_SHARE ** self._parts[candidate.part]

    def _freshness(self, candidate: Candidate) -> float:
        """The share of its worth that is left after what has been said; 0 if it only repeats."""
        if not self.chosen:
            return 1
        terms = candidate.terms
        share = candidate.share_of(terms.keys() & self._terms)
        # In a long brief most terms have been used, so a repeat is of one sentence or two.
        shared = sorted(
            ((terms.keys() & c.terms.keys(), c) for c in self.chosen), key=lambda pair: len(pair[0])
        )
        (nearest, original), others = shared[-1], shared[-2:][0][0]
        is_restated = len(nearest) > _FEW_TERMS and original.share_of(nearest) >= _RESTATES
        if candidate.share_of(nearest | others) < _REPEATS:
            return _RESTATED_SHARE if is_restated else 1 - _REPETITION_COST * share
        own = candidate.figures
        return _RESTATED_SHARE if own.difference(*(c.figures for c in self.chosen if own)) else 0
