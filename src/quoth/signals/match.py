"""Where a question's keywords, and words like them, occur in a table."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from quoth.signals.question import Question
from quoth.sources.protocol import Indexed
from quoth.text.languages import ENGLISH, function_words
from quoth.text.passages import along_trail
from quoth.text.spans import opens_run
from quoth.text.table import Table
from quoth.text.vectors import UNKNOWN, products, unit, vocabulary

_LEAST_LIKENESS = 0.25  # a lower cosine between two terms is noise
SAME_WORD = 0.75  # the least likeness of a word that stands for a keyword, as a typing slip does
_PASSAGE_WORDS = 80
_PRIOR_PASSAGES = 8  # how much general English counts against the table's own frequencies


class _Hits(NamedTuple):
    """The tokens that are like some keyword."""

    terms: np.ndarray
    likeness: np.ndarray
    firsts: np.ndarray  # the first hit of each row that has any
    rows: np.ndarray  # those rows


def _telling_counts(table: Table) -> np.ndarray:
    """How many telling terms each row has, and at least 1."""
    tokens = table.tokens
    counts = np.bincount(tokens.row_ids, tokens.is_telling.take(tokens.term_ids), len(table) + 1)
    return np.maximum(counts, 1, dtype=np.float32)


class Match:
    """Matrices have a column for each keyword, and one last row of zeros, for the index -1."""

    def __init__(self, table: Table, question: Question, index: Indexed | None = None) -> None:
        self.table, self.question, self._index = table, question, index
        tokens = table.tokens
        # A short question does not always show its language; most of the table is likely in it.
        ignored = function_words(table.main_language)
        kept = [i for i, word in enumerate(question.keywords) if word not in ignored]
        kept = kept or list(range(len(question.keywords)))
        self.keywords = [question.keywords[i] for i in kept]
        # English vectors would only mislead on other languages' words.
        self.is_english = ENGLISH in tokens.languages and question.language == ENGLISH
        self.vocabulary_rows = question.rows[kept] * self.is_english
        self.vector = question.vector * self.is_english

        # How like each keyword each term is: 1 for the keyword itself, and less for any other.
        self.likeness = self._alike_in_meaning()
        rows = self.vocabulary_rows.tolist()
        strange = []
        for column, word in enumerate(self.keywords):
            terms = tokens.terms_for(word)
            for term in terms:
                self.likeness[term, column] = 1
            if rows[column] == UNKNOWN and not (terms and self.is_english) and _has_spelling(word):
                strange.append(column)
        if strange:
            self._add_alike_in_spelling(strange)

    def _alike_in_meaning(self) -> np.ndarray:
        terms, keywords = self.table.term_vectors, vocabulary().vectors(self.vocabulary_rows)
        # NumPy is slow along a short last axis, so each keyword's values are kept together.
        cosines = products(terms.directions, unit(keywords)).T.copy()
        cosines *= self.table.tokens.is_content * terms.to_unit
        cosines *= cosines >= _LEAST_LIKENESS
        return np.minimum(cosines, 0.95).T

    def _add_alike_in_spelling(self, columns: list[int]) -> None:
        """Typing slips, and the forms of a word that its language's stemmer does not join."""
        from rapidfuzz import distance, process

        tokens = self.table.tokens
        scores = process.cdist(
            [self.keywords[i] for i in columns],
            tokens.words,
            scorer=(distance.OSA if self.is_english else distance.Indel).normalized_similarity,
            score_cutoff=SAME_WORD,
        )
        keywords, words = scores.nonzero()
        cells = (tokens.term_of_word[words], np.array(columns)[keywords])
        np.maximum.at(self.likeness, cells, scores[keywords, words])

    @cached_property
    def is_keyword(self) -> np.ndarray:
        return self.likeness == 1

    @cached_property
    def _hits(self) -> _Hits:
        tokens, likest = self.table.tokens, self.likeness.max(1, initial=0)
        places = (likest > 0).take(tokens.term_ids).nonzero()[0]
        rows, terms = tokens.row_ids.take(places), tokens.term_ids.take(places)
        firsts = opens_run(rows).nonzero()[0]
        return _Hits(terms, likest.take(terms), firsts, rows[firsts])

    def _by_row(self, of_hits: np.ndarray, combine: np.ufunc) -> np.ndarray:
        hits, matrix = self._hits, np.zeros((len(self.table) + 1, *of_hits.shape[1:]), np.float32)
        matrix[hits.rows] = combine.reduceat(of_hits, hits.firsts, dtype=np.float32)
        return matrix

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each row has each keyword."""
        return self._by_row(self.is_keyword[self._hits.terms], np.add)

    @cached_property
    def closest(self) -> np.ndarray:
        """How like each keyword the likest term of each row is."""
        return self._by_row(self.likeness[self._hits.terms], np.maximum)

    @cached_property
    def asked_share(self) -> np.ndarray:
        """How much of each row's content the question mentions."""
        is_telling, sizes = self.table.tokens.is_telling, self.table.derived(_telling_counts)
        return self._by_row(self._hits.likeness**2 * is_telling[self._hits.terms], np.add) / sizes

    @cached_property
    def passage_counts(self) -> np.ndarray:
        return np.add.reduceat(self.counts, self.table.passage_offsets)

    @cached_property
    def passage_closest(self) -> np.ndarray:
        return np.maximum.reduceat(self.closest, self.table.passage_offsets)

    @cached_property
    def occurrences(self) -> tuple[int, np.ndarray]:
        """How many passages there are in all, and how many of them have each keyword."""
        passages, counts = len(self.passage_counts) - 1, (self.passage_counts > 0).sum(0)
        if self._index is None:
            return passages, counts
        indexed, indexed_counts = self._index.passage_counts(self.keywords)
        return max(passages, indexed), np.maximum(counts, indexed_counts)

    @cached_property
    def rarity(self) -> np.ndarray:
        """Each keyword's inverse document frequency. A small table leans on general English."""
        passages, counts = self.occurrences
        per_million = vocabulary().per_million[self.vocabulary_rows]
        usual = np.minimum(np.maximum(per_million * (_PASSAGE_WORDS / 1e6), 0.002), 0.9)
        return -np.log((counts + 0.5 + _PRIOR_PASSAGES * usual) / (passages + 1 + _PRIOR_PASSAGES))

    @cached_property
    def necessity(self) -> np.ndarray:
        """The chance that a right answer, or its surroundings, has each keyword."""
        return vocabulary().necessity[self.vocabulary_rows]

    @cached_property
    def weights(self) -> np.ndarray:
        """Each keyword's share of the question."""
        return vocabulary().shares(self.vocabulary_rows, self.rarity, self.occurrences[1] > 0)

    def inherited(self, rows: np.ndarray) -> np.ndarray:
        """The likest terms in these headings or terms and in all that stand above them."""
        return along_trail(self.table, rows, lambda above: self.closest[above], np.maximum)


def _has_spelling(word: str) -> bool:
    return len(word) >= 4 and not any(map(str.isdigit, word))
