"""Whether the documents tell the story that a question names, and which of them do."""

from functools import cached_property

import numpy as np

from quoth.answer import NoAnswer
from quoth.kinds.brief.aspects import ASPECT_WORDS, EVENT_WORDS
from quoth.kinds.brief.reading import NOTHING_NEW, Reading
from quoth.kinds.brief.stories import FEW_TERMS, document_terms
from quoth.signals.match import Match

_WRONGS = frozenset("crime offence offense fraud scam scandal misconduct wrongdoing case".split())
_WRONGDOING = EVENT_WORDS["investigations and trials"].union(
    *(ASPECT_WORDS[name] for name in ("investigators", "charges", "plea", "sentence")),
    """cheat cheating court criminal criminals fake false hackers illegal illegally legal lied lying
    plot steal stole stolen theft""".split(),
)
_HARM = ASPECT_WORDS["who_affected"] | ASPECT_WORDS["damages"]
_NAMED_OFTEN = 0.25  # of the sentences
_SAME_NAME = 0.6  # as alike as a country and its adjective
_LEAST_COVERED = 0.2
_NEARLY_AS_RELEVANT = 0.6  # of the most relevant document's share of the question
_LEAST_NAMED, _NEARLY_AS_NAMED = 0.7, 0.9  # of the question, and of the best heading's share of it
_MENTIONS = 0.1  # of the question
_OPENING = 4  # rows
_SAME_STORY = 0.32  # a cosine; a document with few terms needs half of it


class Subject:
    def __init__(self, reading: Reading, match: Match) -> None:
        self._reading, self.match = reading, match
        self._weights = reading.subject_weights

    @property
    def names_event(self) -> bool:
        return any(not words.isdisjoint(self.match.keywords) for words in EVENT_WORDS.values())

    def rows(self) -> np.ndarray | NoAnswer:
        """The rows that may tell the story, or why there are none."""
        if (word := self._absent_word) and not self._may_be_unnamed(word):
            return NoAnswer("not_covered", f"'{word}' occurs nowhere in the documents.")
        rows = self._relevant_rows()
        return rows if len(rows) else NoAnswer(NOTHING_NEW.code, "Nothing is new on this subject.")

    def details(self) -> dict[str, str]:
        """The warning that an answer needs, if any."""
        if not (word := self._absent_word):
            return {}
        return {"note": f"'{word}' occurs nowhere in the article, so this may be another matter."}

    def _relevant_rows(self) -> np.ndarray:
        """The rows of the documents that name the story, or are much like those that do."""
        table, rows = self._reading.table, self._reading.rows
        if len(table.documents) == 1 or not self._weights.any():
            return rows
        starts = table.document.searchsorted(table.document)
        firsts = (starts == np.arange(len(table))).nonzero()[0]
        numbers = table.document[firsts]
        relevance = np.zeros(len(table.documents))
        # A document that is about the story names it at once. Others only mention it.
        closest = self.match.closest[:-1]
        is_early = np.arange(len(table)) - starts < _OPENING
        for found in (closest, closest * is_early[:, None]):
            relevance[numbers] += np.maximum.reduceat(found, firsts) ** 2 @ self._weights
        is_seen = self._reading.seen_documents
        best = np.where(is_seen, relevance.max(), relevance[~is_seen].max())
        is_relevant = relevance >= np.maximum(
            _NEARLY_AS_RELEVANT * best, min(_MENTIONS, relevance.max())
        )
        if not is_relevant[table.document[rows]].all():
            vectors = table.derived(document_terms)
            sizes = vectors.indptr[1:] - vectors.indptr[:-1]
            values = vectors.data * is_relevant.repeat(sizes)
            story = np.bincount(vectors.indices, values, vectors.shape[1])
            # A follow-up may take the story as known, so less will do if no new one names it.
            is_lenient = (sizes < FEW_TERMS) | ~is_relevant[~is_seen].any()
            least = np.where(is_lenient, _SAME_STORY / 2, _SAME_STORY) * np.linalg.norm(story)
            is_relevant |= vectors @ story >= least
        return rows[is_relevant[table.document[rows]]]

    def section_rows(self) -> np.ndarray:
        """The rows under the titles and headings that name the subject best, if any does."""
        table, rows = self._reading.table, self._reading.rows
        named = (self.match.inherited(table.above[rows]) == 1) @ self.match.weights
        return rows[named >= max(_NEARLY_AS_NAMED * named.max(), _LEAST_NAMED)]

    @cached_property
    def _absent_word(self) -> str:
        """The word that the documents lack, if they lack the story's names or most of its words."""
        match, weights = self.match, self._weights
        if not weights.any():
            return ""
        likest, written = match.likeness.max(0, initial=0), match.question.text
        is_name = np.array([w.capitalize() in written[1:] for w in match.keywords]) & (weights > 0)
        lacks_names = is_name.any() and likest[is_name].max() < _SAME_NAME and not written.istitle()
        if not lacks_names and likest**2 @ weights >= _LEAST_COVERED:
            return ""
        return match.keywords[
            np.where(is_name if lacks_names else likest < 1, weights, -1).argmax()
        ]

    def _may_be_unnamed(self, event: str) -> bool:
        """Whether a lone article may be about the event in other words.

        One wrong goes by many names, and a report on the aftermath may take the disaster as known.
        """
        table, tokens = self._reading.table, self._reading.table.tokens
        if len(table.documents) > 1:
            return False
        if event in _WRONGS:
            return bool(tokens.is_word(_WRONGDOING).any())
        alike = next((words for words in EVENT_WORDS.values() if event in words), None)
        if alike is None or not tokens.is_word(_HARM).any():
            return False
        names_another = tokens.count_of(alike)[self._reading.rows] > 0
        return bool(names_another.mean() < _NAMED_OFTEN)
