"""The keywords that the documents lack: the main evidence that they do not cover a question."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from quoth.signals.match import Match
from quoth.text import lexicon
from quoth.text.vectors import UNKNOWN, vocabulary

_SAME_WORD = 0.75  # as alike as a typing slip
_LEAST_SYNONYM = 0.32
_SURELY_A_THING = 0.5


def _synonyms(word: str) -> Iterator[str]:
    """Words that share the commonest sense of `word`, and have it among their own first two."""
    for pos in ("NOUN", "VERB", "ADJ"):
        for lemma in lexicon.base_forms(word, pos)[:1]:
            for other, steps in lexicon.related(lemma, pos, senses=1).items():
                if steps == 1 and lexicon.related(other, pos, senses=2).get(lemma) == 1:
                    yield other


class Absence:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._likest = match.likeness.max(0, initial=0)
        self._absent = (match.occurrences[1] == 0) & (self._likest < _SAME_WORD)
        self._concreteness = vocabulary().concreteness[match.vocabulary_rows]

    @cached_property
    def _strange_things(self) -> np.ndarray:
        """How surely each keyword is a thing that the documents never name, by any name.

        Vectors cannot tell: a dishwasher is as like a kettle as a bike is like a bicycle.
        """
        match = self._match
        strange = (match.occurrences[1] == 0) * self._concreteness
        for column in np.flatnonzero(strange > _SURELY_A_THING):
            lemma = lexicon.base_forms(match.keywords[column], "NOUN")[:1] or ("",)
            names = lexicon.related(lemma[0], "NOUN", senses=2)
            if any(match.terms_for(name) for name, steps in names.items() if steps == 1):
                strange[column] = 0
        return strange * (strange > _SURELY_A_THING)

    def reworded(self) -> str | None:
        """The question with the documents' synonyms for words that they lack, if they have any."""
        match = self._match
        swaps = {}
        for word in self.words():
            # WordNet alone would offer "steal" for "buy", so the vectors must agree.
            likeness = match.likeness[:, match.keywords.index(word)]
            found = [
                (likeness[t], other) for other in _synonyms(word) for t in match.terms_for(other)
            ]
            if found and max(found)[0] >= _LEAST_SYNONYM:
                swaps[word] = max(found)[1]
        return " ".join(swaps.get(word, word) for word in match.question.words) if swaps else None

    def words(self) -> list[str]:
        """The keywords that occur nowhere, the most needed first."""
        absent = self._absent | (self._strange_things > 0)
        order = np.argsort(-self._match.necessity - self._concreteness, kind="stable")
        return [self._match.keywords[i] for i in order if absent[i]]

    def signals(self, found: np.ndarray) -> dict[str, np.ndarray]:
        """Signals for some passages. `found` is how like each keyword their likest terms are."""
        match = self._match
        is_name = [word.capitalize() in match.question.text[1:] for word in match.keywords]
        is_name = (match.vocabulary_rows == UNKNOWN) & match.is_english | is_name
        absent = np.tile(self._absent, (len(found), 1))
        signals = {
            "absent_share": absent.mean(1),
            "absent_weight": absent @ match.weights,
            "present_rarity": ~absent @ match.rarity,
            "matched_rarity": (found >= _SAME_WORD) @ match.rarity,
        }
        strange = self._strange_things
        signals["strange_thing"] = np.full(len(found), strange.max())
        signals["strange_thing_weight"] = np.full(len(found), strange @ match.weights)
        gaps = np.stack([absent * (1 - self._likest), 1 - found])
        stakes = {
            "necessity": match.necessity,
            "need": match.necessity * match.weights,
            "thing": self._concreteness,
            "thing_weight": self._concreteness * match.weights,
            "name": is_name,
        }
        for name, stake in stakes.items():
            signals[f"absent_{name}"], signals[f"unmatched_{name}"] = (gaps * stake).max(2)
        surprise = -np.log(1.001 - gaps * match.necessity).sum(2)
        signals["absent_surprise"], signals["unmatched_surprise"] = surprise
        return signals
