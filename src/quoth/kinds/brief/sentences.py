"""The sentences of some reports that a brief may quote, and the signals that rank them."""

from functools import cached_property, lru_cache

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.brief.aspects import ASPECT_WORDS, Wording, asked_aspects
from quoth.kinds.brief.novelty import Seen, date_ranks
from quoth.kinds.brief.reading import Reading
from quoth.signals.consensus import other_holders, term_pairs
from quoth.signals.position import numbered_within
from quoth.text.spans import owners_of
from quoth.text.vectors import embed, unit
from quoth.text.words import count_capitals

MOST_ROWS = 500
_TOLD_FIRST = frozenset({"who", "when", "where"})  # aspects that a report's opening is there for
_PLACE_WORDS = """miles kilometers kilometres km north south east west northeast northwest southeast
    southwest depth coast province region capital"""
STEERING_WEIGHTS = {"asked_beyond_leads": 1.5, "opens_article": 0.8}
_NAMES = 0.5  # the cosine at which a term may stand for a keyword
_LEAST_ASIDE = 0.55  # of a question
_EXCERPT = 10  # sentences; a shorter report is all lead
_MOST_REPEATS = 3  # of a word pair; more make a formula, and not the story
_MOST_CAPITALS = 0.6  # for each word; more make a headline, and not more names


def shortlist(reading: Reading, rows: np.ndarray) -> np.ndarray:
    """Of very many rows, those that come early or have the question's words."""
    table = reading.table
    if len(rows) <= MOST_ROWS:
        return rows
    is_kept = np.zeros(len(table), bool)
    is_kept[rows] = True
    promise = 1 / np.sqrt(1 + numbered_within(table.document, is_kept)[rows])
    if match := reading.match:
        promise += match.closest[rows] @ match.weights
    recency = table.derived(date_ranks)[table.document[rows]]
    return np.sort(rows[np.lexsort((-recency, -promise))[:MOST_ROWS]])


class Sentences:
    """`rows` are in reading order, and there is at least one. Arrays have a value for each."""

    def __init__(self, reading: Reading, rows: np.ndarray) -> None:
        self.reading, self.table, self.rows = reading, reading.table, rows
        table, tokens = self.table, self.table.tokens
        self._all_numbers = numbered_within(table.document, table.is_prose)
        self.numbers = self._all_numbers[rows]
        self.seen = Seen(reading) if reading.is_update else None
        self.wording = Wording(tokens, table.texts, rows)
        self.asked = asked_aspects(reading.match.question.words) if reading.match else []
        self._terms, offsets = tokens.terms_in(rows)
        self._owners = owners_of(offsets)
        self._lengths = tokens.lengths[rows]
        self.numerals = np.bincount(self._owners, tokens.is_number[self._terms])
        documents = table.document[rows]
        self._report = documents.searchsorted(documents)  # the place of the report's first row
        self._reports = np.count_nonzero(documents[1:] != documents[:-1]) + 1

    @cached_property
    def seen_wording(self) -> Wording:
        """That of the last sentences that were seen."""
        return Wording(self.table.tokens, self.table.texts, self.reading.seen_rows[-MOST_ROWS:])

    def _mean(self, term_values: np.ndarray) -> np.ndarray:
        """For each row, the mean of a value that is given for each term."""
        return np.bincount(self._owners, term_values.take(self._terms)) / self._lengths

    def signals(self) -> dict[str, np.ndarray]:
        capitals = np.array(count_capitals(self.wording.texts))
        is_dated = self.wording.cues["names_day"] & (self.numbers < 2)
        signals = {
            "position": np.log1p(self.numbers),
            "numbers": np.sqrt(self.numerals),
            "capitals": np.minimum(capitals / self._lengths, _MOST_CAPITALS),
            "first_person": self.wording.cues["first_person"],
            "report_opens_with_day": np.bincount(self._report, is_dated)[self._report] > 0,
        }
        if self._reports == 1:
            signals["length_in_lone_report"] = np.log(self._lengths)
        return signals | self._pairs() | self._titles() | self._familiarity() | self._asked()

    def steering(self) -> dict[str, np.ndarray]:
        """What the training sets are too small to weigh.

        A question may name a side of the story that no lead does. If it asks for nothing of the
        kind, a whole article is best told by its lead.
        """
        if match := self.reading.match:
            closest = match.closest[self.rows]
            in_leads = match.closest[(self._all_numbers == 0).nonzero()[0]].max(0)
            is_aside = (in_leads < _NAMES) & (closest.max(0) == 1)
            if (weights := self.reading.subject_weights * is_aside).sum() >= _LEAST_ASIDE:
                return {"asked_beyond_leads": closest**2 @ weights / weights.sum()}
        if not self.asked and len(self.rows) > _EXCERPT * self._reports:
            return {"opens_article": 1 / (1 + self.numbers)}
        return {}

    def _pairs(self) -> dict[str, np.ndarray]:
        """What is worded alike in several places is what the story is."""
        pairs, starts = term_pairs(self._terms, self._owners, self.table.tokens.term_count)
        owners = self._owners.take(starts)

        def mean(pair_values: np.ndarray) -> np.ndarray:
            return np.bincount(owners, pair_values, len(self.rows)) / self._lengths

        uses = np.minimum(1 + other_holders(pairs, starts), _MOST_REPEATS)
        signals = {"pairs_repeated": np.sqrt(mean(np.log(uses)))}
        if self._reports > 1:
            shared = mean(other_holders(pairs, self._report.take(owners))) / (self._reports - 1)
            signals["pairs_in_other_reports"] = np.sqrt(shared)
        return signals

    def _titles(self) -> dict[str, np.ndarray]:
        table, tokens = self.table, self.table.tokens
        is_told = np.zeros(len(table.documents), bool)
        is_told[table.document[self.rows]] = True
        titles = (table.is_kind(BlockKind.TITLE) & is_told[table.document]).nonzero()[0]
        if not len(titles):
            return {}
        named = np.bincount(tokens.terms_in(titles)[0], None, tokens.term_count)
        return {"terms_in_titles": np.sqrt(self._mean(named * tokens.is_content) / len(titles))}

    def _familiarity(self) -> dict[str, np.ndarray]:
        """News of the story that the reader follows has the terms of what was seen."""
        if not self.seen:
            return {}
        familiar = self._mean(self.seen.familiarity)
        sums, sizes = np.bincount(self._report, familiar), np.bincount(self._report)
        of_report = sums[self._report] / sizes[self._report]
        return {"terms_familiar": familiar, "report_familiar": of_report}

    def _asked(self) -> dict[str, np.ndarray]:
        if not (match := self.reading.match):
            return {}
        signals = {"question_words": match.closest[self.rows] ** 2 @ match.weights}
        if self.asked:
            meaning = _meaning(tuple(self.asked))
            signals["like_asked_aspect"] = self.table.vectors_of(self.rows) @ meaning
            cued = [self.wording.cues[a] for a in self.asked if a in self.wording.cues]
            signals["tells_asked_aspect"] = np.any(cued, 0) if cued else np.zeros(len(self.rows))
        if not _TOLD_FIRST.isdisjoint(self.asked):
            signals["position_for_asked_aspect"] = np.log1p(self.numbers)
        return signals


@lru_cache(maxsize=256)
def _meaning(aspects: tuple[str, ...]) -> np.ndarray:
    words = {name: " ".join(sorted(ASPECT_WORDS.get(name, ()))) for name in aspects}
    texts = [f"{own} {_PLACE_WORDS}" if name == "where" else own for name, own in words.items()]
    return unit(embed(texts).sum(0))
