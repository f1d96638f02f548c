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

    def signals(self, near_best: np.ndarray) -> dict[str, float]:
        """`near_best` is how like each keyword the likest term of the best passage is."""
        match, absent = self._match, self._absent
        is_name = np.array(
            [word.capitalize() in match.question.text[1:] for word in match.keywords]
        )
        is_unknown = (match.vocabulary_rows == UNKNOWN) & match.is_english
        signals = {"absent_share": absent.mean(), "absent_weight": absent @ match.weights}
        signals["present_rarity"] = ~absent @ match.rarity
        signals["matched_rarity"] = (near_best >= _SAME_WORD) @ match.rarity
        for name, gap in (("absent", absent * (1 - self._likest)), ("unmatched", 1 - near_best)):
            signals[f"{name}_necessity"] = (gap * match.necessity).max()
            signals[f"{name}_need"] = (gap * match.necessity * match.weights).max()
            signals[f"{name}_thing"] = (gap * self._concreteness).max()
            signals[f"{name}_thing_weight"] = (gap * self._concreteness * match.weights).max()
            signals[f"{name}_name"] = (gap * (is_name | is_unknown)).max()
            signals[f"{name}_surprise"] = -np.log(1.001 - gap * match.necessity).sum()
        return signals
