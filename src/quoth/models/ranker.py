"""A learned scorer over named signals: what every kind's `auto` ranks with."""

import json
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

import numpy as np

from quoth.models import DATA
from quoth.models.explanation import strongest
from quoth.models.runtime import Model, load

Columns = Mapping[str, np.ndarray | float]
"""Each signal's value for every candidate. A single number stands for all of them."""


def stack(columns: Columns, names: Sequence[str], length: int) -> np.ndarray:
    """A matrix with a row for each candidate and a column for each name."""
    matrix = np.empty((len(names), length), np.float32)
    for number, name in enumerate(names):
        matrix[number] = columns[name]
    return np.ascontiguousarray(matrix.T)


def chance_of(log_odds: np.ndarray | float) -> np.ndarray:
    """A score on the scale from 0 to 1."""
    return 1 / (1 + np.exp(-log_odds))


class Ranker:
    """The model's metadata lists its signals, each with its mean in training."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._means: dict[str, float] = json.loads(model.metadata["signals"])
        self.signals = list(self._means)

    def score(self, matrix: np.ndarray) -> np.ndarray:
        return self._model.run(signals=matrix).ravel() if len(matrix) else np.empty(0, np.float32)

    def score_all(self, columns: Columns, count: int) -> np.ndarray:
        return self.score(stack(columns, self.signals, count))

    def score_one(self, values: Columns) -> float:
        return self.score(np.array([[values[name] for name in self.signals]], np.float32)).item()

    def rank(self, rows: np.ndarray, columns: Columns) -> "Ranking":
        """Score the table rows that `columns` describe."""
        return Ranking(self, rows, stack(columns, self.signals, len(rows)))

    def explain(self, values: np.ndarray) -> dict[str, float]:
        """One candidate's strongest signals: what its score loses when each is set to its mean.

        A flag that counts by being false is named "not_FLAG".
        """
        variants = np.tile(values, (len(values) + 1, 1))
        np.fill_diagonal(variants, list(self._means.values()))
        scores = self.score(variants)
        flags = self._model.metadata.get("flags", "").split()
        names = [
            f"not_{name.removeprefix('is_')}" if not value and name in flags else name
            for name, value in zip(self.signals, values.tolist(), strict=True)
        ]
        return strongest(names, scores[-1] - scores[:-1])


class Ranking:
    """Table rows and their scores, the best first; of equals, the earlier."""

    def __init__(self, ranker: Ranker, rows: np.ndarray, matrix: np.ndarray) -> None:
        scores = ranker.score(matrix)
        self._order = (-scores).argsort(kind="stable")
        self._ranker, self._matrix = ranker, matrix
        self.rows, self.scores = rows[self._order], scores[self._order]

    def values(self, place: int) -> dict[str, float]:
        """The signals of the row at this place in the ranking."""
        values = self._matrix[self._order[place]].tolist()
        return dict(zip(self._ranker.signals, values, strict=True))

    def column(self, signal: str) -> np.ndarray:
        """One signal's values, in the order of the ranking."""
        return self._matrix[self._order, self._ranker.signals.index(signal)]

    def score_of(self, row: int, default: float = 0.0) -> float:
        """`default` is for a row that was no candidate."""
        return self._score_of_row.get(row, default)

    @cached_property
    def _score_of_row(self) -> dict[int, float]:
        return dict(zip(self.rows.tolist(), self.scores.tolist(), strict=True))

    def explain(self, row: int) -> dict[str, float]:
        """Empty for a row that was no candidate."""
        places = self._order[self.rows == row]
        return self._ranker.explain(self._matrix[places[0]]) if len(places) else {}


@cache
def shipped(name: str) -> Ranker:
    return Ranker(load(DATA / f"{name}.onnx"))
