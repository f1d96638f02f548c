"""A brief's aspects, and which sentences tell each: those of a category, or the user's own."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Protocol

import numpy as np

from quoth.kinds.brief.aspects import (
    ASPECT_WORDS,
    TEMPLATES,
    USUAL_NAMES,
    Wording,
    asked_aspects,
)
from quoth.kinds.brief.newswire import dateline_length
from quoth.kinds.brief.sentences import Sentences
from quoth.kinds.brief.stories import term_weights
from quoth.text.tokens import Tokens
from quoth.text.vectors import TermVectors, unit
from quoth.text.words import split_words

_MOST_SEARCHED = 400  # seen sentences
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
    """The aspects of a category, told by their wording. `order` has the best places first."""

    def __init__(self, category: str, sentences: Sentences, order: np.ndarray) -> None:
        self.aspects = TEMPLATES[category]
        self._sentences, self._order = sentences, order
        self._places = dict(zip(sentences.rows[order].tolist(), order.tolist(), strict=True))
        self._told: dict[tuple[int, str], bool] = {}

    def tells(self, row: int, aspect: str) -> bool:
        if (row, aspect) not in self._told:
            self._told[row, aspect] = self._tells(self._places[row], aspect)
        return self._told[row, aspect]

    def _tells(self, place: int, aspect: str) -> bool:
        wording = self._sentences.wording
        if aspect == "what":
            return bool(self._sentences.numbers[place] == 0 or place == self._order[0])
        if wording.has_word(aspect, place):
            return True
        # A dateline names a place and a day, but is not quoted.
        return wording.has_phrase(aspect, place) and (
            not (start := dateline_length(wording.texts[place]))
            or wording.has_phrase(aspect, place, start)
        )

    def likeliest(self, aspect: str) -> list[int]:
        best = self._order[:_MOST_TRIED]
        if aspect != "what":
            best = best[self._sentences.wording.may_tell(aspect)[best]]
        return self._sentences.rows[best].tolist()

    def is_told(self, aspect: str) -> bool:
        sentences = self._sentences
        if aspect == "what" or sentences.table.tokens.is_word(ASPECT_WORDS.get(aspect, ())).any():
            return True
        return sentences.wording.has_any_phrase(aspect) or bool(
            sentences.seen and sentences.seen_wording.has_any_phrase(aspect)
        )


class OwnTemplate:
    """Aspects that the user gives by example. Nothing is fitted."""

    def __init__(self, examples: Mapping[str, Sequence[str]], sentences: Sentences) -> None:
        self.aspects = tuple(examples)
        self._examples, self._sentences = examples, sentences
        seen = sentences.reading.seen_rows[:_MOST_SEARCHED]
        self._rows = np.concatenate([sentences.rows, seen])
        self._wording = Wording(sentences.table.tokens, sentences.table.texts, self._rows)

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
        terms, offsets = table.tokens.terms_in(rows)
        closest = np.maximum.reduceat(likeness[terms], offsets[:-1])
        closest = closest[:, examples.is_telling]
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
        words = split_words(aspect)
        names = asked_aspects(words) + [n for n, own in USUAL_NAMES.items() if own & set(words)]
        if not names:
            shown = Wording(
                examples, [aspect, *self._examples[aspect]], np.arange(1, len(examples))
            )
            known = (name for name in (*ASPECT_WORDS, *USUAL_NAMES) if name != "when")
            names = [name for name in known if 2 * shown.cues[name].sum() > len(shown.texts)]
        return np.any([np.zeros(len(self._rows), bool), *map(self._wording.told, names)], 0)
