"""The keywords that the documents lack: the main evidence that they do not cover a question."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from quoth.signals.match import SAME_WORD, Match
from quoth.text import lexicon
from quoth.text.vectors import UNKNOWN, vocabulary

_LEAST_SYNONYM = 0.32
_SURELY_A_THING = 0.5
_STAKES = ("necessity", "need", "thing", "thing_weight", "name")
_ABSENT, _UNMATCHED = (
    [f"{where}_{name}" for name in (*_STAKES, "surprise")] for where in ("absent", "unmatched")
)


def _synonyms(word: str) -> Iterator[str]:
    """Words that share the commonest sense of `word`, and have it among their own first two."""
    for pos in ("NOUN", "VERB", "ADJ"):
        for lemma in lexicon.base_forms(word, pos)[:1]:
            for other, steps in lexicon.related(lemma, pos, senses=1).items():
                if steps == 1 and lexicon.related(other, pos, senses=2).get(lemma) == 1:
                    yield other


class Keyword(NamedTuple):
    is_absent: bool
    likest: float  # of the documents' terms
    weight: float
    rarity: float
    necessity: float
    concreteness: float
    strangeness: float
    is_name: bool

    @property
    def stakes(self) -> tuple[float, ...]:
        """What is lost with it, in each of the ways of _STAKES."""
        need, thing = self.necessity, self.concreteness
        return need, need * self.weight, thing, thing * self.weight, self.is_name


class Absence:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._likest = match.likeness.max(0, initial=0)
        self._absent = (match.occurrences[1] == 0) & (self._likest < SAME_WORD)
        self._concreteness = vocabulary().concreteness[match.vocabulary_rows]

    @cached_property
    def _strange_things(self) -> np.ndarray:
        """How surely each keyword is a thing that the documents never name, by any name.

        Vectors cannot tell: a dishwasher is as like a kettle as a bike is like a bicycle.
        """
        match = self._match
        strange = (match.occurrences[1] == 0) * self._concreteness
        for column in (strange > _SURELY_A_THING).nonzero()[0]:
            lemma = lexicon.base_forms(match.keywords[column], "NOUN")[:1] or ("",)
            names = lexicon.related(lemma[0], "NOUN", senses=2)
            if any(
                match.table.tokens.terms_for(name) for name, steps in names.items() if steps == 1
            ):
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
                (likeness[t], other)
                for other in _synonyms(word)
                for t in match.table.tokens.terms_for(other)
            ]
            if found and max(found)[0] >= _LEAST_SYNONYM:
                swaps[word] = max(found)[1]
        return " ".join(swaps.get(word, word) for word in match.question.words) if swaps else None

    def words(self) -> list[str]:
        """The keywords that occur nowhere, the most needed first."""
        absent = self._absent | (self._strange_things > 0)
        order = np.argsort(-self._match.necessity - self._concreteness, kind="stable")
        return [self._match.keywords[i] for i in order if absent[i]]

    @cached_property
    def keywords(self) -> list[Keyword]:
        match = self._match
        is_name = [
            (row == UNKNOWN and match.is_english) or word.capitalize() in match.question.text[1:]
            for word, row in zip(match.keywords, match.vocabulary_rows.tolist(), strict=True)
        ]
        columns = [self._absent, self._likest, match.weights, match.rarity, match.necessity]
        columns += [self._concreteness, self._strange_things]
        return list(map(Keyword, *(column.tolist() for column in columns), is_name))


def gaps(keywords: Sequence[Keyword], found: Sequence[float]) -> dict[str, float]:
    """What the documents and one passage lack. `found` is how like each keyword its terms are."""
    absent = [keyword for keyword in keywords if keyword.is_absent]
    signals = {
        "absent_share": len(absent) / len(keywords),
        "absent_weight": sum(k.weight for k in absent),
        "present_rarity": sum(k.rarity for k in keywords if not k.is_absent),
        "matched_rarity": sum(
            k.rarity for k, like in zip(keywords, found, strict=True) if like >= SAME_WORD
        ),
        "strange_thing": max(k.strangeness for k in keywords),
        "strange_thing_weight": sum(k.strangeness * k.weight for k in keywords),
    }
    unmatched = [(k, 1 - like) for k, like in zip(keywords, found, strict=True)]
    for names, lacks in ((_ABSENT, [(k, 1 - k.likest) for k in absent]), (_UNMATCHED, unmatched)):
        losses = [[gap * stake for stake in k.stakes] for k, gap in lacks]
        worst = map(max, zip(*losses, [0] * len(_STAKES), strict=True))
        surprise = -sum(math.log(1.001 - loss[0]) for loss in losses)
        signals.update(zip(names, (*worst, surprise), strict=True))
    return signals
