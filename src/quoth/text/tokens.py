"""Texts as arrays of numbered words and terms."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, islice

import numpy as np
from scipy.sparse import csr_array

from quoth.text.languages import ENGLISH, stemmer
from quoth.text.spans import spans
from quoth.text.wordlist import ENTRY, wordlist
from quoth.text.words import END_OF_TEXT, split_texts

_BATCH = 20_000  # texts whose words are held as strings at one time


class _Numbering(Mapping[str, int]):
    """Some of the wordlist's words or terms, numbered again in order of first appearance."""

    def __init__(
        self, listed: np.ndarray, names: Sequence[str], look_up: Callable[[str], int | None]
    ) -> None:
        self._names, self._look_up = names, look_up
        # By number in the wordlist: the new number, or -1. The last stands for all higher ones.
        self.numbers = np.empty(listed.max(initial=0) + 2, np.int32)
        self.numbers.fill(-1)
        places, unsigned = np.arange(len(listed), dtype=np.uint32), self.numbers.view(np.uint32)
        np.minimum.at(unsigned, listed, places)
        self.firsts = (unsigned.take(listed) == places).nonzero()[0]
        self.listed = listed[self.firsts]
        self.numbers[self.listed] = places[: len(self.firsts)]

    def __getitem__(self, name: str) -> int:
        if (number := self.number(name)) < 0:
            raise KeyError(name)
        return number

    def __contains__(self, name: object) -> bool:
        return self.number(str(name)) >= 0

    def number(self, name: str) -> int:
        """-1 if the texts lack it."""
        listed = self._look_up(name)
        return -1 if listed is None or listed >= len(self.numbers) else self.numbers.item(listed)

    def __iter__(self) -> Iterator[str]:
        return map(self._names.__getitem__, self.listed.tolist())

    def __len__(self) -> int:
        return len(self.listed)


class Tokens:
    """The tokens of text `i` are those from `offsets[i]` up to `offsets[i + 1]`.

    A word is a token as written, in lower case. A term is its stem. Both are numbered in order of
    first appearance; a word that occurs in two languages has two numbers. The first
    `english_terms` of the `term_count` terms are English, and may have vectors.

    By term: `is_content`, whether it is no function word, and `is_number`, whether it is digits.
    `languages` are those in which there is a word.
    """

    def __init__(self, texts: Sequence[str], languages: Iterable[tuple[str, int]] = ()) -> None:
        """`languages` says how many texts in a row are in which language; by default, English."""
        self._wordlist = known = wordlist()
        data, remaining = bytearray(), iter(texts)
        seen: dict[str, None] = {}
        for language, counts in groupby(languages or [(ENGLISH, len(texts))], lambda run: run[0]):
            run = islice(remaining, sum(count for _, count in counts))
            while batch := split_texts(islice(run, _BATCH)):
                data += known.entries(batch, language)
                # An empty file is taken for English, and must not make other texts seem so.
                if any(word != END_OF_TEXT for word in batch):
                    seen[language] = None
        self.languages = list(seen)
        entries = np.frombuffer(data, ENTRY)
        is_token = entries["word"] != 0
        ends, places = (~is_token).nonzero()[0], is_token.nonzero()[0]
        self.offsets = np.zeros(len(ends) + 1, np.int32)
        self.offsets[1:] = ends - np.arange(len(ends))

        listed = entries["word"].take(places)
        self._words = _Numbering(listed, known.words, known.english_number)
        self.word_ids = self._words.numbers.take(listed)
        firsts = places[self._words.firsts]
        self._number_terms(entries.take(firsts))
        self.term_ids = self.term_of_word.take(self.word_ids)

    def _number_terms(self, words: np.ndarray) -> None:
        listed, is_english, known = words["term"].copy(), words["is_english"], self._wordlist
        english = listed[is_english]
        ordered = (
            english if len(english) == len(listed) else np.append(english, listed[~is_english])
        )
        self.term_numbers = terms = _Numbering(ordered, known.terms, known.term_number)
        self.listed_terms = terms.listed  # each term's number in the wordlist
        self.term_count = len(terms)
        self.english_terms = int(terms.firsts.searchsorted(len(english)))
        self.term_of_word = terms.numbers.take(listed)
        self.is_content, self.is_number = np.ones((2, len(terms)), bool)
        self.is_content[self.term_of_word[~words["is_content"]]] = False
        self.is_number[self.term_of_word] = words["is_number"]

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def english_words(self) -> Mapping[str, int]:
        """Each English word's number. Use it to look words up: `words` lists them."""
        return self._words

    def word(self, number: int) -> str:
        """`words[number]`, without listing the others."""
        return self._wordlist.words[self._words.listed[number]]

    @cached_property
    def words(self) -> list[str]:
        return list(self._words)

    @cached_property
    def terms(self) -> list[str]:
        return list(self.term_numbers)

    @cached_property
    def is_telling(self) -> np.ndarray:
        """Whether each term tells of a subject, as function words and numbers do not."""
        return self.is_content & ~self.is_number

    @cached_property
    def lengths(self) -> np.ndarray:
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def row_ids(self) -> np.ndarray:
        """For each token, the text that holds it."""
        return np.arange(len(self), dtype=np.int32).repeat(self.lengths)

    @cached_property
    def counts(self) -> csr_array:
        """How often each text has each term."""
        return self.counts_between(self.offsets)

    def counts_between(self, offsets: np.ndarray) -> csr_array:
        """How often each term occurs among the tokens between each two offsets."""
        counts = self.matrix(offsets).copy()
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
        return csr_array((values, terms, offsets), (len(offsets) - 1, self.term_count))

    def terms_for(self, word: str) -> list[int]:
        """The terms that are this word in one of the texts' languages."""
        numbers = [self.term_numbers.number(stemmer(language)(word)) for language in self.languages]
        return [number for number in numbers if number >= 0]

    def word_numbers(self, words: tuple[str, ...] | frozenset[str]) -> np.ndarray:
        """The number of each English word, or -1. This is quickest for a constant list."""
        return self._words.numbers.take(self._wordlist.english_numbers(words), mode="clip")

    def is_word(self, words: Collection[str]) -> np.ndarray:
        """For each word number, whether it is one of these English words."""
        found = np.zeros(len(self.term_of_word) + 1, bool)
        found[self.word_numbers(frozenset(words))] = True
        return found[:-1]

    def total(self, token_values: np.ndarray) -> np.ndarray:
        """For each text, the sum of a value that is given for each token."""
        return np.bincount(self.row_ids, token_values, len(self))

    def count_of(self, words: Collection[str]) -> np.ndarray:
        """For each text, how many of its tokens are among these English words."""
        return self.total(self.is_word(words).take(self.word_ids))

    def positions(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where the tokens of these texts are, and each text's offset within that list."""
        return spans(self.offsets, rows)

    def terms_in(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The terms of these texts, joined, and each text's offset within that list."""
        positions, offsets = spans(self.offsets, rows)
        return self.term_ids.take(positions), offsets

    def terms_of(self, row: int) -> np.ndarray:
        return self.term_ids[self.offsets[row] : self.offsets[row + 1]]
