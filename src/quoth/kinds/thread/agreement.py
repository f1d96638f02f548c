"""Which sentences of other posts say the same as one, and which say the opposite."""

from dataclasses import dataclass

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.thread.signals import Sentences
from quoth.signals.chatter import is_chatter
from quoth.signals.stance import contradicts, differs_in_numbers
from quoth.text.vectors import UNKNOWN, unit

_ASKED_SHARE = 0.35  # what a keyword of the question weighs: every post has those
_UNKNOWN_WEIGHT = 1.3  # of a term with no vector, as a multiple of the mean
_CLOSE = 0.52  # the cosine from which two sentences are compared word by word
_LEAST_LIKENESS = 0.35  # between two terms
_SAME, _SAME_SUBJECT, _REPEAT = 0.64, 0.72, 0.75
_MOST_COMPARED = 2000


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
        self._is_known = terms.rows != UNKNOWN
        usual = terms.lengths[self._is_known & table.tokens.is_content]
        unknown = _UNKNOWN_WEIGHT * usual.mean() if len(usual) else 1.0
        self._weights = np.where(self._is_known, terms.lengths, unknown) * table.tokens.is_content
        if match:
            self._weights[match.is_keyword.any(1)] *= _ASKED_SHARE
        # A term with no vector gets a direction of its own, so that it matches only itself.
        self._directions = terms.vectors / np.maximum(terms.lengths, 1e-9)[:, None]
        strange = np.flatnonzero(~self._is_known)
        shape = (len(strange), self._directions.shape[1])
        self._directions[strange] = unit(np.random.default_rng(0).random(shape, np.float32) - 0.5)
        self._directions[~table.tokens.is_content] = 0
        weighted = self._directions * self._weights[:, None].astype(np.float32)
        self._vectors = unit(table.tokens.matrix(table.tokens.offsets) @ weighted)[sentences.rows]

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
            elif like >= _SAME_SUBJECT:
                echoes.dissenting.append(other)
        return echoes

    def _shared(self, place: int, others: np.ndarray) -> np.ndarray:
        """How much of the sentence's content each other has, and how little else."""
        tokens, rows = self._sentences.table.tokens, self._sentences.rows
        own = np.array(list(dict.fromkeys(tokens.terms_of(rows[place]).tolist())))
        positions, offsets = tokens.positions(rows[others])
        terms = tokens.term_ids[positions]
        likeness = self._directions[terms] @ self._directions[own].T
        likeness *= likeness >= _LEAST_LIKENESS
        weights, firsts = self._weights[terms], offsets[:-1]
        covered = (
            np.maximum.reduceat(likeness, firsts) @ self._weights[own] / self._weights[own].sum()
        )
        kept = np.add.reduceat(likeness.max(1) * weights, firsts)
        return covered**0.4 * (kept / np.add.reduceat(weights, firsts)) ** 0.2
