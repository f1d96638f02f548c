"""Centroid ranking, sequential clustering, and an order in which each part leads to the next."""

from collections.abc import Iterator

import numpy as np

from quoth.text.table import Table
from quoth.text.vectors import unit

_SAME_CLUSTER = 0.3  # a cosine
_LOCAL_SHARE = 0.5  # of a stem's weight in clustering
_SENTENCE_WORDS = 20


class Ordering:
    """Sentences are named by their place in `rows`."""

    def __init__(self, table: Table, rows: np.ndarray) -> None:
        counts = table.tokens.matrix(*table.tokens.positions(rows)[::-1])
        stems = np.unique(counts.indices)
        stems = stems[table.tokens.is_content[stems]]
        self._counts = counts[:, stems].toarray()
        share = table.term_vectors.per_million[stems] * _SENTENCE_WORDS / 1e6
        self._global_idf = -np.log(np.clip(share, 1e-5, 0.9))
        self._vectors = unit(self._counts * self._global_idf)
        self._centroid = unit(self._vectors.sum(0))
        self.centrality = self._vectors @ self._centroid

    def clusters(self) -> list[list[int]]:
        """From the most central down, each sentence joins its closest cluster or opens another.

        The local idf keeps the words that all the sentences share from making one cluster of them.
        """
        local_idf = np.log((len(self._counts) + 1) / (self._counts > 0).sum(0)).astype(np.float32)
        weights = _LOCAL_SHARE * unit(local_idf) + (1 - _LOCAL_SHARE) * unit(self._global_idf)
        vectors = unit(self._counts * weights)
        sums, lengths = np.zeros_like(vectors), np.ones(len(vectors))
        clusters: list[list[int]] = []
        for place in np.argsort(-self.centrality, kind="stable").tolist():
            own = vectors[place].nonzero()[0]
            cosines = sums[: len(clusters), own] @ vectors[place, own] / lengths[: len(clusters)]
            if cosines.max(initial=0) >= _SAME_CLUSTER:
                number = int(cosines.argmax())
            else:
                number = len(clusters)
                clusters.append([])
            clusters[number].append(place)
            sums[number] += vectors[place]
            lengths[number] = max(float(np.linalg.norm(sums[number])), 1e-9)
        return clusters

    def after(self, opener: int) -> Iterator[int]:
        """The best sentence of each other cluster, by centrality and cohesion in equal parts."""
        clusters = self.clusters()
        centres = unit(np.array([self._vectors[cluster].sum(0) for cluster in clusters]))
        worth = centres @ self._centroid
        previous = next(number for number, cluster in enumerate(clusters) if opener in cluster)
        for _ in range(len(clusters) - 1):
            worth[previous] = -np.inf
            previous = int((worth + centres @ centres[previous]).argmax())
            yield clusters[previous][0]
