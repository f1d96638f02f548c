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

_ASKED_SHARE = 0.2  # what a keyword of the question weighs: every post has those
_UNKNOWN_WEIGHT = 1.3  # of a term with no vector, as a multiple of the mean
_CLOSE = 0.56  # the cosine from which two sentences are compared word by word
_LEAST_LIKENESS = 0.35  # between two terms
# Long sentences are alike by chance more often, so each term past a few raises the bar.
_SAME, _FEW_TERMS, _FOR_EACH_TERM, _MOST_NEEDED = 0.5, 6, 0.028, 0.65
# So does each doubling of the thread.
_FEW_SENTENCES, _FOR_EACH_DOUBLING, _MOST_DOUBLINGS = 60, 0.025, 3
_LITTLE_NEW = 4  # terms: a sentence that agrees and has no more of its own is no other point
_SURELY_SAME = 0.77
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
            self._weights *= 1 - (1 - _ASKED_SHARE) * match.likeness.max(1) ** 2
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
        return ((likest - _CLOSE) / (_SURELY_SAME - _CLOSE)).clip(0, 1).sum(1)

    def echoes(self, place: int) -> Echoes:
        sentences, table = self._sentences, self._sentences.table
        cosines = self._vectors @ self._vectors[place]
        close = np.flatnonzero((cosines >= _CLOSE) & (sentences.post != sentences.post[place]))
        echoes = Echoes([], [], [])
        if not len(close):
            return echoes
        close = close[np.argsort(-cosines[close], kind="stable")][:_MOST_COMPARED]
        shared, terms, new_terms = self._compared(place, close)
        needed = (_SAME + _FOR_EACH_TERM * (terms - _FEW_TERMS)).clip(_SAME, _MOST_NEEDED)
        needed += _FOR_EACH_DOUBLING * np.log2(len(cosines) / _FEW_SENTENCES).clip(
            0, _MOST_DOUBLINGS
        )
        is_alike = cosines[close] ** 0.6 * shared**0.4 >= needed
        row = sentences.rows[place]
        text, is_code = table.texts[row], table.kind[row] == BlockKind.CODE
        for other, new in zip(close[is_alike].tolist(), new_terms[is_alike].tolist(), strict=True):
            said = table.texts[sentences.rows[other]]
            if is_chatter(said) or (is_code and said.split() != text.split()):
                continue
            if not contradicts(text, said):
                if not differs_in_numbers(text, said):
                    echoes.agreeing.append(other)
                    echoes.repeating.extend([other] * (new <= _LITTLE_NEW))
            elif reverses(text, said):
                echoes.dissenting.append(other)
        return echoes

    def _compared(self, place: int, others: np.ndarray) -> tuple[np.ndarray, ...]:
        """With each other: the share of content in common, their mean size, and its new terms."""
        rows = self._sentences.rows
        own = self._terms[self._offsets[rows[place]] : self._offsets[rows[place] + 1]][:_MOST_TERMS]
        positions, offsets = spans(self._offsets, rows[others])
        terms, firsts = self._terms[positions], offsets[:-1]
        likeness = self._directions.take(own, 0) @ self._directions.take(terms, 0).T
        likeness *= likeness >= _LEAST_LIKENESS
        weights, own_weights = self._weights[terms], self._weights[own]
        covered = own_weights @ np.maximum.reduceat(likeness, firsts, axis=1) / own_weights.sum()
        likest, sizes = likeness.max(0), np.diff(offsets)
        kept = np.add.reduceat(likest * weights, firsts) / np.add.reduceat(weights, firsts)
        return (covered + kept) / 2, (sizes + len(own)) / 2, sizes - np.add.reduceat(likest, firsts)


@cache
def _random_directions(dimensions: int) -> np.ndarray:
    return unit(np.random.default_rng(0).random((_RANDOM_DIRECTIONS, dimensions), np.float32) - 0.5)
