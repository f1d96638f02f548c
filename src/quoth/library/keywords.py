"""The query for tantivy: each word of the question, or else a word that is like it."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np
import tantivy

from quoth.library.filters import any_of
from quoth.library.meaning import COMMON_TERMS, near_terms
from quoth.library.schema import derived_term, heading_term, schema, term
from quoth.library.snapshot import Snapshot
from quoth.query import Query
from quoth.text.languages import ENGLISH, function_words, language_of, stemmer
from quoth.text.vectors import UNKNOWN, vocabulary
from quoth.text.words import split_words

_MOST_WORDS = 32
_MOST_STAND_INS = 8  # for one word
# Every passage with one of the terms is scored, so this bounds the time in a large library.
_MOST_POSTINGS = 120_000
_BEST_TERM_SCORE = 2.2  # times its rarity: k1 + 1 in tantivy's BM25
_ABSENT_RARITY = 6.0
_HEADING_SCORE, _LEAST_HEADING_SHARE, _MOST_HEADING_WORDS = 0.3, 0.4, 4
_SELDOM, _DERIVED_SCORE = 0.25, 0.5
_NOUN_LIKENESS = 0.9
_SLIP_SCORE, _SHORTEST_SLIP = 0.35, 4


class _Form(NamedTuple):
    term: str
    passages: int
    likeness: float = 1.0


class Keywords:
    """`query` scores a passage from 0 to about 1. `vector` is zero for all but English."""

    def __init__(self, snapshot: Snapshot, query: Query) -> None:
        self._snapshot = snapshot
        text = query.text or " ".join((*query.phrases, *query.terms))
        language = language_of(text)
        self._is_english = is_english = language == ENGLISH and ENGLISH in snapshot.state.languages
        words = split_words(" ".join((*query.terms, *query.phrases)) if query.terms else text)
        ignored = function_words(language) | function_words(ENGLISH)
        content = [word for word in words if word not in ignored] or words
        self._words = list(dict.fromkeys(content))[:_MOST_WORDS]
        self._rows = vocabulary().rows_of_words(self._words) * is_english
        rows = vocabulary().rows_of_words(split_words(text)) * is_english
        self.vector = vocabulary().meaning(rows)
        self.query = self._weighted(self._forms())

    def _forms(self) -> list[list[_Form]]:
        count = partial(self._snapshot.searcher.doc_freq, "text")
        groups = [
            [_Form(form, found) for form in self._snapshot.forms(word) if (found := count(form))]
            for word in self._words
        ]
        room = _MOST_POSTINGS - sum(form.passages for group in groups for form in group)
        if room <= 0 or not self._is_english:
            return groups
        near = [
            (_Form(found, count(found), likeness), group)
            for group, alike in zip(groups, near_terms(self._rows), strict=True)
            for found, likeness in alike
        ]
        # The stemmer leaves "skunky" apart from "skunk", and such words are too rare for vectors.
        near += [
            (_Form(word[:-1], count(word[:-1]), _NOUN_LIKENESS), group)
            for word, row, group in zip(self._words, self._rows, groups, strict=True)
            if word.endswith("y") and len(word) > _SHORTEST_SLIP and not 0 < row < COMMON_TERMS
        ]
        for form, group in sorted(near, key=lambda pair: -pair[0].likeness):
            if 0 < form.passages <= room and len(group) <= _MOST_STAND_INS:
                group.append(form)
                room -= form.passages
        return groups

    def _weighted(self, groups: list[list[_Form]]) -> tantivy.Query:
        total = self._snapshot.size

        def rarity(form: _Form) -> float:
            return math.log(1 + (total - form.passages + 0.5) / (form.passages + 0.5))

        own = [
            min((rarity(form) for form in group if form.likeness == 1), default=0.0)
            for group in groups
        ]
        rarities = np.array([found or _ABSENT_RARITY for found in own])
        weights = vocabulary().shares(self._rows, rarities, np.array(own) > 0).tolist()
        clauses = []
        for at, (word, group) in enumerate(zip(self._words, groups, strict=True)):
            # A stand-in never counts for more than the word itself would.
            options = [
                tantivy.Query.boost_query(
                    term("text", form.term),
                    weights[at]
                    * form.likeness
                    / (_BEST_TERM_SCORE * max(rarity(form), own[at] or _ABSENT_RARITY)),
                )
                for form in group
            ]
            if not own[at] and self._rows[at] == UNKNOWN and _may_be_a_slip(word):
                options += [
                    tantivy.Query.const_score_query(
                        tantivy.Query.fuzzy_term_query(schema(), "text", found),
                        weights[at] * _SLIP_SCORE,
                    )
                    for found in dict.fromkeys((word, *self._snapshot.forms(word)))
                ]
            clauses += [tantivy.Query.disjunction_max_query(options)] if options[1:] else options
        return any_of([*clauses, *self._headings(weights), *self._derived(weights)])

    def _derived(self, weights: list[float]) -> Iterator[tantivy.Query]:
        """For a word whose stem is mostly that of other words, as with "selectivity"."""
        count = partial(self._snapshot.searcher.doc_freq, "text")
        for word, weight in zip(self._words, weights, strict=True) if self._is_english else ():
            stem = stemmer(ENGLISH)(word)
            if (found := derived_term(word, stem)) and 0 < count(found) < _SELDOM * count(stem):
                yield tantivy.Query.const_score_query(term("text", found), _DERIVED_SCORE * weight)

    def _headings(self, weights: list[float]) -> Iterator[tantivy.Query]:
        """For a heading that says what is asked, or a part of it, and nothing else."""
        forms = list(map(self._snapshot.forms, self._words))
        count = self._snapshot.searcher.doc_freq
        for size in range(1, _MOST_HEADING_WORDS + 1):
            for part in combinations(range(min(len(forms), _MOST_HEADING_WORDS + 1)), size):
                share = sum(weights[at] for at in part)
                if share >= _LEAST_HEADING_SHARE:
                    for found in map(heading_term, zip(*(forms[at] for at in part), strict=True)):
                        if count("text", found):
                            score = _HEADING_SCORE * share**2
                            yield tantivy.Query.const_score_query(term("text", found), score)


def _may_be_a_slip(word: str) -> bool:
    return _SHORTEST_SLIP <= len(word) <= 30 and not any(map(str.isdigit, word))
