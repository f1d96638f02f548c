"""Fits the weights of `Weighing`: which sentences of a case hold what share of its worth."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from quoth.kinds.brief.weighing import Weights
from quoth.models import DATA
from quoth.text.spans import owners_of

ROUNDS, PENALTY = 8, 100


class Example(NamedTuple):
    """One case. Each array has a value for each of its sentences."""

    signals: Mapping[str, np.ndarray]
    labels: np.ndarray
    weights: np.ndarray


def fit(examples: Sequence[Example]) -> Weights:
    """Poisson regression by Newton's method, in which each case has a level of its own.

    So no weight is spent on telling one set from another. PENALTY is a ridge on signals that
    are scaled to the same spread within cases.
    """
    names = list(dict.fromkeys(name for example in examples for name in example.signals))
    columns = [
        np.array([e.signals.get(name, 0 * e.labels) for name in names], float).T for e in examples
    ]
    matrix = np.concatenate([each - each.mean(0) for each in columns])
    spreads = matrix.std(0).clip(1e-9)
    matrix /= spreads
    offsets = np.cumsum([0, *map(len, columns)])
    case, sizes = owners_of(offsets), np.concatenate([e.weights for e in examples])
    observed = sizes * np.concatenate([e.labels for e in examples])
    weights = np.zeros(len(names))
    for _ in range(ROUNDS):
        shares = sizes * np.exp(matrix @ weights)
        shares /= np.bincount(case, shares)[case]
        expected = shares * np.bincount(case, observed)[case]
        centred = matrix - np.add.reduceat(matrix * shares[:, None], offsets[:-1])[case]
        curvature = (centred.T * expected) @ centred + PENALTY * np.eye(len(names))
        weights += np.linalg.solve(curvature, matrix.T @ (observed - expected) - PENALTY * weights)
    return dict(zip(names, (weights / spreads).round(3).tolist(), strict=True))


def save(name: str, weights: Weights) -> None:
    (DATA / f"{name}.json").write_text(json.dumps(weights, indent=2) + "\n", "utf-8")
