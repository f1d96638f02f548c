"""What has been said before: in a copy, or in what the reader has seen."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import compress

import numpy as np

from quoth.kinds.brief.aspects import ASPECT_WORDS
from quoth.kinds.brief.newswire import DAYS
from quoth.kinds.brief.reading import Reading
from quoth.kinds.brief.stories import term_weights
from quoth.signals.cues import NEGATIONS
from quoth.signals.figures import NUMBER_WORDS, TOLLS, Statement
from quoth.text.table import Table
from quoth.text.vectors import unit, vocabulary

_FILLERS = frozenset(
    f"""{DAYS} today said say says told according reported reports officials authorities people
    least early late earlier morning evening night nearly roughly approximately confirmed added
    statement local""".split()
).union(NUMBER_WORDS)
_EVENT_VERBS = frozenset("won lost quit fled found held freed shot sold rose fell".split()).union(
    *(words for name, words in ASPECT_WORDS.items() if name != "when")
)
_OUTCOMES = TOLLS | dict.fromkeys(ASPECT_WORDS["damages"], "damages")  # one by many words
_NEAREST = 3  # seen sentences, which together may say what a new one says
_MAY_REPEAT = 0.3  # of a sentence's terms, in one of them
_MOST_REWORDED, _MOST_UNSEEN = 0.25, 0.5  # of its terms: without a synonym in them, and in all
_MOST_HOLDERS = 100  # of one term, the last seen sentences that are compared
_SYNONYMS = 0.55  # cosine
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9], np.uint64)  # those of SplitMix64


def originals(reading: Reading, rows: np.ndarray) -> np.ndarray:
    """These rows, but for those whose very words stand in a seen document or an earlier one."""
    table, tokens = reading.table, reading.table.tokens
    hashes = np.zeros(len(tokens.word_ids) + 1, np.uint64)  # an empty last row starts at the end
    mixed = hashes[:-1]
    mixed += np.arange(len(mixed), dtype=np.uint32) - tokens.offsets[:-1].view(np.uint32).repeat(
        tokens.lengths
    )
    mixed <<= np.uint64(32)
    mixed += tokens.word_ids.view(np.uint32)
    for multiplier in _MIXERS:
        mixed *= multiplier
        mixed ^= mixed >> np.uint64(29)
    compared = np.concatenate((reading.seen_rows, rows))
    hashes = np.add.reduceat(hashes, tokens.offsets[:-1])[compared]
    ordered = np.sort(hashes)
    if (ordered[1:] != ordered[:-1]).all():
        return rows
    age = np.where(
        reading.is_seen[compared], -1, table.derived(date_ranks)[table.document[compared]]
    )
    order = np.lexsort((age, hashes))
    is_copy = np.zeros(len(compared), bool)
    is_copy[order[1:]] = ordered[1:] == ordered[:-1]
    return rows[~is_copy[-len(rows) :]]


def date_ranks(table: Table) -> np.ndarray:
    """For each document, how many distinct dates are earlier. No date comes before all."""
    dates = [document.date for document in table.documents]
    ranks = {date: rank for rank, date in enumerate(sorted(set(dates)))}
    return np.array([ranks[date] for date in dates], int)


class Seen:
    """What the seen documents say. `is_unseen` and `familiarity` have a value for each term."""

    def __init__(self, reading: Reading) -> None:
        self._table = table = reading.table
        tokens = table.tokens
        self._is_telling = table.derived(term_weights) > 0
        self._is_telling[tokens.term_of_word[tokens.is_word(_FILLERS)]] = False
        is_seen = (reading.is_seen & table.is_prose).repeat(tokens.lengths)
        self._places = (is_seen & self._is_telling.take(tokens.term_ids)).nonzero()[0]
        self._counts = np.bincount(tokens.term_ids[self._places], None, tokens.term_count)
        self.is_unseen = self._is_telling & (self._counts == 0)
        self.familiarity = np.log1p(self._counts)

    @cached_property
    def _holders(self) -> tuple[np.ndarray, np.ndarray]:
        """The seen rows that have each term, term after term, and where each term's end."""
        tokens, places = self._table.tokens, self._places
        keys = tokens.term_ids[places].astype(np.int64) << 32 | tokens.row_ids[places]
        keys.sort()
        return keys.astype(np.int32), self._counts.cumsum()

    def _nearest(self, terms: np.ndarray) -> list[tuple[int, int]]:
        """The seen rows with the most of these terms, and how many each has."""
        (rows, ends), shared = self._holders, Counter[int]()
        for end, count in zip(ends[terms].tolist(), self._counts[terms].tolist(), strict=True):
            shared.update(set(rows[end - min(count, _MOST_HOLDERS) : end].tolist()))
        return shared.most_common(_NEAREST)

    def says(self, row: int) -> bool:
        """Whether the row only rewords what was seen: no other figure, event or negation."""
        terms = self._table.tokens.terms_of(row)
        terms = np.array(sorted(set(terms[self._is_telling[terms]].tolist())), np.intp)
        known = terms[self._counts[terms] > 0]
        if len(known) < max((1 - _MOST_UNSEEN) * len(terms), 1):
            return False
        nearest, shared = zip(*self._nearest(known), strict=True)
        if shared[0] < _MAY_REPEAT * len(terms):
            return False
        own, theirs = self._words(row), list(map(self._words, nearest))
        if NEGATIONS.isdisjoint(own) != NEGATIONS.isdisjoint(theirs[0]):
            return False
        new = self._without_synonym(own, {w: t for words in theirs for w, t in words.items()})
        if len(new) > _MOST_REWORDED * len(terms):
            return False
        is_event = any(word in _EVENT_VERBS or word.endswith("ed") for word in new)
        return not (is_event or self._has_new_figure(row, nearest))

    def _words(self, row: int) -> dict[str, int]:
        """Each word of a row, and its term."""
        tokens = self._table.tokens
        numbers = tokens.word_ids[tokens.offsets[row] : tokens.offsets[row + 1]].tolist()
        words = map(tokens.words.__getitem__, numbers)
        return dict(zip(words, tokens.terms_of(row).tolist(), strict=True))

    def _without_synonym(self, own: dict[str, int], theirs: dict[str, int]) -> list[str]:
        terms, outcomes = set(theirs.values()), set(map(_OUTCOMES.get, theirs))
        others = [
            word
            for word, term in own.items()
            if term not in terms
            and self._is_telling[term]
            and _OUTCOMES.get(word, word) not in outcomes
        ]
        listed = self._table.term_vectors.rows[[*map(own.__getitem__, others), *terms]]
        vectors = unit(vocabulary().vectors(listed))
        likeness = (vectors[: len(others)] @ vectors[len(others) :].T).max(1)
        return list(compress(others, likeness < _SYNONYMS))

    def _has_new_figure(self, row: int, nearest: Iterable[int]) -> bool:
        texts = self._table.texts
        if not (own := Statement(texts[row]).figures):
            return False
        known = [figure for other in nearest for figure in Statement(texts[other]).figures]
        values, measures = {f.value for f in known}, {f.measure for f in known if f.measure}
        counted = {(figure.measure, figure.value) for figure in known}
        return any(
            (f.measure, f.value) not in counted if f.measure in measures else f.value not in values
            for f in own
        )
