"""What has been said before: in a copy, or in what the reader has seen."""

import numpy as np
from scipy.sparse import csr_array

from quoth.kinds.brief.genre import WEEKDAYS
from quoth.kinds.brief.reading import Reading
from quoth.kinds.brief.stories import term_weights
from quoth.signals.aspects import ASPECT_WORDS
from quoth.signals.cues import NEGATIONS
from quoth.signals.figures import NUMBER_WORDS, TOLLS, Statement
from quoth.text.table import Table
from quoth.text.vectors import unit

_FILLERS = (
    f"""{WEEKDAYS} said say says told according reported reports officials authorities people
    least early late earlier yesterday today morning evening night nearly roughly approximately
    confirmed added statement local""".split()
    + list(NUMBER_WORDS)
)
_EVENT_VERBS = frozenset("won lost quit fled found held freed shot sold rose fell".split()).union(
    *(words for name, words in ASPECT_WORDS.items() if name != "when")
)
_OUTCOMES = TOLLS | dict.fromkeys(ASPECT_WORDS["damages"], "damages")  # one by many words
_NEAREST = 3  # seen sentences, which together may say what a new one says
_MAY_REPEAT, _REPEATS = 0.3, 0.7  # shares of a sentence's terms: in one of them, in all of them
_MOST_REWORDED = 0.25  # of a sentence's terms
_SYNONYMS = 0.55  # cosine


def is_copy(reading: Reading) -> np.ndarray:
    """For each row, whether its very words stand in a seen document or in an earlier one."""
    table, tokens = reading.table, reading.table.tokens
    mixed = (tokens.word_ids.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    places = np.arange(len(mixed)) - tokens.offsets[tokens.row_ids]
    mixed ^= mixed >> np.uint64(29)
    mixed *= (2 * places + 1).astype(np.uint64)
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(mixed ^ mixed >> np.uint64(31))])
    hashes = np.diff(sums[tokens.offsets])
    order = np.lexsort(
        (date_ranks(table)[table.document], ~reading.is_seen, ~reading.is_prose, hashes)
    )
    copies = np.zeros(len(table), bool)
    copies[order[1:]] = hashes[order[1:]] == hashes[order[:-1]]
    return copies


def date_ranks(table: Table) -> np.ndarray:
    """For each document, how many distinct dates are earlier. No date comes before all."""
    dates = [document.date for document in table.documents]
    ranks = {date: rank for rank, date in enumerate(sorted(set(dates)))}
    return np.array([ranks[date] for date in dates], int)


class Seen:
    """How much of each of some rows the seen documents have."""

    def __init__(self, reading: Reading, rows: np.ndarray) -> None:
        self._table, self._seen, self._rows = reading.table, reading.seen_rows, rows
        tokens = self._table.tokens
        self._counts = np.bincount(
            tokens.term_ids, reading.is_seen[tokens.row_ids], len(tokens.terms)
        )
        self._is_telling = self._table.derived(term_weights) > 0
        self._is_telling[tokens.term_of_word[tokens.is_word(_FILLERS)]] = False
        own = self._terms(rows)
        self._sizes = np.maximum(own.sum(1), 1)
        self._shared = own @ self._terms(self._seen).T
        self.in_one_sentence = self._shared.max(1).toarray() / self._sizes
        self.anywhere = own @ (self._counts > 0) / self._sizes
        self.familiarity = own @ np.log1p(self._counts) / self._sizes

    def _terms(self, rows: np.ndarray) -> csr_array:
        matrix = self._table.tokens.counts[rows]
        matrix.data = self._is_telling[matrix.indices].astype(np.float32)
        matrix.eliminate_zeros()
        return matrix

    def says(self, row: int) -> bool:
        """Whether the row only rewords what was seen: no other figure, event or negation."""
        place = int(self._rows.searchsorted(row))
        if (
            self.in_one_sentence[place] < _MAY_REPEAT
            or self.anywhere[place] < 1 - 2 * _MOST_REWORDED
        ):
            return False
        table, tokens = self._table, self._table.tokens
        cells = slice(*self._shared.indptr[place : place + 2])
        order = np.argsort(-self._shared.data[cells], kind="stable")[:_NEAREST]
        nearest = self._seen[self._shared.indices[cells][order]]
        words = {tokens.words[word]: word for word in self._word_ids(row).tolist()}
        theirs = np.unique(tokens.term_ids[tokens.positions(nearest)[0]])
        terms = tokens.term_of_word[list(words.values())]
        is_other = self._is_telling[terms] & ~np.isin(terms, theirs)
        vectors = table.term_vectors.vectors
        likeness = unit(vectors[terms[is_other]]) @ unit(vectors[theirs]).T
        others = np.array(list(words))[is_other].tolist()
        is_event = np.array([w in _EVENT_VERBS or w.endswith("ed") for w in others], bool)
        told = {_OUTCOMES.get(tokens.words[w]) for seen in nearest for w in self._word_ids(seen)}
        is_known = np.array([_OUTCOMES.get(word, word) in told for word in others], bool)
        is_new = (likeness.max(1) < _SYNONYMS) & ~is_known
        if (is_new & is_event).any() or is_new.sum() > _MOST_REWORDED * self._sizes[place]:
            return False
        negations = NEGATIONS.intersection(tokens.words[w] for w in self._word_ids(nearest[0]))
        if bool(negations) == NEGATIONS.isdisjoint(words):
            return False
        return not self._has_new_figure(row, nearest)

    def _word_ids(self, row: int) -> np.ndarray:
        tokens = self._table.tokens
        return tokens.word_ids[tokens.offsets[row] : tokens.offsets[row + 1]]

    def _has_new_figure(self, row: int, nearest: np.ndarray) -> bool:
        texts = self._table.texts
        if not (own := Statement(texts[row]).figures):
            return False
        known = [figure for other in nearest.tolist() for figure in Statement(texts[other]).figures]
        values, measures = {f.value for f in known}, {f.measure for f in known if f.measure}
        counted = {(figure.measure, figure.value) for figure in known}
        return any(
            (f.measure, f.value) not in counted if f.measure in measures else f.value not in values
            for f in own
        )
