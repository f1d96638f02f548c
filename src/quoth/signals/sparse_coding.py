"""Saliency as the weights with which a few sentences rebuild all the others."""

import numpy as np

_SETTLED, _MOST_SWEEPS = 1e-6, 300
_PENALTY_SHARE = 0.05  # of the least penalty at which no sentence is used


def weighted_centroid(groups: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """The one vector that the sparse-coding objective asks to be rebuilt.

    Each group is its sentences' vectors x and their similarities s to the question. The sum over
    groups of mean(s * |x - z|^2) / 2 is V * |centroid - z|^2 / 2 and a constant, where V is the sum
    of the groups' mean similarities.
    """
    vectors = np.vstack([vectors for vectors, _ in groups])
    weights = np.concatenate([similar / max(len(similar), 1) for _, similar in groups])
    return np.average(vectors, 0, weights if weights.any() else None)


def saliency(vectors: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The a >= 0 that minimizes |target - a @ vectors|^2 / 2 + `penalty` * sum(a)."""
    vectors, residual = vectors.astype(np.float64), target.astype(np.float64)
    cost = penalty(vectors, residual)
    squares = np.einsum("ij,ij->i", vectors, vectors).tolist()
    weights = np.zeros(len(vectors))
    for _ in range(_MOST_SWEEPS):
        change = 0.0
        # A weight that is zero and would stay so needs no visit.
        for j in np.flatnonzero((weights > 0) | (vectors @ residual > cost)).tolist():
            step = max(-weights[j], (vectors[j] @ residual - cost) / squares[j])
            if step:
                weights[j] += step
                residual -= step * vectors[j]
                change = max(change, abs(step))
        if change < _SETTLED:
            break
    return weights


def penalty(vectors: np.ndarray, target: np.ndarray) -> float:
    return _PENALTY_SHARE * float((vectors @ target).max(initial=0))
