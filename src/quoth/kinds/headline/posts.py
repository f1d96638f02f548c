"""The sentences of question posts that could be their headlines."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from quoth.document import BlockKind, Document
from quoth.signals.ngrams import codes, ngrams
from quoth.signals.position import numbered_within
from quoth.text.languages import function_words
from quoth.text.table import Table
from quoth.text.tokens import Tokens

# Sentences. Between these ends of a very long post, only interrogatives are read.
_AT_EACH_END, _MOST_FROM_THE_MIDDLE = 25, 500
_LEAST_HEADING_WORDS = 5
_CLOSERS = " \t\n\"'”’»)]*_」"
_ENDINGS = {"?": "?", "？": "?", "؟": "?", ".": ".", "。": ".", "!": "!", "！": "!", ":": ":"}
_QUESTION_PARTICLES = ("か", "吗", "嗎")  # these need no question mark
_AUXILIARY = "(?:is|are|was|were|am|do|does|did|has|have|can|could|will|would|shall|should|may)"
_SUBJECT = """(?:i|we|you|he|she|they|it|there|this|that|these|those|an?|the|my|any\\w*|some\\w+)"""
_OPENS_AS_QUESTION = re.compile(
    rf"""\W{{0,3}}(?:wh(?:at|y|ich|ere|om?|ose) | how | when\ {_AUXILIARY}
    | {_AUXILIARY}(?:n['’]t)?\ {_SUBJECT})\b""",
    re.IGNORECASE | re.VERBOSE,
)
_ADDRESSES_THE_POSTER = re.compile(r"\byour?\b", re.IGNORECASE)


def is_question_post(document: Document) -> bool:
    return document.opens_thread or not (document.thread or document.reply_to)


def ending(text: str) -> str:
    """The sentence's last mark, in its ASCII form, or nothing."""
    text = text.rstrip(_CLOSERS)
    asks = "?" in text[-3:] or text.rstrip("。").endswith(_QUESTION_PARTICLES)
    return "?" if asks else _ENDINGS.get(text[-1:], "")


def is_interrogative(text: str) -> bool:
    """Whether it ends in a question mark, or opens with a wh-word or an inverted auxiliary."""
    return ending(text) == "?" or _OPENS_AS_QUESTION.match(text) is not None


class Posts:
    """Arrays have a value for each sentence, and no post's values depend on another post.

    So one set of NumPy calls serves any number of posts in one language. Titles are never read.
    `rows` are the sentences' rows in the table, and `post` their posts' numbers. Posts without
    a sentence get no number; the others start at `offsets`.
    """

    def __init__(self, documents: Sequence[Document]) -> None:
        self.table = table = Table(documents)
        is_prose = (table.kind == BlockKind.PARAGRAPH) | (table.kind == BlockKind.ITEM)
        for row in np.flatnonzero(table.kind == BlockKind.HEADING).tolist():
            is_prose[row] = _is_own_question(table.texts[row], table.document_of(row))
        place = numbered_within(table.document, is_prose)
        left = np.bincount(table.document, is_prose)[table.document] - place
        is_middle = is_prose & (place >= _AT_EACH_END) & (left > _AT_EACH_END)
        asks = is_middle.copy()
        asks[is_middle] = [is_interrogative(table.texts[row]) for row in np.flatnonzero(is_middle)]
        asks &= numbered_within(table.document, asks) < _MOST_FROM_THE_MIDDLE
        self.rows = np.flatnonzero((is_prose & ~is_middle) | asks)
        self.texts = [table.texts[row] for row in self.rows.tolist()]
        opens = place[self.rows] == 0
        self.post = np.cumsum(opens) - 1
        self.offsets = np.append(np.flatnonzero(opens), len(self.rows))

    def __len__(self) -> int:
        return len(self.rows)

    def ranges(self) -> list[range]:
        """Each post's sentences."""
        return [range(*bounds) for bounds in pairwise(self.offsets.tolist())]

    def total(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the sum over its post."""
        return np.bincount(self.post, values)[self.post]

    def most(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the highest value in its post."""
        return np.maximum.reduceat(values, self.offsets[:-1])[self.post]

    def best(self, scores: np.ndarray) -> np.ndarray:
        """Each post's best sentence; of equals, the earliest."""
        return np.lexsort((-scores, self.post))[self.offsets[:-1]]

    @cached_property
    def place(self) -> np.ndarray:
        return np.arange(len(self)) - self.offsets[self.post]

    @cached_property
    def size(self) -> np.ndarray:
        """For each sentence, how many its post has."""
        return np.diff(self.offsets)[self.post]

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens(self.texts, [(self.table.main_language, len(self))])

    @cached_property
    def endings(self) -> np.ndarray:
        """The code of each sentence's last mark."""
        return codes(map(ending, self.texts))

    def ends_in(self, mark: str) -> np.ndarray:
        return self.endings == codes([mark])

    @cached_property
    def is_interrogative(self) -> np.ndarray:
        opens_so = np.fromiter(map(bool, map(_OPENS_AS_QUESTION.match, self.texts)), bool)
        return opens_so | self.ends_in("?")

    def is_among(self, words: frozenset[str]) -> np.ndarray:
        """For each token, whether it is one of these words."""
        return np.frombuffer(bytes(map(words.__contains__, self.tokens.words)), bool)[
            self.tokens.word_ids
        ]

    @cached_property
    def is_content(self) -> np.ndarray:
        """For each token, whether it is no function word."""
        return ~self.is_among(function_words(self.table.main_language))

    @cached_property
    def wording(self) -> csr_array:
        """N-grams of the words, and of the frame that is left without the content words."""
        words = codes(self.tokens.words)[self.tokens.word_ids]
        return ngrams([words, words * ~self.is_content], self.tokens.offsets, self.endings)


def _is_own_question(heading: str, document: Document) -> bool:
    """An issue form's headings ask too, but briefly, or of the poster: "What did you expect?"."""
    return (
        heading != document.title
        and len(heading.split()) >= _LEAST_HEADING_WORDS
        and is_interrogative(heading)
        and not _ADDRESSES_THE_POSTER.search(heading)
    )
