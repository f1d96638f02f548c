"""How related entities are. Each measure gives a matrix of values from 0 to 1."""

from collections import defaultdict
from collections.abc import Hashable, Sequence, Set
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from quoth.background.entity import Background, Entity


def relatedness(background: Background, entities: Sequence[Entity]) -> np.ndarray:
    """For each pair, the mean of the measures for which both entities have the material."""
    total, measures = by_text(entities), np.ones((len(entities), len(entities)))
    for values, sets in (
        (by_links(background, entities), [entity.links for entity in entities]),
        (by_categories(entities), [entity.categories for entity in entities]),
    ):
        has = np.array(list(map(bool, sets)), bool)
        total, measures = total + values, measures + np.outer(has, has)
    return total / measures


def by_text(entities: Sequence[Entity]) -> np.ndarray:
    """The cosine of the articles' static vectors."""
    vectors = np.array([entity.vector for entity in entities]) if entities else np.zeros((0, 1))
    return (vectors @ vectors.T).clip(0, 1)


def by_links(background: Background, entities: Sequence[Entity]) -> np.ndarray:
    """Milne and Witten's measure (2008): 0 for articles that have no link in common."""
    shared = _overlaps([entity.links for entity in entities])
    sizes = np.log(shared.diagonal().clip(1))
    larger, smaller = np.maximum.outer(sizes, sizes), np.minimum.outer(sizes, sizes)
    distance = (larger - np.log(shared.clip(1))) / (np.log(max(background.size, 1)) - smaller).clip(
        1e-9
    )
    return (1 - distance).clip(0, 1) * (shared > 0)


def by_categories(entities: Sequence[Entity]) -> np.ndarray:
    """The Dice coefficient of the articles' categories."""
    shared = _overlaps([entity.categories for entity in entities])
    return 2 * shared / np.add.outer(shared.diagonal(), shared.diagonal()).clip(1)


def _overlaps(sets: Sequence[Set[Hashable]]) -> np.ndarray:
    """The size of each two sets' intersection."""
    numbers: defaultdict[Hashable, int] = defaultdict(count().__next__)
    members = np.array([numbers[member] for members in sets for member in members], np.int32)
    offsets = np.cumsum([0, *map(len, sets)])
    matrix = csr_array((np.ones(len(members)), members, offsets), (len(sets), len(numbers)))
    return (matrix @ matrix.T).toarray()
