"""What a question asks of a brief: a story to tell, and perhaps one of its aspects."""

import numpy as np

from quoth.answer import NoAnswer
from quoth.kinds.brief.reading import ASKING_WORDS, Reading
from quoth.kinds.brief.stories import document_terms
from quoth.signals.aspects import asked_aspects
from quoth.signals.match import Match, shares

_SAME_NAME = 0.6  # as alike as a country and its adjective
_LEAST_COVERED = 0.2
_NEARLY_AS_RELEVANT = 0.6  # of the most relevant document's share of the question
_SAME_STORY = 0.2  # cosine


def _story_weights(match: Match) -> np.ndarray:
    """Each keyword's share in naming the story. A report need not say "casualties" to give them."""
    names_story = [w not in ASKING_WORDS and not asked_aspects([w]) for w in match.keywords]
    return shares(match.rarity * names_story)


def off_topic(reading: Reading) -> NoAnswer | None:
    """Why the documents are not about the question's story, or None if they may be."""
    if not (match := reading.match) or not (weights := _story_weights(match)).any():
        return None
    likest = match.likeness.max(0, initial=0)
    written = match.question.text
    is_name = np.array([w.capitalize() in written[1:] for w in match.keywords]) & (weights > 0)
    lacks_names = is_name.any() and likest[is_name].max() < _SAME_NAME and not written.istitle()
    if not lacks_names and likest**2 @ weights >= _LEAST_COVERED:
        return None
    absent = np.where(is_name if lacks_names else likest < 1, weights, -1).argmax()
    return NoAnswer("not_covered", f"'{match.keywords[absent]}' occurs nowhere in the documents.")


def rows_on_subject(reading: Reading) -> np.ndarray:
    """The rows of the documents that name the story, or are much like those that do."""
    table, match, rows = reading.table, reading.match, reading.rows
    if not match or len(table.documents) == 1 or not (weights := _story_weights(match)).any():
        return rows
    numbers, firsts = np.unique(table.document, return_index=True)
    relevance = np.zeros(len(table.documents))
    relevance[numbers] = np.maximum.reduceat(match.closest, firsts) ** 2 @ weights
    is_relevant = relevance >= _NEARLY_AS_RELEVANT * relevance.max()
    if not is_relevant.all():
        vectors = table.derived(document_terms)
        story = is_relevant @ vectors
        is_relevant |= vectors @ story >= _SAME_STORY * np.linalg.norm(story)
    return rows[is_relevant[table.document[rows]]]
