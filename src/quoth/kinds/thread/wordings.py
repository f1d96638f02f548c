"""Compares a question with other wordings, both ways: what each has that the other lacks."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from quoth.signals.match import Match
from quoth.signals.question import FRAMING
from quoth.sources.protocol import Indexed
from quoth.text.spans import owners_of, spans
from quoth.text.vectors import UNKNOWN, unit, vocabulary

Signals = dict[str, np.ndarray]

_SYNONYM = 0.7  # two terms this alike count as one
_NAME_LENGTH = 1.15  # for a term with no vector, which is likely a name
_MOST_TERMS = 40  # of a wording


class Comparison:
    """`match` is over a table of opening posts. Each signal has a value for each row or post."""

    def __init__(self, match: Match, index: Indexed | None) -> None:
        self.match, self._table, self._index = match, match.table, index
        self._keywords = _Words(match.vocabulary_rows[None], match.rarity[None])

    @cached_property
    def coverage(self) -> np.ndarray:
        """How much of the question each row has."""
        return _credit(self.match.closest[:-1]) @ self._keywords.shares[0]

    def of_rows(self, rows: np.ndarray) -> Signals:
        asked, in_rows = self._keywords, self.match.closest[rows]
        terms, said = self._telling_terms(rows)
        in_question = self.match.likeness[terms].max(2)
        signals = asked.found("has", in_rows) | said.found("asked", in_question)
        words = np.sqrt(signals["has"] * signals["asked"])
        vectors = self._table.vectors_of(rows)
        lacking, extra = asked.meaning_of_rest(in_rows), said.meaning_of_rest(in_question)
        posts = self._counts_in_posts[self._table.document[rows, None], terms].toarray()
        return signals | {
            "words": words,
            "size": said.is_word.sum(1),
            "meaning": self._cosines(vectors, self.match.vector, words),
            # What both leave over is a paraphrase if it is alike, and else another question.
            "rests_alike": self._cosines(lacking, extra, words),
            "lacking_alike": self._cosines(lacking, vectors, words),
            "extra_alike": self._cosines(extra, self.match.vector, words),
            "swaps": np.minimum(signals["has_longest_gap"], signals["asked_longest_gap"]),
            "extra_matters": (said.lengths * (1 - in_question) * np.log(posts.clip(1))).max(1),
        }

    def of_posts(self, rows: np.ndarray) -> Signals:
        """For the posts that these rows are in."""
        table, match, posts = self._table, self.match, self._table.document[rows]
        rows, offsets = spans(table.document_offsets, posts)
        firsts, vectors = offsets[:-1], table.vectors_of(rows)
        signals = self._keywords.found("has", np.maximum.reduceat(match.closest[rows], firsts))
        counts, words = np.add.reduceat(match.counts[rows], firsts), signals["has"]
        of_rows = self._cosines(vectors, match.vector, self.coverage[rows])
        return signals | {
            "meaning": self._cosines(unit(np.add.reduceat(vectors, firsts)), match.vector, words),
            "best_meaning": np.maximum.reduceat(of_rows, firsts),
            "repeats_keywords": np.log1p(counts) @ self._keywords.shares[0],
            "size": np.add.reduceat(table.tokens.lengths[rows], firsts),
        }

    def _cosines(self, some: np.ndarray, others: np.ndarray, words: np.ndarray) -> np.ndarray:
        """1 where nothing is left to compare. Without vectors, the likeness of `words` serves."""
        if not self.match.vector.any():
            return words
        return np.where(some.any(-1) & others.any(-1), np.vecdot(some, others), 1)

    @cached_property
    def _counts_in_posts(self) -> csr_array:
        tokens = self._table.tokens
        return tokens.counts_between(tokens.offsets[self._table.document_offsets])

    def _telling_terms(self, rows: np.ndarray) -> tuple[np.ndarray, "_Words"]:
        """The rows' distinct telling terms, as a padded matrix."""
        tokens = self._table.tokens
        positions, offsets = tokens.positions(rows)
        words, owners = tokens.word_ids[positions], owners_of(offsets)
        terms = tokens.term_of_word[words]
        telling = np.flatnonzero(tokens.is_content[terms] & ~tokens.is_word(FRAMING)[words])
        _, firsts = np.unique((owners * tokens.term_count + terms)[telling], return_index=True)
        kept = telling[firsts]
        places = np.arange(len(kept)) - owners[kept].searchsorted(owners[kept])
        kept, places = kept[places < _MOST_TERMS], places[places < _MOST_TERMS]
        matrix = np.zeros((len(rows), places.max(initial=0) + 1), np.intp)
        rarity = np.zeros(matrix.shape)
        matrix[owners[kept], places] = terms[kept]
        rarity[owners[kept], places] = self._rarity(words[kept])
        return matrix, _Words(self._table.term_vectors.rows[matrix], rarity)

    def _rarity(self, words: np.ndarray) -> np.ndarray:
        """A word that the forum is full of says little."""
        tokens = self._table.tokens
        words, places = np.unique(words, return_inverse=True)
        if self._index:
            total, counts = self._index.passage_counts(list(map(tokens.word, words.tolist())))
        else:
            total = len(self._table.documents)
            counts = (self._counts_in_posts > 0).sum(0)[tokens.term_of_word[words]]
        return -np.log((np.array(counts) + 1) / (total + 10)).clip(None, -0.1)[places]


class _Words:
    """Rows of the vocabulary, a line for each wording. A rarity of 0 marks padding."""

    def __init__(self, rows: np.ndarray, rarity: np.ndarray) -> None:
        self._rows, self._rarity, self.is_word = rows, rarity, rarity > 0
        # A term's vector is the longer the more it tells.
        lengths = np.where(rows == UNKNOWN, _NAME_LENGTH, vocabulary().lengths[rows])
        self.lengths = lengths * self.is_word
        weights = rarity * np.sqrt(self.lengths)
        self.shares = weights / (weights.sum(1, keepdims=True) + 1e-9)

    def found(self, name: str, likeness: np.ndarray) -> Signals:
        """How much of the words is found, given the likest term for each."""
        gaps, far = (1 - _credit(likeness)) * self.is_word, (1 - likeness) * self.lengths
        signals = {
            "": 1 - np.vecdot(self.shares, gaps),
            "_exactly": np.vecdot(self.shares, likeness == 1),
            "_rarity": np.vecdot(self._rarity, 1 - gaps),
            "_gaps": gaps.sum(1),
            "_length_of_gaps": far.sum(1),
            "_longest_gap": far.max(1),
            "_weightiest_gap": (gaps * self.shares).max(1),
            "_most_needed_gap": (gaps * vocabulary().necessity[self._rows]).max(1),
        }
        return {name + suffix: values for suffix, values in signals.items()}

    def meaning_of_rest(self, likeness: np.ndarray) -> np.ndarray:
        """A unit vector for the words that are not found as they are."""
        known = vocabulary()
        weights = known.scales[self._rows] * self.is_word * (likeness < 1)
        return unit((weights[:, None] @ known.directions[self._rows])[:, 0])


def _credit(likeness: np.ndarray) -> np.ndarray:
    return np.minimum(likeness / _SYNONYM, 1) ** 2
