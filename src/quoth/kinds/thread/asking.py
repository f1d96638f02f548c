"""Finds the threads that ask the same thing as a question, and not merely share its words."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from quoth.document import BlockKind, Document
from quoth.kinds.thread.threads import Thread
from quoth.signals.chatter import asks
from quoth.signals.match import Match
from quoth.signals.question import Question
from quoth.sources.protocol import Indexed
from quoth.text.table import Table

SAME = 0.6  # the sameness from which a thread asks the question
_SHORTLIST = 40  # wordings that are compared in full
_OF_THE_BODY = 0.6  # what a keyword counts if only the opener's text has it
_NOT_THE_TITLE = 0.9  # a question in the text may be an aside
_SYNONYM = 0.7  # two terms this alike count as one
_UNKNOWN_WEIGHT = 1.3  # of a term with no vector, as a multiple of the mean


def sameness(threads: Sequence[Thread], question: Question, index: Indexed | None) -> np.ndarray:
    """For each thread, from 0 to 1: how nearly its title, or a question in it, is this question."""
    table = Table([replace(t.opener or Document(), title=t.title) for t in threads])
    scores = np.zeros(len(threads))
    if not (question.keywords and table.tokens.terms):
        return scores
    match = Match(table, question, index)
    is_title = table.kind == BlockKind.TITLE
    is_untitled = np.array([not thread.title for thread in threads])[table.document]
    is_question = table.quotable & (np.array(list(map(asks, table.texts))) | is_untitled)
    found = _credit(match.closest[:-1])
    rows = np.flatnonzero((is_title | is_question) & (table.tokens.lengths > 0))
    rows = rows[np.argsort(-found[rows] @ match.weights, kind="stable")[:_SHORTLIST]]

    in_opener = np.zeros((len(threads), len(match.keywords)), np.float32)
    hits = np.flatnonzero(found.any(1))
    np.maximum.at(in_opener, table.document[hits], found[hits])
    asked = np.maximum(found[rows], _OF_THE_BODY * in_opener[table.document[rows]]) @ match.weights
    covered = _covered(match, rows, index)
    words = asked**0.6 * covered**0.4
    meaning = (table.vectors_of(rows) @ match.vector).clip(0) if match.vector.any() else words
    own = (0.6 * words + 0.4 * meaning) * np.where(is_title | is_untitled, 1, _NOT_THE_TITLE)[rows]
    np.maximum.at(scores, table.document[rows], own)
    return scores


def _credit(likeness: np.ndarray) -> np.ndarray:
    return np.minimum(likeness / _SYNONYM, 1) ** 2


def _covered(match: Match, rows: np.ndarray, index: Indexed | None) -> np.ndarray:
    """How much of each wording the question has. A word that the forum is full of weighs little."""
    tokens, table = match.table.tokens, match.table
    positions, offsets = tokens.positions(rows)
    words, word_of_token = np.unique(tokens.word_ids[positions], return_inverse=True)
    terms = tokens.term_of_word[words]
    if index:
        total, counts = index.passage_counts([tokens.words[word] for word in words.tolist()])
    else:
        total = len(table.documents)
        counts = (
            tokens.matrix(tokens.offsets[table.document.searchsorted(range(total + 1))]) > 0
        ).sum(0)[terms]
    rarity = -np.log((np.array(counts) + 1) / (total + 10))
    lengths = table.term_vectors.lengths[terms]
    lengths = np.where(lengths > 0, lengths, _UNKNOWN_WEIGHT * lengths.mean() or 1)
    weights = (rarity.clip(0.1) * np.sqrt(lengths) * tokens.is_content[terms])[word_of_token]
    found = _credit(match.likeness[terms].max(1))[word_of_token]
    owners = np.repeat(np.arange(len(rows)), np.diff(offsets))
    total_weights = np.bincount(owners, weights, len(rows))
    return np.bincount(owners, weights * found, len(rows)) / np.maximum(total_weights, 1e-9)
