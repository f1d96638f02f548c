"""The keywords that the documents lack: the main evidence that they do not cover a question."""

import numpy as np

from quoth.signals.match import Match
from quoth.text.vectors import UNKNOWN, vocabulary

_SAME_WORD = 0.75  # as alike as a typing slip


class Absence:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._likest = match.likeness.max(0, initial=0)
        self._absent = (match.occurrences[1] == 0) & (self._likest < _SAME_WORD)
        self._concreteness = vocabulary().concreteness[match.vocabulary_rows]

    def words(self) -> list[str]:
        """The keywords that occur nowhere, the most needed first."""
        order = np.argsort(-self._match.necessity - self._concreteness, kind="stable")
        return [self._match.keywords[i] for i in order if self._absent[i]]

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
