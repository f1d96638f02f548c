"""What a library takes from the static vectors: near terms, and a short code for each passage."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from quoth.library.schema import VECTOR_FIELDS
from quoth.text.vectors import UNKNOWN, products, unit, vocabulary

# Two bits a dimension rank as well as 32. The steps are one standard deviation of a unit vector.
_DIMENSIONS = 32 * len(VECTOR_FIELDS)
_STEP = _DIMENSIONS**-0.5
_SHIFTS = np.arange(0, 8, 2, dtype=np.uint8)
_LEVELS = ((np.arange(256)[:, None] >> _SHIFTS & 3) - 1.5).astype(np.float32) * np.float32(_STEP)
COMMON_TERMS = 8000  # a rarer term is seldom the word that a text used instead
_NEAR_TERMS, _LEAST_LIKENESS = 12, 0.35


def codes(vectors: np.ndarray) -> np.ndarray:
    """For each unit vector, a number for each of `VECTOR_FIELDS`. A zero vector gives zeros."""
    levels = np.clip(np.floor(_fitted(vectors) / _STEP) + 2, 0, 3).astype(np.uint8)
    levels[~vectors.any(1)] = 0
    packed = sum(levels[:, at::4] << shift for at, shift in enumerate(_SHIFTS))
    return np.ascontiguousarray(packed, np.uint8).view("<u8")


def cosines(columns: Sequence[Sequence[int]], vector: np.ndarray) -> np.ndarray:
    """How like `vector` each coded vector is. `columns` has a list for each field."""
    numbers = np.ascontiguousarray(np.array(columns, "<u8").T)
    by_byte = _fitted(vector).reshape(-1, 4) @ _LEVELS.T  # for each place and each byte
    found = by_byte[np.arange(len(by_byte)), numbers.view(np.uint8)].sum(1)
    return found * numbers.any(1)


def _fitted(vectors: np.ndarray) -> np.ndarray:
    fitted = np.zeros((*vectors.shape[:-1], _DIMENSIONS), np.float32)
    fitted[..., : vectors.shape[-1]] = vectors[..., :_DIMENSIONS]
    return fitted


def near_terms(rows: np.ndarray) -> list[list[tuple[str, float]]]:
    """For each row of the vocabulary, the terms most like it and their cosines, the best first."""
    terms = vocabulary().terms
    likeness = products(_common_directions(), unit(vocabulary().vectors(rows))).T
    found = []
    for row, scores in zip(rows.tolist(), likeness, strict=True):
        near = np.flatnonzero(scores > _LEAST_LIKENESS)
        near = near[(near != row) & (near != UNKNOWN)]
        near = near[np.argsort(-scores[near], kind="stable")[:_NEAR_TERMS]]
        found.append([(terms[at], float(scores[at])) for at in near])
    return found


@cache
def _common_directions() -> np.ndarray:
    directions = vocabulary().directions[:COMMON_TERMS].astype(np.float32)
    directions /= np.maximum(np.sqrt(np.einsum("ij,ij->i", directions, directions)), 1)[:, None]
    return directions
