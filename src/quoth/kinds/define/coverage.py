"""Chooses the details that say most of what a short account of the term would.

Each pair of neighbouring words has a chance of being in such an account. A sentence is worth the
chances of its pairs, less what has been said.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from quoth.models import DATA
from quoth.models.ranker import chance_of
from quoth.selection.budget import Budget
from quoth.selection.context import antecedents
from quoth.signals.consensus import term_pairs
from quoth.signals.mentions import Mentions
from quoth.text.spans import opens_run, owners_of

_FEW, _SHORTLIST = 4, 60  # rows
_LEFT_WHEN_SAID = 0.3  # of a pair's chance
_SENTENCE_COST = 2  # words, so that scraps do not win


class PairModel(NamedTuple):
    """A logistic regression, and how usual some pairs are in accounts of any term."""

    weights: np.ndarray
    usual_pairs: np.ndarray  # as in `pair_codes`, in rising order
    usualness: np.ndarray


@cache
def shipped_model() -> PairModel:
    with np.load(DATA / "define_details.npz") as arrays:
        return PairModel(**arrays)


class Pairs:
    """The distinct pairs of terms in some rows, which are in reading order.

    `pair` and `owner` have an entry for each pair of each row: its number, and the row's place.
    """

    def __init__(self, mentions: Mentions, rows: np.ndarray) -> None:
        self._mentions, self.rows, tokens = mentions, rows, mentions.table.tokens
        terms, offsets = tokens.terms_in(rows)
        owners = owners_of(offsets)
        pairs, starts = term_pairs(terms, owners, tokens.term_count)
        keys = np.sort(pairs * len(rows) + owners.take(starts))
        keys, self.owner = np.divmod(keys[opens_run(keys)], len(rows))
        self._is_first = opens_run(keys)
        self.pair = self._is_first.cumsum() - 1
        self.terms = np.array(np.divmod(keys[self._is_first], tokens.term_count))

    def signals(self, model: PairModel) -> np.ndarray:
        """A column for each pair."""
        table = self._mentions.table
        documents = table.document[self.rows]
        places = np.arange(len(self.rows)) - documents.searchsorted(documents)
        earliest = np.minimum.reduceat(places[self.owner], self._is_first.nonzero()[0])
        is_own = np.zeros(table.tokens.term_count)
        is_own[self._mentions.terms] = 1
        codes = pair_codes(*table.term_vectors.rows[self.terms])
        nearest = model.usual_pairs[:-1].searchsorted(codes)
        return np.array(
            [
                np.full(len(codes), np.log1p(len(self.pair))),
                np.log(np.bincount(self.pair)),
                np.log(2 + earliest),
                is_own[self.terms].sum(0),
                model.usualness[nearest] * (model.usual_pairs[nearest] == codes),
            ]
        )

    @cached_property
    def _chances(self) -> np.ndarray:
        return chance_of(shipped_model().weights @ self.signals(shipped_model()))

    def worth(self, said: Iterable[int]) -> dict[int, float]:
        """For each row, what it would add to those of `said`, for each of its words."""
        is_said = np.zeros(len(self.rows))
        is_said[self.rows.searchsorted(list(said))] = 1
        left = self._chances * _LEFT_WHEN_SAID ** np.bincount(self.pair, is_said[self.owner])
        costs = self._mentions.table.tokens.lengths[self.rows] + _SENTENCE_COST
        worth = np.bincount(self.owner, left[self.pair], len(self.rows)) / costs
        return dict(zip(self.rows.tolist(), worth.tolist(), strict=True))


def pair_codes(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """From two terms' rows in the vocabulary to one number."""
    return first.astype(np.int64) << 32 | second


def most_telling(
    mentions: Mentions, about: list[int], vet: Callable[[list[int]], list[int]], budget: Budget
) -> Iterator[int]:
    """Of the rows about the term, those that fit, each the best beside what is chosen by then.

    `vet` keeps the rows that may be quoted. One that points back fits only with its antecedent.
    """
    table = mentions.table
    offered = [row for row in about if row not in budget.rows]
    pairs = None
    if len(offered) > min(budget.sentences, _FEW) or sum(map(table.words, offered)) > budget.words:
        pairs = Pairs(mentions, np.array(sorted({*about, *budget.rows})))
        offered.sort(key=pairs.worth(budget.rows).__getitem__, reverse=True)
    words = {
        row: sum(map(table.words, {row, *antecedents(table, row)} - budget.rows.keys()))
        for row in vet(offered[:_SHORTLIST])
    }
    while ready := [row for row in words if words[row] <= budget.words]:
        best = max(ready, key=pairs.worth(budget.rows).__getitem__) if pairs else ready[0]
        yield best
        del words[best]
