"""What the thread ranker knows of each sentence. Votes are left to `standing`."""

from functools import cached_property

import numpy as np

from quoth.document import BlockKind
from quoth.models.ranker import Columns
from quoth.signals.consensus import shared_pairs
from quoth.signals.cues import Cues
from quoth.signals.question import Question
from quoth.text.languages import stemmer
from quoth.text.table import Table
from quoth.text.vectors import unit

_LEAST_SPREAD = 0.03
_MANY_PAIRS = 0.15  # a share: more is a copy
_POST_POWER = -0.75  # of its post's size: what a sentence weighs in the thread's mean
_MOST_ASKED = 64  # terms of a question
# The ranker is linear, so a size counts only up to those that it has seen.
_LONG_SENTENCE, _LONG_POST = 40, 40  # in words, and in sentences
_CUES = Cues(
    first_person="i my me mine",
    addresses_reader="you your",
    advises="should recommend suggest best better need must try simply simplest easiest prefer",
    offers="can use using allows lets provides way solution",
    gives_example="example examples instance e eg say imagine suppose",
    refers_elsewhere="see here link http https www read article blog below above following docs",
    is_meta="edit update note answer answers question comment comments post op hope thanks",
    points_back="this these",
)
_OPENERS = Cues(
    opens_with_article="a an the",
    opens_with_conclusion="so thus therefore basically tl tldr",
    opens_with_verdict="yes no",
)


class Sentences:
    """The quotable rows of some answers, of which there must be one, beside their question.

    A place is an index into `rows`. `terms` are the rows' content words in order, as term
    numbers, and `owners` the place of each.
    """

    def __init__(self, table: Table, question: Question) -> None:
        self.table, self.question, tokens = table, question, table.tokens
        self.rows = table.quotable.nonzero()[0]
        documents = table.document[self.rows]
        self._opens = np.concatenate(([True], documents[1:] != documents[:-1]))
        self.post, self._firsts = self._opens.cumsum() - 1, self._opens.nonzero()[0]
        self.vectors = table.vectors if len(self.rows) == len(table) else table.vectors[self.rows]
        self._lengths = tokens.lengths[self.rows]
        terms = tokens.term_ids[table.quotable.repeat(tokens.lengths)].astype(np.int64)
        owners = np.arange(len(self.rows)).repeat(self._lengths)
        self._tokens = terms, tokens.is_content[terms], owners
        kept = self._tokens[1].nonzero()[0]
        self.terms, self.owners = terms[kept], owners[kept]

    @cached_property
    def asked(self) -> list[int]:
        """The question's content terms that the answers have."""
        tokens = self.table.tokens
        stems = (stemmer(name)(word) for name in tokens.languages for word in self.question.words)
        terms = dict.fromkeys(tokens.term_numbers[s] for s in stems if s in tokens.term_numbers)
        return [term for term in terms if tokens.is_content[term]][:_MOST_ASKED]

    @cached_property
    def meaning(self) -> np.ndarray:
        """Nearness to the question or, without one, to what the posts say together."""
        return self.vectors @ self.question.vector if self.question.words else self._centrality

    @cached_property
    def _centrality(self) -> np.ndarray:
        """Nearness to the mean of the posts. A long post counts for more, but not in proportion."""
        shares = np.bincount(self.post).astype(np.float32)[self.post] ** _POST_POWER
        return self.vectors @ unit(shares @ self.vectors)

    def _of_previous(self, values: np.ndarray) -> np.ndarray:
        return np.concatenate((values[:1], values[:-1])) * ~self._opens

    @cached_property
    def signals(self) -> Columns:
        return {**self._place(), **self._form(), **self._relevance(), **self._shared_words()}

    def _place(self) -> Columns:
        table, rows = self.table, self.rows
        # What follows a quoted reply answers it afresh, as a post's first sentence does.
        opens = self._opens | table.is_kind(BlockKind.QUOTED)[rows - 1]
        part = opens.cumsum() - 1
        first = opens.nonzero()[0][part]
        place, size = np.arange(len(rows)) - first, np.bincount(part)[part]
        post_size = np.log(np.minimum(size, _LONG_POST))
        likeness = np.einsum("ij,ij->i", self.vectors[1:], self.vectors[:-1])
        return {
            "earliness": 1 / (1 + place),
            "is_first": opens,
            "is_second": place == 1,
            "opens_long_post": opens * post_size,
            "post_size": post_size,
            "opens_paragraph": rows == table.block[rows],
            "like_previous": np.concatenate(([0], likeness)) * ~opens,
            "like_opening": np.einsum("ij,ij->i", self.vectors, self.vectors[first]),
        }

    def _form(self) -> Columns:
        table, rows, tokens = self.table, self.rows, self.table.tokens
        edges = "".join(
            [text[0] + text[-1] for text in map(table.texts.__getitem__, rows.tolist())]
        )
        starts, ends = np.array([edges], f"U{len(edges)}").view("U1").reshape(-1, 2).T
        cues, is_colon, asks = _CUES.anywhere(tokens, rows), ends == ":", ends == "?"
        return {
            "length": np.log(np.minimum(self._lengths, _LONG_SENTENCE)),
            "is_item": table.is_kind(BlockKind.ITEM)[rows],
            "opens_with_bracket": starts == "(",
            "ends_in_stop": (ends == ".") | (ends == "。"),
            "ends_in_colon": is_colon,
            "follows_colon": self._of_previous(is_colon),
            "ends_in_question_mark": asks,
            "follows_question": self._of_previous(asks),
            "follows_example": self._of_previous(cues["gives_example"]),
            **cues,
            **_OPENERS.opening(tokens, rows),
        }

    def _relevance(self) -> Columns:
        columns = np.zeros(len(self.table.tokens.terms), np.intp)
        columns[self.asked] = range(1, len(self.asked) + 1)
        has = np.zeros((len(self.rows), len(self.asked) + 1))
        has[self.owners, columns[self.terms]] = 1
        weights = np.log((len(has) + 2) / (has.sum(0) + 0.5))
        weights[0] = 0  # the column of all other terms
        words = has @ weights / (weights.sum() + 1)
        closeness = _standardized(self.meaning + self._centrality)
        return {
            "closeness": closeness,
            "closeness_of_previous": self._of_previous(closeness),
            "words_behind_post": np.maximum.reduceat(words, self._firsts)[self.post] - words,
        }

    def _shared_words(self) -> Columns:
        terms, owners, count = self.terms, self.owners, len(self.rows)
        sizes, frequency = np.bincount(owners, minlength=count), np.bincount(terms)[terms]
        posts = self.post[-1]  # beside a sentence's own
        pairs = shared_pairs(*self._tokens, self.post) / (self._lengths * posts) if posts else 0.0
        return {
            "pairs_in_other_posts": np.minimum(pairs, _MANY_PAIRS),
            "term_frequency": np.bincount(owners, np.log(frequency), count) / np.maximum(sizes, 1),
            "content_share": sizes / self._lengths,
            "has_number": np.bincount(owners, self.table.tokens.is_number[terms], count) > 0,
        }


def _standardized(values: np.ndarray) -> np.ndarray:
    deviations = values - values.sum() / len(values)
    return deviations / (np.sqrt(deviations @ deviations / len(values)) + _LEAST_SPREAD)
