"""A brief's aspects, and which sentences tell each: those of a category, or the user's own."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Protocol

import numpy as np

from quoth.kinds.brief.sentences import Sentences
from quoth.kinds.brief.stories import term_weights
from quoth.signals.aspects import (
    ASPECT_CUES,
    ASPECT_WORDS,
    TEMPLATES,
    USUAL_CUES,
    USUAL_NAMES,
    asked_aspects,
    has_phrase,
    told_by,
)
from quoth.signals.newswire import dateline_length
from quoth.text.tokens import Tokens
from quoth.text.vectors import TermVectors, unit
from quoth.text.words import split_words

_MOST_SEARCHED = 400  # sentences, for the phrases of an aspect
_MOST_TRIED = 40  # of the best sentences, to cover an aspect
_LEAST_FIT, _SURE_FIT = 0.28, 0.32
_NEARLY_THE_BEST = 0.92  # of a sentence's fit to its likeliest aspect
_CUE_FIT = 0.3
_LEAST_LIKENESS = 0.3  # a lower cosine between two terms is noise


class Template(Protocol):
    aspects: tuple[str, ...]

    def tells(self, row: int, aspect: str) -> bool: ...

    def likeliest(self, aspect: str) -> list[int]:
        """The rows that may tell the aspect, the likeliest first."""

    def is_told(self, aspect: str) -> bool:
        """Whether any sentence tells it, seen or new."""


class NewsTemplate:
    """The aspects of a category, told by their wording. `ranked` are the rows, the best first."""

    def __init__(self, category: str, sentences: Sentences, ranked: np.ndarray) -> None:
        self.aspects = TEMPLATES[category]
        self._sentences, self._ranked = sentences, ranked

    def tells(self, row: int, aspect: str) -> bool:
        sentences = self._sentences
        place = sentences.rows.searchsorted(row)
        if aspect == "what":
            return bool(sentences.numbers[place] == 0 or row == self._ranked[0])
        if aspect in sentences.cues and sentences.cues[aspect][place]:
            return True
        text = sentences.table.texts[row]
        return has_phrase(aspect, text[dateline_length(text) :])

    def likeliest(self, aspect: str) -> list[int]:
        return self._ranked[:_MOST_TRIED].tolist()

    def is_told(self, aspect: str) -> bool:
        table = self._sentences.table
        if aspect == "what" or table.tokens.is_word(ASPECT_WORDS.get(aspect, ())).any():
            return True
        return any(has_phrase(aspect, text) for text in table.texts[:_MOST_SEARCHED])


class OwnTemplate:
    """Aspects that the user gives by example. Nothing is fitted."""

    def __init__(self, examples: Mapping[str, Sequence[str]], sentences: Sentences) -> None:
        self.aspects = tuple(examples)
        self._examples, self._sentences = examples, sentences
        seen = sentences.reading.seen_rows[:_MOST_SEARCHED]
        self._rows = np.concatenate([sentences.rows, seen])

    def tells(self, row: int, aspect: str) -> bool:
        return bool(self._fits[aspect][self._sentences.rows.searchsorted(row)])

    def likeliest(self, aspect: str) -> list[int]:
        fits = self._fits[aspect][: len(self._sentences.rows)]
        return self._rows[np.argsort(-fits, kind="stable")[: np.count_nonzero(fits)]].tolist()

    def is_told(self, aspect: str) -> bool:
        return bool(self._fits[aspect].any())

    @cached_property
    def _fits(self) -> dict[str, np.ndarray]:
        """How well each row tells each aspect: 0 if too little, or if it tells another better."""
        fits = np.array([self._fit(aspect) for aspect in self.aspects])
        ordered = np.sort(np.pad(fits, ((1, 0), (0, 0))), 0)
        rivals = np.where(fits == ordered[-1], ordered[-2], ordered[-1])
        is_told = fits >= np.maximum(_LEAST_FIT, _NEARLY_THE_BEST * rivals)
        # An aspect that wins no sentence may still share one.
        is_told |= ~is_told.any(1)[:, None] & (fits >= np.maximum(fits.max(1), _SURE_FIT)[:, None])
        fits = np.maximum(fits - rivals / 2, 0.01) * is_told
        return dict(zip(self.aspects, fits, strict=True))

    def _fit(self, aspect: str) -> np.ndarray:
        table, rows = self._sentences.table, self._rows
        texts = [aspect, *self._examples[aspect]]
        examples = Tokens(texts, [(table.language_of(rows[0]), len(texts))])
        known = TermVectors(examples)
        # Each of an example's words looks for the likest word of the sentence.
        likeness = unit(table.term_vectors.vectors) @ unit(known.vectors).T
        for column, term in enumerate(examples.terms):
            if term in table.tokens.term_numbers:
                likeness[table.tokens.term_numbers[term], column] = 1
        likeness *= (likeness >= _LEAST_LIKENESS) * (table.derived(term_weights) > 0)[:, None]
        positions, offsets = table.tokens.positions(rows)
        closest = np.maximum.reduceat(likeness[table.tokens.term_ids[positions]], offsets[:-1])
        closest = closest[:, examples.is_content & ~examples.is_number]
        by_words = np.sort(np.pad(closest, ((0, 0), (2, 0))))[:, -2:].mean(1)
        vectors = known.pooled(examples.offsets)
        by_meaning = (table.vectors_of(rows) @ np.vstack([vectors, unit(vectors.sum(0))]).T).max(1)
        heading = table.above[rows]
        under_name = [
            above >= 0 and set(split_words(aspect)) <= set(split_words(table.texts[above]))
            for above in heading.tolist()
        ]
        return (
            0.35 * by_words + 0.65 * by_meaning + _CUE_FIT * self._cued(aspect, examples)
        ) + _LEAST_FIT * np.array(under_name)

    def _cued(self, aspect: str, examples: Tokens) -> np.ndarray:
        """Whether each row has the wording of a known aspect that this one is, by its name.

        If the name is not known, by what most of its examples tell.
        """
        table, words = self._sentences.table, split_words(aspect)
        names = asked_aspects(words) + [n for n, own in USUAL_NAMES.items() if own & set(words)]
        if not names:
            shown = _cues(examples, np.arange(1, len(examples)))
            names = [n for n, told in shown.items() if n != "when" and 2 * told.sum() > len(told)]
        cues = _cues(table.tokens, self._rows)
        texts = [table.texts[row] for row in self._rows.tolist()]
        found = np.zeros(len(texts), bool)
        for name in names:
            found |= told_by(name, texts, cues)
        return found


def _cues(tokens: Tokens, rows: np.ndarray) -> dict[str, np.ndarray]:
    return ASPECT_CUES.anywhere(tokens, rows) | USUAL_CUES.anywhere(tokens, rows)
