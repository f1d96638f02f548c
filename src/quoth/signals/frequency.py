"""Term statistics of a cluster of articles, as IIIT Hyderabad's summarizers used them at TAC."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from quoth.text.spans import owners_of
from quoth.text.table import Table
from quoth.text.vectors import RAREST

_PREPOSITIONS = frozenset("in on of at for from to by with".split())
_HAL_WINDOW = 8
_HAL_SMOOTHING = 0.1  # the share of pHAL(t | w) that comes from the cluster as a whole
_PRIOR_BINS = 10


class Cluster:
    """Some rows of a table, in reading order. Arrays have a value for each term or row."""

    def __init__(self, table: Table, rows: np.ndarray) -> None:
        self.table, self.rows = table, rows
        terms, offsets = table.tokens.terms_in(rows)
        is_content = table.tokens.is_content[terms]
        self.terms = terms[is_content]
        self.owners = owners_of(offsets)[is_content]
        self.sizes = np.maximum(np.bincount(self.owners, minlength=len(rows)), 1)
        self._width = table.tokens.term_count

    def total(self, term_values: np.ndarray) -> np.ndarray:
        return np.bincount(self.owners, term_values[self.terms], len(self.rows))

    def mean(self, term_values: np.ndarray) -> np.ndarray:
        return self.total(term_values) / self.sizes

    @cached_property
    def documents(self) -> int:
        return len(np.unique(self.table.document[self.rows]))

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.terms, minlength=self._width)

    @cached_property
    def document_frequency(self) -> np.ndarray:
        pairs = np.unique(self.table.document[self.rows][self.owners] * self._width + self.terms)
        return np.bincount(pairs % self._width, minlength=self._width)

    @cached_property
    def probability(self) -> np.ndarray:
        """P(term | cluster), smoothed."""
        return (self.counts + 0.01) / (len(self.terms) + 0.01 * self._width)

    @cached_property
    def log_ratio(self) -> np.ndarray:
        """log P(term | cluster) / P(term | general English)."""
        return np.log(self.probability / background(self.table))

    @cached_property
    def within_sentences(self) -> csr_array:
        """P(term | sentence), a row for each sentence."""
        shares = 1 / self.sizes[self.owners]
        return csr_array((shares, (self.owners, self.terms)), (len(self.rows), self._width))


def background(table: Table) -> np.ndarray:
    return np.maximum(table.term_vectors.per_million, RAREST) / 1e6


def document_frequency_score(cluster: Cluster) -> np.ndarray:
    return cluster.mean(cluster.document_frequency / cluster.documents)


def novelty_factor(new: Cluster, old: Cluster) -> np.ndarray:
    return new.mean(new.document_frequency / (old.document_frequency + new.documents))


def divergence(cluster: Cluster) -> np.ndarray:
    """Each sentence's share of the Kullback-Leibler divergence from general English."""
    return cluster.total(cluster.probability * cluster.log_ratio)


def preposition_importance(table: Table, rows: np.ndarray) -> np.ndarray:
    tokens = table.tokens
    return tokens.count_of(_PREPOSITIONS)[rows] / tokens.lengths[rows]


def hybrid_divergence(new: Cluster, old: Cluster) -> np.ndarray:
    """HKLID, averaged over the old sentences.

    Only log q depends on the old sentence, so its mean is taken once for each term, and no pair of
    sentences is ever compared.
    """
    absent = 1 / len(old.counts)  # P(term | sentence) for a term that the sentence lacks
    theirs, own = old.within_sentences, new.within_sentences.tocoo()
    present = np.bincount(theirs.indices, np.log(theirs.data / absent), len(old.counts))
    log_q = np.log(absent * old.probability) + present / len(old.rows)
    p = own.data * new.probability[own.col]
    return np.bincount(own.row, p * (np.log(p) - log_q[own.col]), len(new.rows))


def sentence_prior(cluster: Cluster) -> np.ndarray:
    """The log-odds of P(s | cluster) / (P(s | cluster) + P(s | general English)).

    Terms that are spread alike over the two are pooled, which smooths the rare ones.
    """
    ratios = cluster.log_ratio
    edges = np.linspace(ratios.min(), ratios.max(), _PRIOR_BINS + 1)[1:-1]
    pools, is_used = np.digitize(ratios, edges), cluster.counts > 0
    own, general = (
        np.bincount(pools, chances * is_used) + 1e-12
        for chances in (cluster.probability, background(cluster.table))
    )
    return cluster.total(np.log(own / general)[pools])


def hal_relevance(cluster: Cluster, query_terms: list[int]) -> np.ndarray:
    """The log of P(w) times each query term's pHAL(t | w), averaged over a sentence's words."""
    terms, width = cluster.terms, len(cluster.counts)
    document = cluster.table.document[cluster.rows][cluster.owners]
    space = csr_array((width, width))
    for distance in range(1, _HAL_WINDOW + 1):
        left = np.flatnonzero(document[:-distance] == document[distance:])
        weights = np.full(len(left), _HAL_WINDOW - distance + 1.0)
        space += csr_array((weights, (terms[left], terms[left + distance])), space.shape)
    space += space.T
    near = space[:, query_terms].toarray() / np.maximum(space.sum(1), 1)[:, None]
    chances = (1 - _HAL_SMOOTHING) * near + _HAL_SMOOTHING * cluster.probability[query_terms]
    return cluster.mean(np.log(cluster.probability) + np.log(chances).sum(1))
