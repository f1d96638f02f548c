"""A sentence's worth as a product of factors, one for each signal.

Boosted trees did no better than this on unseen topics, and take far longer to load and to run.
"""

import json
from collections.abc import Mapping
from functools import cache

import numpy as np

from quoth.models import DATA
from quoth.models.explanation import strongest

Weights = Mapping[str, float]


@cache
def shipped_weights(name: str) -> Weights:
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))


class Weighing:
    """`worth` is each row's, as a share of the best. A signal that does not apply is left out."""

    def __init__(
        self, rows: np.ndarray, signals: Mapping[str, np.ndarray], weights: Weights
    ) -> None:
        self._rows, self._names = rows, list(signals)
        self._values = np.array(list(signals.values()), np.float32)
        self._weights = np.array([weights[name] for name in signals], np.float32)
        logs = self._weights @ self._values
        self.worth = np.exp(logs - logs.max())

    def explain(self, row: int) -> dict[str, float]:
        """The strongest signals: what the logarithm of its worth loses if each is at its mean."""
        if not len(place := (self._rows == row).nonzero()[0]):
            return {}
        losses = self._weights * (self._values[:, place[0]] - self._values.mean(1))
        return strongest(self._names, losses)
