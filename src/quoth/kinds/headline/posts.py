"""The sentences of question posts that could be their headlines."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from quoth.document import BlockKind, Document
from quoth.signals.ngrams import Ngrams, codes
from quoth.signals.position import numbered_within
from quoth.text.languages import function_words
from quoth.text.table import Table
from quoth.text.tokens import Tokens

# Sentences. Between these ends of a very long post, only interrogatives are read.
_AT_EACH_END, _MOST_FROM_THE_MIDDLE = 12, 500
_LEAST_HEADING_WORDS = 5
_CLOSERS = " \t\n\"'”’»)]*_」"
MARKS = ("?", ".", "!", ":", "")
_ENDINGS = {"?": "?", "？": "?", "؟": "?", ".": ".", "。": ".", "!": "!", "！": "!", ":": ":"}
_MARK_CODES = dict(zip(MARKS, codes(MARKS).tolist(), strict=True))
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
    if text.endswith(".") and "?" not in text[-3:]:  # as most do
        return "."
    text = text.rstrip(_CLOSERS)
    asks = "?" in text[-3:] or text.rstrip("。").endswith(_QUESTION_PARTICLES)
    return "?" if asks else _ENDINGS.get(text[-1:], "")


def is_interrogative(text: str) -> bool:
    """Whether it ends in a question mark, or opens with a wh-word or an inverted auxiliary."""
    return ending(text) == "?" or _OPENS_AS_QUESTION.match(text) is not None


class Posts:
    """Arrays have a value for each sentence, and no post's values depend on another post.

    So one set of NumPy calls serves any number of posts in one language. Titles are never read.
    `rows` are the sentences' rows in the table, `post` their posts' numbers, `place` their own
    numbers there, and `size` how many those posts have. Posts without a sentence get no number;
    the others start at `offsets`.
    """

    def __init__(self, documents: Sequence[Document]) -> None:
        self.table = table = Table(documents)
        is_prose = table.is_kind(BlockKind.PARAGRAPH) | table.is_kind(BlockKind.ITEM)
        for row in table.is_kind(BlockKind.HEADING).nonzero()[0].tolist():
            is_prose[row] = _is_own_question(table.texts[row], table.document_of(row))
        place = numbered_within(table.document, is_prose)
        left = np.bincount(table.document, is_prose)[table.document] - place
        is_middle = is_prose & (place >= _AT_EACH_END) & (left > _AT_EACH_END)
        if is_middle.any():
            texts = map(table.texts.__getitem__, is_middle.nonzero()[0].tolist())
            is_prose[is_middle] = list(map(is_interrogative, texts))
            asked_before = numbered_within(table.document, is_prose & is_middle)
            is_prose &= ~is_middle | (asked_before < _MOST_FROM_THE_MIDDLE)
        self.rows = is_prose.nonzero()[0]
        self.texts = [table.texts[row] for row in self.rows.tolist()]
        opens = place[self.rows] == 0
        self.post = opens.cumsum() - 1
        self.offsets = np.concatenate((opens.nonzero()[0], [len(self.rows)]))
        self.place = np.arange(len(self.rows)) - self.offsets[self.post]
        self.size = (self.offsets[1:] - self.offsets[:-1])[self.post]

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
    def tokens(self) -> Tokens:
        return Tokens(self.texts, [(self.table.main_language, len(self))])

    @cached_property
    def endings(self) -> np.ndarray:
        """The code of each sentence's last mark."""
        return codes(map(ending, self.texts))

    def ends_in(self, mark: str) -> np.ndarray:
        return self.endings == _MARK_CODES[mark]

    @cached_property
    def is_interrogative(self) -> np.ndarray:
        opens_so = np.fromiter(map(bool, map(_OPENS_AS_QUESTION.match, self.texts)), bool)
        return opens_so | self.ends_in("?")

    def is_among(self, words: frozenset[str]) -> np.ndarray:
        """For each token, whether it is one of these words, in any language."""
        found = np.frombuffer(bytes(map(words.__contains__, self.tokens.words)), bool)
        return found.take(self.tokens.word_ids)

    @cached_property
    def is_content(self) -> np.ndarray:
        """For each token, whether it is no function word."""
        return ~self.is_among(function_words(self.table.main_language))

    @cached_property
    def wording(self) -> Ngrams:
        """N-grams of the words, and of the frame that is left without the content words."""
        words = codes(self.tokens.words).take(self.tokens.word_ids)
        return Ngrams([words, words * ~self.is_content], self.tokens.offsets, self.endings)


def _is_own_question(heading: str, document: Document) -> bool:
    """An issue form's headings ask too, but briefly, or of the poster: "What did you expect?"."""
    return (
        heading != document.title
        and len(heading.split()) >= _LEAST_HEADING_WORDS
        and is_interrogative(heading)
        and not _ADDRESSES_THE_POSTER.search(heading)
    )
