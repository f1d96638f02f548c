"""The index of key concepts and key relations, and the quality that it gives a text."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from quoth.kinds.howto.bag_of_relations.units import Bag, Concept, Unit
from quoth.text import lexicon
from quoth.text.vectors import vocabulary

LEAST_PAGES = 2  # that must have a key concept, unless there is only one
TRAINING_PAGES = 5
# Senses are left unresolved, and rare ones would make every verb a relative of every other.
_SENSES = 2


class Relatives:
    """The synonym and hypernym index: from any word to the key concepts near it, by distance."""

    def __init__(self, concepts: Sequence[Concept]) -> None:
        self._keys = set(concepts)
        self._below: defaultdict[Concept, dict[Concept, int]] = defaultdict(dict)
        self._near: dict[Concept, dict[Concept, int]] = {}
        for concept in concepts:
            for word, distance in lexicon.related(*concept, _SENSES).items():
                self._below[Concept(word, concept.pos)][concept] = distance

    def near(self, concept: Concept) -> dict[Concept, int]:
        if concept not in self._near:
            found = dict(self._below.get(concept, {}))
            for word, distance in lexicon.related(*concept, _SENSES).items():
                if (above := Concept(word, concept.pos)) in self._keys:
                    found[above] = min(distance, found.get(above, distance))
            self._near[concept] = found
        return self._near[concept]


class Ratings:
    """Units with their own weights. Each also gains from its relatives, the nearer the more."""

    def __init__(self, weights: dict[Unit, float], relatives: Relatives | None = None) -> None:
        self.weights, self._relatives = weights, relatives
        self._rated: dict[Unit, float] = {}
        self._by_head: defaultdict[tuple[str, Concept], list[Unit]] = defaultdict(list)
        for unit in weights:
            self._by_head[unit.type, unit.concepts[0]].append(unit)

    def rating(self, unit: Unit) -> float:
        """A unit that is not in the index has only what its relatives give it."""
        if self._relatives is None:
            return self.weights.get(unit, 0.0)
        if unit not in self._rated:
            heads, *rest = map(self._relatives.near, unit.concepts)
            self._rated[unit] = sum(
                self.weights[other] / (1 + distance) * _closeness(rest, other.concepts[1:])
                for head, distance in heads.items()
                for other in self._by_head.get((unit.type, head), ())
            )
        return self._rated[unit]

    def quality(self, units: Sequence[Unit]) -> float:
        """The mean rating of a text's rated units, times the share of the index that it has."""
        ratings = [rating for unit in units if (rating := self.rating(unit))]
        if not ratings:
            return 0.0
        present = len(self.weights.keys() & set(units))
        return sum(ratings) / len(ratings) * present / len(self.weights)

    def sentence_quality(self, units: Sequence[Unit]) -> float:
        return sum(map(self.rating, dict.fromkeys(units)))

    def best(self, count: int) -> dict[str, float]:
        ranked = sorted(self.weights, key=self.rating, reverse=True)[:count]
        return {str(unit): round(self.rating(unit), 2) for unit in ranked}


def _closeness(near: Sequence[dict[Concept, int]], concepts: Sequence[Concept]) -> float:
    return math.prod(
        1 / (1 + distances[concept]) if concept in distances else 0.0
        for distances, concept in zip(near, concepts, strict=True)
    )


class Index:
    """What some training pages have in common."""

    def __init__(self, pages: Sequence[Bag]) -> None:
        counts = Counter(unit for page in pages for unit in page.concepts)
        holders = Counter(unit for page in pages for unit in set(page.concepts))
        keys = [unit for unit in counts if holders[unit] >= min(LEAST_PAGES, len(pages))]
        concepts = [unit.concepts[0] for unit in keys]
        rows = vocabulary().rows_of_words(concept.lemma for concept in concepts)
        usual = vocabulary().per_million[rows].tolist()
        self.concepts = Ratings(
            {
                unit: counts[unit] / math.log(2 + rate)
                for unit, rate in zip(keys, usual, strict=True)
            }
        )
        is_key = set(concepts).issuperset
        joined = Counter(unit for page in pages for unit in page.units if is_key(unit.concepts))
        self.units = Ratings(dict(joined), Relatives(concepts))


def trained(pages: Sequence[Bag]) -> Index:
    """The index of the pages that are best by a first index of them all."""
    index = Index(pages)
    if len(pages) <= TRAINING_PAGES:
        return index
    ranked = sorted(pages, key=lambda page: -index.units.quality(page.units))
    return Index(ranked[:TRAINING_PAGES])
