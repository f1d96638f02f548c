"""Texts as arrays of numbered words and terms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, count, groupby, islice

import numpy as np
from scipy.sparse import csr_array

from quoth.text.languages import ENGLISH, function_words, stemmer
from quoth.text.words import split_words

_BATCH = 20_000  # texts whose words are held as strings at one time


def spans(offsets: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each chosen `range(offsets[i], offsets[i + 1])`, joined, and where each one starts."""
    starts = offsets[chosen]
    sizes = offsets[chosen + 1] - starts
    bounds = np.zeros(len(chosen) + 1, np.int32)
    np.cumsum(sizes, out=bounds[1:])
    return np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], sizes), bounds


class Tokens:
    """The tokens of text `i` are those from `offsets[i]` up to `offsets[i + 1]`.

    A word is a token as written, in lower case. A term is its stem. Both are numbered in order of
    first appearance; a word that occurs in two languages has two numbers.
    """

    def __init__(self, texts: Sequence[str], languages: Iterable[tuple[str, int]] = ()) -> None:
        """`languages` says how many texts in a row are in which language; by default, English."""
        numbers = count()
        self._numbering: dict[str, defaultdict[str, int]] = {}
        lengths, ids, remaining = [0], [np.empty(0, np.int32)], iter(texts)
        for language, runs in groupby(languages or [(ENGLISH, len(texts))], lambda run: run[0]):
            numbering = self._numbering.setdefault(language, defaultdict(numbers.__next__))
            run = islice(remaining, sum(size for _, size in runs))
            while batch := list(map(split_words, islice(run, _BATCH))):
                lengths += map(len, batch)
                numbered = map(numbering.__getitem__, chain.from_iterable(batch))
                ids.append(np.fromiter(numbered, np.int32))
        self.offsets = np.cumsum(lengths, dtype=np.int32)
        self.word_ids = np.concatenate(ids)
        for numbering in self._numbering.values():
            numbering.default_factory = None
        self._number_terms(next(numbers))
        self.term_ids = self.term_of_word[self.word_ids]

    def _number_terms(self, word_count: int) -> None:
        terms: defaultdict[str, int] = defaultdict(count().__next__)
        self.term_of_word = np.empty(word_count, np.int32)
        self.english_terms = 0  # terms below this number are English, and may have vectors
        for language in sorted(self._numbering, key=ENGLISH.__ne__):
            words = self._numbering[language]
            stems = map(terms.__getitem__, map(stemmer(language), words))
            self.term_of_word[np.fromiter(words.values(), np.intp)] = np.fromiter(stems, np.int32)
            if language == ENGLISH:
                self.english_terms = len(terms)
        self.terms = list(terms)
        self.term_numbers = dict(terms)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def languages(self) -> list[str]:
        return list(self._numbering)

    @property
    def english_words(self) -> Mapping[str, int]:
        """Each English word's number."""
        return self._numbering.get(ENGLISH, {})

    @cached_property
    def words(self) -> list[str]:
        words = [""] * len(self.term_of_word)
        for numbering in self._numbering.values():
            for word, number in numbering.items():
                words[number] = word
        return words

    @cached_property
    def lengths(self) -> np.ndarray:
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def row_ids(self) -> np.ndarray:
        """For each token, the text that holds it."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    @cached_property
    def is_content(self) -> np.ndarray:
        """For each term, whether it is no function word."""
        content = np.ones(len(self.terms), bool)
        for language, numbering in self._numbering.items():
            numbers = [numbering[word] for word in function_words(language) if word in numbering]
            content[self.term_of_word[numbers]] = False
        return content

    @cached_property
    def is_number(self) -> np.ndarray:
        """For each term, whether it is all digits."""
        return np.frombuffer(bytes(map(str.isdigit, self.terms)), bool)

    @cached_property
    def counts(self) -> csr_array:
        """How often each text has each term."""
        counts = self.matrix(self.offsets).copy()
        counts.sum_duplicates()
        return counts

    def matrix(
        self,
        offsets: np.ndarray,
        positions: np.ndarray | None = None,
        weights: np.ndarray | None = None,
    ) -> csr_array:
        """A row for the tokens between each two offsets, of all tokens or of those at `positions`.

        Each token is an entry, of its term's weight or of 1.
        """
        terms = self.term_ids if positions is None else self.term_ids[positions]
        values = np.ones(len(terms), np.float32) if weights is None else weights[terms]
        return csr_array((values, terms, offsets), (len(offsets) - 1, len(self.terms)))

    def is_word(self, words: Iterable[str]) -> np.ndarray:
        """For each word number, whether it is one of these English words."""
        numbering = self.english_words
        found = np.zeros(len(self.term_of_word), bool)
        found[[numbering[word] for word in words if word in numbering]] = True
        return found

    def total(self, token_values: np.ndarray) -> np.ndarray:
        """For each text, the sum of a value that is given for each token."""
        return np.bincount(self.row_ids, token_values, len(self))

    def positions(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where the tokens of these texts are, and each text's offset within that list."""
        return spans(self.offsets, rows)

    def terms_of(self, row: int) -> np.ndarray:
        return self.term_ids[self.offsets[row] : self.offsets[row + 1]]
