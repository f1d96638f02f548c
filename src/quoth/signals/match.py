"""Where a question's keywords, and words like them, occur in a table."""

from functools import cached_property

import numpy as np

from quoth.signals.question import Question
from quoth.sources.protocol import Indexed
from quoth.text.languages import ENGLISH, function_words, stemmer
from quoth.text.passages import along_trail
from quoth.text.table import Table
from quoth.text.vectors import UNKNOWN, unit, vocabulary

_LEAST_LIKENESS = 0.25  # a lower cosine between two terms is noise
_LEAST_SPELLING = 0.75
_PASSAGE_WORDS = 80
_PRIOR_PASSAGES = 8  # how much general English counts against the table's own frequencies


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

        # For each term: whether it is a keyword, and how like each keyword it is, from 0 to 1.
        self.is_keyword = np.zeros((len(tokens.terms), len(kept)), bool)
        for column, word in enumerate(self.keywords):
            self.is_keyword[self.terms_for(word), column] = True
        self.likeness = np.maximum(self._alike_in_meaning(), self.is_keyword)
        self._add_alike_in_spelling()

    def terms_for(self, word: str) -> list[int]:
        """The table's terms that are this word in one of the table's languages."""
        numbers = self.table.tokens.term_numbers
        stems = (stemmer(language)(word) for language in self.table.tokens.languages)
        return [numbers[stem] for stem in stems if stem in numbers]

    def _alike_in_meaning(self) -> np.ndarray:
        terms = self.table.term_vectors
        cosines = terms.directions @ unit(vocabulary().vectors(self.vocabulary_rows)).T
        to_unit = terms.scales / np.maximum(terms.lengths, 1e-9)
        cosines *= (self.table.tokens.is_content * to_unit)[:, None]
        cosines[cosines < _LEAST_LIKENESS] = 0
        return np.minimum(cosines, 0.95)

    def _add_alike_in_spelling(self) -> None:
        """Typing slips, and the forms of a word that its language's stemmer does not join."""
        strange = self.vocabulary_rows == UNKNOWN
        if self.is_english:
            strange &= ~self.is_keyword.any(0)
        columns = [i for i in np.flatnonzero(strange) if _has_spelling(self.keywords[i])]
        if not columns:
            return
        from rapidfuzz import distance, process

        tokens = self.table.tokens
        scores = process.cdist(
            [self.keywords[i] for i in columns],
            tokens.words,
            scorer=(distance.OSA if self.is_english else distance.Indel).normalized_similarity,
            score_cutoff=_LEAST_SPELLING,
        )
        keywords, words = scores.nonzero()
        cells = (tokens.term_of_word[words], np.array(columns)[keywords])
        np.maximum.at(self.likeness, cells, scores[keywords, words])

    def _by_row(self, values: np.ndarray, combine: np.ufunc) -> np.ndarray:
        tokens = self.table.tokens
        # A product is far quicker than `any` along so short an axis.
        hits = np.flatnonzero((values @ np.ones(values.shape[1], np.float32) > 0)[tokens.term_ids])
        matrix = np.zeros((len(tokens) + 1, values.shape[1]), np.float32)
        if len(hits):
            rows = tokens.row_ids[hits]
            firsts = np.flatnonzero(np.append(True, rows[1:] != rows[:-1]))
            found = values[tokens.term_ids[hits]]
            matrix[rows[firsts]] = combine.reduceat(found, firsts, dtype=np.float32)
        return matrix

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each row has each keyword."""
        return self._by_row(self.is_keyword, np.add)

    @cached_property
    def closest(self) -> np.ndarray:
        """How like each keyword the likest term of each row is."""
        return self._by_row(self.likeness, np.maximum)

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
        usual = np.clip(per_million * _PASSAGE_WORDS / 1e6, 0.002, 0.9)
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


def shares(weights: np.ndarray) -> np.ndarray:
    return (weights / max(weights.sum(), 1e-9)).astype(np.float32)


def _has_spelling(word: str) -> bool:
    return len(word) >= 4 and not any(map(str.isdigit, word))
