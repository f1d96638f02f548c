"""Which sentences of other posts say the same as one, and which say the opposite."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from quoth.document import BlockKind
from quoth.kinds.thread.signals import Sentences
from quoth.signals.chatter import is_chatter
from quoth.signals.stance import contradicts, differs_in_numbers, reverses
from quoth.text.tokens import spans
from quoth.text.vectors import UNKNOWN, unit

_ASKED_SHARE = 0.35  # what a keyword of the question weighs: every post has those
_UNKNOWN_WEIGHT = 1.3  # of a term with no vector, as a multiple of the mean
_CLOSE = 0.6  # the cosine from which two sentences are compared word by word
_LEAST_LIKENESS = 0.35  # between two terms
_SAME, _REPEAT = 0.64, 0.77
_MOST_COMPARED = 10_000
_MOST_TERMS = 100  # of a sentence
_RANDOM_DIRECTIONS = 2003


@dataclass(frozen=True)
class Echoes:
    """Places in `Sentences.rows`, the likest first."""

    agreeing: list[int]
    repeating: list[int]  # those of the agreeing that add next to nothing
    dissenting: list[int]


class Agreement:
    def __init__(self, sentences: Sentences) -> None:
        self._sentences = sentences
        table, match = sentences.table, sentences.match
        terms = table.term_vectors
        is_known = terms.rows != UNKNOWN
        usual = terms.lengths[is_known & table.tokens.is_content]
        unknown = _UNKNOWN_WEIGHT * usual.mean() if len(usual) else 1.0
        self._weights = np.where(is_known, terms.lengths, unknown).astype(np.float32)
        if match:
            self._weights[match.is_keyword.any(1)] *= _ASKED_SHARE
        # A term with no vector gets a direction of its own, so that it matches only itself.
        self._directions = terms.directions * (terms.scales / terms.lengths.clip(1e-9))[:, None]
        strange = np.flatnonzero(~is_known)
        random = _random_directions(self._directions.shape[1])
        self._directions[strange] = random[np.arange(len(strange)) % len(random)]
        is_content = table.tokens.is_content[table.tokens.term_ids]
        self._terms = table.tokens.term_ids[is_content]
        self._offsets = np.append(0, np.cumsum(is_content))[table.tokens.offsets]
        shape = (len(table), len(self._weights))
        weighted = csr_array((self._weights[self._terms], self._terms, self._offsets), shape)
        self._vectors = unit((weighted @ self._directions)[sentences.rows])

    def support(self, places: np.ndarray) -> np.ndarray:
        """Roughly how many other posts say what each of these sentences says."""
        post = self._sentences.post
        firsts = np.flatnonzero(np.append(True, post[1:] != post[:-1]))
        likest = np.maximum.reduceat(self._vectors[places] @ self._vectors.T, firsts, axis=1)
        likest[np.arange(len(places)), post[places]] = 0
        return ((likest - _CLOSE) / (_REPEAT - _CLOSE)).clip(0, 1).sum(1)

    def echoes(self, place: int) -> Echoes:
        sentences, table = self._sentences, self._sentences.table
        cosines = self._vectors @ self._vectors[place]
        close = np.flatnonzero((cosines >= _CLOSE) & (sentences.post != sentences.post[place]))
        echoes = Echoes([], [], [])
        if not len(close):
            return echoes
        close = close[np.argsort(-cosines[close], kind="stable")][:_MOST_COMPARED]
        likeness = self._shared(place, close) * cosines[close] ** 0.4
        if likeness.max() < _SAME:
            return echoes
        row = sentences.rows[place]
        text, is_code = table.texts[row], table.kind[row] == BlockKind.CODE
        order = np.argsort(-likeness, kind="stable")
        for other, like in zip(close[order].tolist(), likeness[order].tolist(), strict=True):
            said = table.texts[sentences.rows[other]]
            if like < _SAME:
                break
            if is_chatter(said) or (is_code and said.split() != text.split()):
                continue
            if not contradicts(text, said):
                if not differs_in_numbers(text, said):
                    echoes.agreeing.append(other)
                    echoes.repeating.extend([other] * (like >= _REPEAT))
            elif reverses(text, said):
                echoes.dissenting.append(other)
        return echoes

    def _shared(self, place: int, others: np.ndarray) -> np.ndarray:
        """How much of the sentence's content each other has, and how little else."""
        rows = self._sentences.rows
        own = self._terms[self._offsets[rows[place]] : self._offsets[rows[place] + 1]][:_MOST_TERMS]
        positions, offsets = spans(self._offsets, rows[others])
        terms, firsts = self._terms[positions], offsets[:-1]
        likeness = self._directions.take(own, 0) @ self._directions.take(terms, 0).T
        likeness *= likeness >= _LEAST_LIKENESS
        weights, own_weights = self._weights[terms], self._weights[own]
        covered = own_weights @ np.maximum.reduceat(likeness, firsts, axis=1) / own_weights.sum()
        kept = np.add.reduceat(likeness.max(0) * weights, firsts)
        return covered**0.4 * (kept / np.add.reduceat(weights, firsts)) ** 0.2


@cache
def _random_directions(dimensions: int) -> np.ndarray:
    return unit(np.random.default_rng(0).random((_RANDOM_DIRECTIONS, dimensions), np.float32) - 0.5)
