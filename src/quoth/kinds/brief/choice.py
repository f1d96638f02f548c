"""Chooses sentences that are worth much, stand alone, and add to one another."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from quoth.kinds.brief.stories import term_weights
from quoth.selection.budget import Budget
from quoth.signals.figures import Statement
from quoth.signals.newswire import dateline_length
from quoth.text.table import Table
from quoth.text.words import count_words

USUAL_LENGTH = 25  # words of a sentence
_REPEATS = 0.6  # of a sentence's weighted terms, said already
_REPETITION_COST = 0.6
_ASPECT_BONUS = 0.05
_LEANING_SHARE = 0.6  # of its worth is left to a sentence that needs the one before it
_SAME_PART_SHARE = 0.8  # and to one from a part that has been quoted, each time


@dataclass
class Candidate:
    table: Table = field(repr=False)
    row: int
    worth: float
    aspects: frozenset[str] = frozenset()
    leans_on: int | None = None  # the row that it cannot be understood without
    part: Hashable = None  # a brief spreads over parts

    @cached_property
    def terms(self) -> dict[int, float]:
        terms = self.table.tokens.terms_of(self.row)
        return dict(
            zip(terms.tolist(), self.table.derived(term_weights)[terms].tolist(), strict=True)
        )

    @cached_property
    def weight(self) -> float:
        return sum(self.terms.values())

    @cached_property
    def words(self) -> int:
        text = self.table.texts[self.row]
        return count_words(text[dateline_length(text) :])


class Choice:
    """Fills a budget. `chosen` is in the order of choice."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.chosen: list[Candidate] = []
        self._terms: set[int] = set()
        self._aspects: set[str] = set()
        self._parts: Counter[Hashable] = Counter()

    def room(self, most: int) -> int:
        """About how many more sentences would fit."""
        return int(min(self.budget.sentences, self.budget.words / USUAL_LENGTH, most))

    def take(self, candidate: Candidate, *, force: bool = False) -> bool:
        """Choose it if it fits and repeats nothing, with the row that it leans on if that fits."""
        if candidate.row in self.budget.rows or self._said(candidate) is None:
            return False
        if not force and (candidate.words > self.budget.words or self.budget.sentences < 1):
            return False
        self.budget.take([candidate.row], force=True)
        self.budget.words += candidate.table.words(candidate.row) - candidate.words
        self._note(candidate)
        earlier = candidate.leans_on
        if earlier is not None and earlier not in self.budget.rows and self.budget.take([earlier]):
            self._note(Candidate(candidate.table, earlier, candidate.worth))
        return True

    def fill(self, candidates: Iterable[Candidate], floor: float) -> None:
        """Choose the best in turn, while it is worth `floor` of the very best."""
        left = list(candidates)
        least = floor * max((candidate.worth for candidate in left), default=0)
        while not self.budget.is_spent:
            left = [c for c in left if c.row not in self.budget.rows and self._fits(c)]
            best, most = None, least if self.chosen else -1.0
            for candidate in left:
                # No bonus lifts a sentence by more than this, so most need no closer look.
                if candidate.worth * (1 + _ASPECT_BONUS) > most < (gain := self._gain(candidate)):
                    best, most = candidate, gain
            if best is None or not self.take(best):
                return

    def _fits(self, candidate: Candidate) -> bool:
        earlier, budget = candidate.leans_on, self.budget
        if earlier is None or earlier in budget.rows:
            return candidate.words <= budget.words
        return (
            candidate.words + budget.table.words(earlier) <= budget.words and budget.sentences > 1
        )

    def _gain(self, candidate: Candidate) -> float:
        if (said := self._said(candidate)) is None:
            return -1.0
        gain = candidate.worth * (1 - _REPETITION_COST * said)
        if self.chosen and not candidate.aspects <= self._aspects:
            gain *= 1 + _ASPECT_BONUS
        if candidate.leans_on is not None and candidate.leans_on not in self.budget.rows:
            gain *= _LEANING_SHARE
        return gain * _SAME_PART_SHARE ** self._parts[candidate.part]

    def _said(self, candidate: Candidate) -> float | None:
        """How much of the sentence has been said; None if it would only repeat."""
        if not self.chosen:
            return 0.0
        terms = candidate.terms
        said = sum(terms[term] for term in terms if term in self._terms)
        share = said / candidate.weight if candidate.weight else 0.0
        return None if share >= _REPEATS and not self._has_new_figure(candidate) else share

    def _has_new_figure(self, candidate: Candidate) -> bool:
        texts = candidate.table.texts
        own = {f.value for f in Statement(texts[candidate.row]).figures if f.measure}
        known = (f.value for c in self.chosen for f in Statement(texts[c.row]).figures)
        return bool(own and own.difference(known))

    def _note(self, candidate: Candidate) -> None:
        self.chosen.append(candidate)
        self._terms.update(candidate.terms)
        self._aspects |= candidate.aspects
        if candidate.part is not None:
            self._parts[candidate.part] += 1
