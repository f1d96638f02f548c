"""What a question asks of a brief: a story to tell, and perhaps one of its aspects."""

import numpy as np

from quoth.answer import NoAnswer
from quoth.kinds.brief.reading import ASKING_WORDS, Reading
from quoth.kinds.brief.stories import document_terms
from quoth.signals.aspects import ASPECT_WORDS, EVENT_WORDS, asked_aspects
from quoth.signals.match import Match, shares

_WRONGS = frozenset("crime offence offense fraud scam scandal misconduct wrongdoing case".split())
_WRONGDOING = EVENT_WORDS["investigations and trials"].union(
    *(ASPECT_WORDS[name] for name in ("investigators", "charges", "plea", "sentence")),
    "court criminal criminals fake false hackers illegal illegally legal stole stolen".split(),
)
_HARM = ASPECT_WORDS["who_affected"] | ASPECT_WORDS["damages"]
_NAMED_OFTEN = 0.15  # of the sentences
_SAME_NAME = 0.6  # as alike as a country and its adjective
_LEAST_COVERED = 0.2
_NEARLY_AS_RELEVANT = 0.6  # of the most relevant document's share of the question
_SAME_STORY = 0.2  # cosine


def _story_weights(match: Match) -> np.ndarray:
    """Each keyword's share in naming the story. A report need not say "casualties" to give them."""
    names_story = [w not in ASKING_WORDS and not asked_aspects([w]) for w in match.keywords]
    return shares(match.rarity * names_story)


def _absent_word(reading: Reading) -> str | None:
    """The word that the documents lack, if they lack the story's names or most of its words."""
    if not (match := reading.match) or not (weights := _story_weights(match)).any():
        return None
    likest, written = match.likeness.max(0, initial=0), match.question.text
    is_name = np.array([w.capitalize() in written[1:] for w in match.keywords]) & (weights > 0)
    lacks_names = is_name.any() and likest[is_name].max() < _SAME_NAME and not written.istitle()
    if not lacks_names and likest**2 @ weights >= _LEAST_COVERED:
        return None
    return match.keywords[np.where(is_name if lacks_names else likest < 1, weights, -1).argmax()]


def off_topic(reading: Reading) -> NoAnswer | None:
    """Why the documents are not about the question's story, or None if they may be."""
    if (word := _absent_word(reading)) is None:
        return None
    if _may_be_unnamed(reading, word):
        return None
    return NoAnswer("not_covered", f"'{word}' occurs nowhere in the documents.")


def _may_be_unnamed(reading: Reading, event: str) -> bool:
    """Whether a lone article may be about the event in other words.

    One wrong goes by many names, and a report on the aftermath may take the disaster as known.
    """
    tokens = reading.table.tokens
    if len(reading.table.documents) > 1:
        return False
    if event in _WRONGS:
        return bool(tokens.is_word(_WRONGDOING).any())
    alike = next((words for words in EVENT_WORDS.values() if event in words), None)
    if alike is None or not tokens.is_word(_HARM).any():
        return False
    names_another = tokens.total(tokens.is_word(alike)[tokens.word_ids])[reading.rows] > 0
    return bool(names_another.mean() < _NAMED_OFTEN)


def doubt_about(reading: Reading) -> str:
    """A warning for an answer that `off_topic` let pass, if it needs one."""
    word = _absent_word(reading)
    return f"'{word}' occurs nowhere in the article, so this may be another matter." if word else ""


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
