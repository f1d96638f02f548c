"""Ranks the sentences that may define one reading of a term."""

import re
from functools import cached_property

import numpy as np

from quoth.kinds.define.candidates import Candidates
from quoth.kinds.define.evidence import Evidence
from quoth.kinds.define.other_names import with_other_names
from quoth.kinds.define.predicates import genus_and_species
from quoth.kinds.define.term import Reading
from quoth.models.ranker import Ranking, chance_of, shipped, stack
from quoth.signals.match import Match
from quoth.signals.mentions import Mentions
from quoth.signals.question import Question
from quoth.text.table import Table

_PASSING, _DEFINING, _PLAINLY_DEFINING = -3.5, 0.0, 1.0  # log-odds of the wording
_LEAST_VERDICT = 0.4  # log-odds
# Added to the ranker's score: too few training questions have these forms to learn them from.
_FOR_SETTING = _FOR_EXPANSION = _FOR_PERSON = 3.0
_FOR_CASE = 0.7
_FOR_OWN_PAGE, _FOR_BOLD, _FOR_LONGER_NAME, _FOR_CHANGE_LOG = 1.0, 2.0, 1.5, 1.0
_GLOSS = re.compile(r"^[Aa]n? (?!optional )[a-z]")
_LIFE = re.compile(r"\([^()]{0,200}(?:\bborn\b|\d{3,4}\s?[–-][^()]{0,30}\d)")
_EXPANDS = re.compile(r"stands? for|acronym|abbreviat|short for", re.IGNORECASE)


class Definition:
    """Arrays have an entry for each of `rows`, the candidates in reading order."""

    def __init__(self, table: Table, reading: Reading) -> None:
        self.table, self.reading = table, reading
        self.mentions = with_other_names(Mentions(table, reading.names))

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(Candidates(self.mentions))

    @property
    def rows(self) -> np.ndarray:
        return self.evidence.rows if len(self.mentions.rows) else self.mentions.rows

    def column(self, name: str) -> np.ndarray:
        return np.asarray(self.evidence.columns[name])

    @cached_property
    def ranking(self) -> Ranking:
        return shipped("define").rank(self.rows, self.evidence.columns)

    @cached_property
    def learned(self) -> np.ndarray:
        """The ranker's own scores."""
        return self.ranking.scores[np.argsort(self.ranking.rows)]

    @cached_property
    def scores(self) -> np.ndarray:
        scores = self.learned.copy()
        # A page on a person opens with the full name, which may not hold the term: Ada Mary Finch.
        is_subject = self.column("is_subject_like") > 0
        is_subject[self.is_entry] |= self._matches(_LIFE, self.rows[self.is_entry])
        has_own_page = self.column("title_all_other_words") + self.column("title_has_brackets") == 0
        opens_own_page = has_own_page & is_subject & (self.is_entry | self.stands_alone)
        # "Mercury (film)" gives way to "Mercury".
        has_namesake = self.column("title_has_brackets") * opens_own_page.any()
        scores += _FOR_OWN_PAGE * (opens_own_page - has_namesake)
        scores += _FOR_BOLD * self._is_lone_bold - _FOR_LONGER_NAME * self._in_longer_name
        scores -= _FOR_CHANGE_LOG * self.column("in_change_log")
        if (term := self.reading.term).istitle() and term.isalpha():  # Python is no python
            written = (self.evidence.mention.get(row) for row in self.rows.tolist())
            scores -= _FOR_CASE * np.array([bool(w and w.written.islower()) for w in written])
        if self.reading.setting:
            scores += _FOR_SETTING * self.in_setting
        if self.reading.asks_expansion:
            expands = self._matches(_EXPANDS, self.rows) | (self.column("names_given") > 1)
            scores += _FOR_EXPANSION * expands
        if self.reading.asks_who:
            scores += _FOR_PERSON * (self._matches(_LIFE, self.rows) & is_subject)
        return scores

    @cached_property
    def _is_lone_bold(self) -> np.ndarray:
        """A text that sets a term in bold just once introduces it there. Menus are always bold."""
        is_bold = self.column("is_strong") > 0
        return is_bold & (is_bold.sum() == 1) & (self.evidence.wording < _PLAINLY_DEFINING)

    def _matches(self, pattern: re.Pattern[str], rows: np.ndarray) -> np.ndarray:
        return np.array(
            [bool(pattern.search(self.table.texts[row])) for row in rows.tolist()], bool
        )

    @cached_property
    def _in_longer_name(self) -> np.ndarray:
        """One word may be a surname, but "Meets Rhythm and Blues" is no "rhythm and blues"."""
        is_bare = self.column("name_other_words") > 0
        return (self.column("word_before_is_name") > 0) & is_bare & (" " in self.reading.term)

    @cached_property
    def order(self) -> list[int]:
        """Places in `rows`, the best first. A mere mention never comes before a definition."""
        order = np.argsort(-self.scores, kind="stable").tolist()
        if not self.defines[order[0]]:
            plain = [place for place in order if self.stands_alone[place] and self.defines[place]]
            order = list(dict.fromkeys([*plain[:1], *order]))
        return order

    @property
    def best(self) -> int:
        return int(self.rows[self.order[0]])

    @cached_property
    def is_entry(self) -> np.ndarray:
        """Whether the row is the first under the term's own name."""
        is_named = (self.column("name_other_words") == 0) & (self.column("name_is_exact") > 0)
        return is_named & (self.column("place_under_name") == 0)

    @cached_property
    def defines(self) -> np.ndarray:
        """Whether the row says what the term is, and does not merely use it."""
        judge = shipped("define_verdict")
        odds = judge.score(stack(self.evidence.columns, judge.signals, len(self.rows)))
        is_possible = (self.evidence.wording >= _PASSING) | (self.column("name_other_words") == 0)
        is_worded = (is_possible & (odds >= _LEAST_VERDICT)) | (self.evidence.wording >= _DEFINING)
        if self.reading.asks_expansion:
            is_worded |= self.column("names_given") > 1
        return self.is_entry | self._is_lone_bold | (is_worded & ~self._in_longer_name)

    def genus(self, row: int) -> tuple[str, bool]:
        """The genus that a row gives the term, or "", and whether it tells the species too."""
        place = self.rows.searchsorted(row)
        if row not in self.rows[place : place + 1]:
            return "", False
        if not (self.defines[place] or self.column("predicate_is_a")[place]):
            return "", False
        mention = self.evidence.mention.get(row)
        found = genus_and_species(mention.text, mention[1:3]) if mention else ("", False)
        if not found[0] and self.is_entry[place] and not self.column("is_subject_like")[place]:
            # Under a mere heading, "The ..." opens a sentence about something else.
            text = self.table.texts[row]
            if self.column("name_is_term")[place] or _GLOSS.match(text):
                return genus_and_species(text, None)
        return found

    @cached_property
    def stands_alone(self) -> np.ndarray:
        """Whether the row is worded as a definition, or opens the entry for the bare term."""
        is_worded = (self.evidence.wording >= _PLAINLY_DEFINING) & (self.column("exact_form") > 0)
        is_listed = self.is_entry & (self.column("name_all_other_words") <= 1)
        is_listed &= self.column("name_is_qualified") + self.column("name_is_call") == 0
        is_listed[is_listed] = self._matches(_GLOSS, self.rows[is_listed])
        return (is_listed | is_worded) & (self.column("is_table_row") == 0)

    @property
    def is_found(self) -> bool:
        """Whether the best row is a definition."""
        return len(self.rows) > 0 and bool(self.defines[self.order[0]])

    @property
    def is_mentioned(self) -> bool:
        """Whether the term itself stands in a sentence, and not only a kindred word."""
        return len(self.rows) > 0 and bool(self.column("exact_form").any())

    @cached_property
    def setting(self) -> Match:
        return Match(self.table, Question(self.reading.setting))

    @cached_property
    def in_setting(self) -> np.ndarray:
        """How surely each row speaks of the setting, from 0 to 1."""
        table, rows, match = self.table, self.rows, self.setting
        if not match.keywords:
            return np.zeros(len(rows))
        near = np.maximum(match.passage_closest[table.passage[rows]], match.inherited(rows))
        meaning = np.clip(2 * self.evidence.vectors @ match.vector, 0, 1)
        places = (table.document_of(row).id.lower() for row in rows.tolist())
        in_path = [all(word in place for word in match.keywords) for place in places]
        return 0.7 * np.maximum(near**2 @ match.weights, in_path) + 0.3 * meaning

    def score_of(self, row: int) -> float:
        """From 0 to 1; 0 for a row that was no candidate."""
        found = self.scores[self.rows == row]
        return float(chance_of(float(found[0]))) if len(found) else 0.0

    def explain(self, row: int) -> dict[str, float]:
        return self.ranking.explain(row)
