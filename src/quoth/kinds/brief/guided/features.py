"""The features of guided summarization, and the configurations that combine them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from quoth.kinds.brief.reading import Reading
from quoth.signals import frequency
from quoth.signals.position import sentence_numbers

# Each variant's features for a first summary (cluster A), and for an update (cluster B).
CONFIGURATIONS = {
    "run1": (("dfs", "position", "kl"), ("nf", "position", "kl")),
    "run2": (("dfs", "position", "kl", "prepimp"), ("nf", "position", "kl", "prepimp")),
    "hklid": (("dfs", "position", "kl"), ("nf", "position", "hklid")),
    "concepts": (("dfs", "position", "concepts"), ("nf", "position", "concepts")),
    "query": (("phal", "prior", "position"), ("phal", "prior", "position", "nf")),
}
_LEADING = 3  # sentences
_POSITIONS = 1000


def model_name(features: Sequence[str]) -> str:
    return "_".join(("guided", *features))


class Features:
    """Columns for some new rows."""

    def __init__(self, reading: Reading, rows: np.ndarray, background: Path | None = None) -> None:
        self._reading, self._background = reading, background
        self._new = frequency.Cluster(reading.table, rows)

    def columns(self, names: Sequence[str]) -> dict[str, np.ndarray]:
        """Each is standardized within the cluster, so that clusters of any size are alike."""
        new, table, rows = self._new, self._reading.table, self._new.rows
        makers: dict[str, Callable[[], np.ndarray]] = {
            "dfs": lambda: frequency.document_frequency_score(new),
            "position": lambda: position(sentence_numbers(table)[rows] + 1),
            "kl": lambda: frequency.divergence(new),
            "nf": lambda: frequency.novelty_factor(new, self._old),
            "prepimp": lambda: frequency.preposition_importance(table, rows),
            "hklid": lambda: frequency.hybrid_divergence(new, self._old),
            "phal": lambda: frequency.hal_relevance(new, self._query_terms()),
            "prior": lambda: frequency.sentence_prior(new),
            "concepts": self._concepts,
        }
        values = {name: makers[name]() for name in names}
        return {name: v if name == "position" else _standardized(v) for name, v in values.items()}

    @cached_property
    def _old(self) -> frequency.Cluster:
        return frequency.Cluster(self._reading.table, self._reading.seen_rows)

    def _query_terms(self) -> list[int]:
        if not (match := self._reading.match):
            return []
        return np.flatnonzero(match.is_keyword.any(1) & (self._new.counts > 0)).tolist()

    def _concepts(self) -> np.ndarray:
        from quoth.background import open_background
        from quoth.signals.concepts import concept_importance

        texts = [self._reading.table.texts[row] for row in self._new.rows]
        return concept_importance(open_background(self._background), texts)


def position(numbers: np.ndarray) -> np.ndarray:
    """SL1, for sentences numbered from 1. In a very long text it is kept below the leading ones."""
    late = np.minimum(numbers / _POSITIONS, 0.5)
    return np.where(numbers <= _LEADING, 1 - numbers / _POSITIONS, late)


def _standardized(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / max(values.std(), 1e-9)
