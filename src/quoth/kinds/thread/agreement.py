"""Which sentences of other posts say the same as one, and which say the opposite."""

import math
import re
from dataclasses import dataclass

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.thread.signals import Sentences
from quoth.signals.chatter import is_chatter
from quoth.signals.stance import contradicts, differs_in_numbers, reverses
from quoth.text.spans import spans
from quoth.text.vectors import UNKNOWN

_ASKED_SHARE = 0.2  # what a term of the question weighs: every post has those
_ALIKE, _CLOSE = 0.62, 0.68  # cosines; from the second, sentences are compared word by word
# Each doubling of the thread makes more sentences close by chance, and so raises the bar.
_FEW_SENTENCES, _FOR_EACH_DOUBLING, _MOST_DOUBLINGS = 60, 0.025, 3
_LEAST_LIKENESS = 0.45  # between two terms
# To agree is to say most of the point, beyond what the question says, and not just in passing.
_MOST_OF_IT, _LEAST_UNASKED_TERMS, _MOST_NEW_SHARE = 0.5, 1.8, 0.6
# A close sentence is no other point if its own terms are so few, and so small a share.
_LITTLE_NEW, _LITTLE_NEW_SHARE = 2, 0.3
_ADDRESS = re.compile(r"://\S*\w")
_MOST_COMPARED = 10_000
_MOST_TERMS = 100  # of a sentence


@dataclass(frozen=True)
class Echoes:
    """Places in `Sentences.rows`, the likest first."""

    alike: np.ndarray  # in reading order; they may only speak of the same thing
    agreeing: list[int]
    repeating: list[int]  # they add next to nothing
    dissenting: list[int]


class Agreement:
    def __init__(self, sentences: Sentences) -> None:
        self._sentences, self._terms = sentences, sentences.terms
        self._offsets = sentences.owners.searchsorted(np.arange(len(sentences.rows) + 1))
        self._has_terms = self._offsets[1:] > self._offsets[:-1]
        self._vectors = vectors = sentences.table.term_vectors
        self._is_unknown = vectors.rows == UNKNOWN
        self._is_unasked = sentences.match.is_keyword.sum(1) == 0
        self._weights = sentences.term_weights * np.where(self._is_unasked, 1, _ASKED_SHARE)
        doublings = math.log2(max(len(sentences.rows) / _FEW_SENTENCES, 1))
        self._close = _CLOSE + _FOR_EACH_DOUBLING * min(doublings, _MOST_DOUBLINGS)

    def echoes(self, place: int) -> Echoes:
        sentences, table = self._sentences, self._sentences.table
        own = self._terms[self._offsets[place] : self._offsets[place + 1]][:_MOST_TERMS]
        nearness = self._nearness(place, own)
        nearness[sentences.post == sentences.post[place]] = 0
        echoes = Echoes((nearness >= _ALIKE).nonzero()[0], [], [], [])
        close = (nearness >= self._close).nonzero()[0]
        close = close[self._has_terms[close]]
        if not (len(close) and len(own)):
            return echoes
        close = close[(-nearness[close]).argsort(kind="stable")][:_MOST_COMPARED]
        row = sentences.rows[place]
        text = table.texts[row]
        for other, agrees, repeats in zip(close.tolist(), *self._compared(own, close), strict=True):
            said = table.texts[sentences.rows[other]]
            if not (agrees or repeats) or is_chatter(said):
                continue
            has_code = BlockKind.CODE in (table.kinds[row], table.kinds[sentences.rows[other]])
            if has_code and said.split() != text.split():
                continue
            # Two addresses on one site share most of their words.
            if "://" in text and "://" in said and _ADDRESS.findall(text) != _ADDRESS.findall(said):
                continue
            if not contradicts(text, said):
                if not differs_in_numbers(text, said):
                    # A comment or a direct reply often takes up a point's words only to argue.
                    post = table.document_of(sentences.rows[other])
                    is_reply = post.comment or post.reply_to == table.document_of(row).id
                    echoes.agreeing.extend([other] * (agrees and not is_reply))
                    echoes.repeating.extend([other] * repeats)
            elif reverses(text, said):
                echoes.dissenting.append(other)
        return echoes

    def _nearness(self, place: int, own: np.ndarray) -> np.ndarray:
        """Cosines or, for a sentence whose terms mostly have no vectors, the share in common."""
        sentences = self._sentences
        if 2 * np.count_nonzero(self._is_unknown[own]) <= len(own):
            return sentences.vectors @ sentences.vectors[place]
        shared = np.bincount(sentences.owners, np.isin(self._terms, own), len(sentences.rows))
        return np.sqrt(shared / np.maximum(np.diff(self._offsets), len(own)))

    def _compared(self, own: np.ndarray, others: np.ndarray) -> tuple[list[bool], list[bool]]:
        """For each other, by its terms: whether it says the point, and whether little else."""
        positions, offsets = spans(self._offsets, others)
        terms, firsts, directions = self._terms[positions], offsets[:-1], self._vectors.directions
        likeness = directions.take(own, 0) @ directions.take(terms, 0).T
        likeness *= self._vectors.to_unit[own, None] * self._vectors.to_unit[terms]
        likeness = np.maximum(likeness * (likeness >= _LEAST_LIKENESS), own[:, None] == terms)
        weights, said = self._weights[own], np.maximum.reduceat(likeness, firsts, axis=1)
        agrees = weights @ said >= _MOST_OF_IT * weights.sum()
        agrees &= self._is_unasked[own] @ said >= _LEAST_UNASKED_TERMS
        new_terms, sizes = np.add.reduceat(1 - likeness.max(0), firsts), offsets[1:] - firsts
        agrees &= new_terms <= sizes * _MOST_NEW_SHARE
        is_little = new_terms <= np.minimum(_LITTLE_NEW, sizes * _LITTLE_NEW_SHARE)
        return agrees.tolist(), is_little.tolist()
