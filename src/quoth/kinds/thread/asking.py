"""Finds the threads that ask the same thing as a question, and not merely share its words."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from quoth.document import BlockKind, Document
from quoth.kinds.thread.threads import Thread
from quoth.signals.chatter import asks
from quoth.signals.cues import NEGATIONS, Cues
from quoth.signals.match import Match
from quoth.signals.question import FRAMING, Question
from quoth.sources.protocol import Indexed
from quoth.text.spans import owners_of
from quoth.text.table import Table
from quoth.text.tokens import Tokens
from quoth.text.vectors import shares

SAME = 0.54  # the sameness from which a thread asks the question
_SHORTLIST = 40  # wordings that are compared in full
_SYNONYM = 0.7  # two terms this alike count as one
_OF_THE_TEXT = 0.5  # what a keyword counts if the opener has it only elsewhere
_TITLES_SAY = 0.45  # a question in the text may be an aside, so its title has this much of the say
_MEANINGS_SAY = 0.35
_MISSING_LOSS = 0.35  # times the share of the weightiest keyword that the whole opener lacks
_OTHER_FORM_LOSS = 0.06
_OPENERS = Cues(reason="why", place="where", time="when", person="who")
_FORMS = Cues(
    manner="how way ways",
    amount="much many",
    extreme="most highest strongest least lowest",
    difference="difference differences differ different vs versus",
    negation=NEGATIONS | {"non", "free"},
)


def sameness(threads: Sequence[Thread], question: Question, index: Indexed | None) -> np.ndarray:
    """For each thread, from 0 to 1: how nearly its title, or a question in it, is this question."""
    table = Table([replace(t.opener or Document(), title=t.title) for t in threads])
    scores = np.zeros(len(threads))
    if not (question.keywords and table.tokens.term_count):
        return scores
    match = Match(table, question, index)
    found, weights = _credit(match.closest[:-1]), shares(match.rarity * np.sqrt(match.necessity))
    is_title = table.is_kind(BlockKind.TITLE)
    is_untitled = np.array([not thread.title for thread in threads])[table.document]
    is_question = table.quotable & (np.array(list(map(asks, table.texts))) | is_untitled)
    rows = np.flatnonzero((is_title | is_question) & (table.tokens.lengths > 0))
    rows = rows[np.argsort(-found[rows] @ weights, kind="stable")[:_SHORTLIST]]
    if not len(rows):
        return scores
    first = table.document.searchsorted(table.document[rows])
    both = np.append(rows, np.where(is_title[first], first, rows))

    in_opener = np.zeros((len(threads), len(weights)), np.float32)
    hits = np.flatnonzero(found.any(1))
    np.maximum.at(in_opener, table.document[hits], found[hits])
    in_opener = in_opener[table.document[both]]
    asked = np.maximum(found[both], _OF_THE_TEXT * in_opener) @ weights
    words = np.sqrt(asked * _covered(match, both, index))
    meaning = (table.vectors_of(both) @ match.vector).clip(0) if match.vector.any() else words
    likeness = words + _MEANINGS_SAY * (meaning - words)
    likeness -= _MISSING_LOSS * ((1 - in_opener) * weights).max(1)
    likeness -= _OTHER_FORM_LOSS * _other_forms(table, both, question)
    own, of_title = likeness.reshape(2, -1)
    np.maximum.at(scores, table.document[rows], own + _TITLES_SAY * (of_title - own))
    return scores


def _credit(likeness: np.ndarray) -> np.ndarray:
    return np.minimum(likeness / _SYNONYM, 1) ** 2


def _other_forms(table: Table, rows: np.ndarray, question: Question) -> np.ndarray:
    """In how many ways each row asks for another sort of answer: a reason, a place, an amount."""

    def forms(tokens: Tokens, rows: np.ndarray) -> np.ndarray:
        return np.array(
            [*(_OPENERS.opening(tokens, rows) | _FORMS.anywhere(tokens, rows)).values()]
        )

    return (forms(table.tokens, rows) != forms(Tokens([question.text]), np.zeros(1, int))).sum(0)


def _covered(match: Match, rows: np.ndarray, index: Indexed | None) -> np.ndarray:
    """How much of each row the question has. A word that the forum is full of weighs little."""
    tokens, table = match.table.tokens, match.table
    positions, offsets = tokens.positions(rows)
    words, word_of_token = np.unique(tokens.word_ids[positions], return_inverse=True)
    terms = tokens.term_of_word[words]
    if index:
        total, counts = index.passage_counts([tokens.word(word) for word in words.tolist()])
    else:
        total = len(table.documents)
        posts = tokens.matrix(tokens.offsets[table.document.searchsorted(range(total + 1))])
        counts = (posts > 0).sum(0)[terms]
    rarity = -np.log((np.array(counts) + 1) / (total + 10))
    # A term's vector is the longer the more it tells. One with none is likely a name.
    lengths = table.term_vectors.lengths[terms]
    lengths = np.where(lengths > 0, lengths, lengths.max(initial=0) or 1)
    is_telling = tokens.is_content[terms] & ~tokens.is_word(FRAMING)[words]
    weights = (rarity.clip(0.1) * np.sqrt(lengths) * is_telling)[word_of_token]
    found = _credit(match.likeness[terms].max(1))[word_of_token]
    owners = owners_of(offsets)
    whole = np.bincount(owners, weights, len(rows))
    return np.bincount(owners, weights * found, len(rows)) / np.maximum(whole, 1e-9)
