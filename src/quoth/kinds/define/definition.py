"""Ranks the sentences that may define one reading of a term."""

import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from quoth.kinds.define.candidates import Candidates
from quoth.kinds.define.evidence import DEFINING, Evidence
from quoth.kinds.define.other_names import with_other_names
from quoth.kinds.define.predicates import genus_and_species
from quoth.kinds.define.term import Reading
from quoth.models.ranker import chance_of, shipped
from quoth.signals.defining import is_modifier
from quoth.signals.match import Match
from quoth.signals.mentions import Mentions
from quoth.signals.question import Question
from quoth.text.table import Table

_PASSING, _WEAK, _PLAIN, _SURE = -3.5, -1.0, 1.5, 2.0  # log-odds of the wording
_GIVES_WAY = 2.0  # how far ahead a mere mention may score
_LEAST_VERDICT = 0.4  # log-odds
# Added to the ranker's score: too few training questions have these forms to learn them from.
_FOR_SETTING = _FOR_EXPANSION = _FOR_PERSON = _FOR_CHANGE_LOG = 3.0
_FOR_BOLD = _FOR_MODIFIER = _FOR_TRANSLATION = 2.0
_FOR_LONGER_NAME = _FOR_PREAMBLE = 1.5
_FOR_OWN_PAGE, _FOR_CASE = 1.0, 0.7
_GLOSS = re.compile(r"^[Aa]n? (?!optional )[a-z]")
_LIFE = re.compile(r"\([^()]{0,200}(?:\bborn\b|\d{3,4}\s?[–-][^()]{0,30}\d)")
_SPEAKS_OF_PAGE = re.compile(r"^(?:In t|T)his (?:document|chapter|section|page|guide|article)\b")
_POINTS_TO_NAME = re.compile(r"^This ")  # "This context means ...", under "virtual host"
_EXPANDS = re.compile(r"stands? for|acronym|abbreviat|short for", re.IGNORECASE)


class Definition:
    """Arrays have an entry for each of `rows`, the candidates in reading order."""

    def __init__(self, table: Table, reading: Reading) -> None:
        self.table, self.reading = table, reading
        self.mentions = with_other_names(Mentions(table, reading.names))

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(Candidates(self.mentions), self.reading.asks_kind)

    @cached_property
    def rows(self) -> np.ndarray:
        return self.evidence.rows if len(self.mentions.rows) else self.mentions.rows

    @cached_property
    def columns(self) -> dict[str, np.ndarray]:
        return self.evidence.columns()

    @cached_property
    def learned(self) -> np.ndarray:
        """The ranker's own scores."""
        return shipped("define").score_all(self.columns, len(self.rows))

    @cached_property
    def scores(self) -> np.ndarray:
        scores = self.learned.astype(float)
        for weight, holds in self._corrections():
            scores += weight * holds
        return scores

    def _corrections(self) -> Iterator[tuple[float, np.ndarray]]:
        columns, reading, wording = self.columns, self.reading, self.evidence.wording
        # A page on a person opens with the full name, which may not hold the term: Ada Mary Finch.
        is_subject = (columns["is_subject_like"] > 0) | self._matches(_LIFE, self.is_entry)
        if (is_titled := columns["title_all_other_words"] == 0).any():
            opens_own_page = is_titled & (columns["title_has_brackets"] == 0) & is_subject
            opens_own_page &= self.is_entry | self.stands_alone
            yield _FOR_OWN_PAGE, opens_own_page
            if opens_own_page.any():  # "Mercury (film)" gives way to "Mercury"
                yield -_FOR_OWN_PAGE, columns["title_has_brackets"]
        if len(self.rows) > 1 and wording.max() >= _SURE:  # a section may open on its background
            is_prose = (columns["name_is_term"] == 0) & (columns["opens_with_verb"] < 0.5)
            is_prose |= self._matches(_POINTS_TO_NAME, self.is_entry) & reading.asks_kind
            yield -_FOR_PREAMBLE, is_prose & (wording < _WEAK) & ~self._is_gloss & ~is_subject
            if reading.asks_kind:  # git-merge-base is no merge base
                yield -_FOR_LONGER_NAME, columns["before_joined"]
        yield -_FOR_PREAMBLE, self._matches(_SPEAKS_OF_PAGE, wording < _WEAK)
        yield _FOR_BOLD, self._is_lone_bold
        yield -_FOR_LONGER_NAME, self._in_longer_name
        mentions = list(map(self.evidence.mention.get, self.rows.tolist()))
        yield -_FOR_MODIFIER, np.array([bool(m and is_modifier(m.text, m.end)) for m in mentions])
        yield -_FOR_CHANGE_LOG, columns["in_change_log"]
        if len(self.table.tokens.languages) > 1:  # a manual may hold its own translations
            languages = np.array([self.table.language_of(row) for row in self.rows.tolist()])
            yield -_FOR_TRANSLATION, languages != self.table.main_language
        if reading.term.istitle() and reading.term.isalpha():  # Python is no python
            yield -_FOR_CASE, np.array([bool(m and m.written.islower()) for m in mentions])
        if reading.setting:
            yield _FOR_SETTING, self.in_setting
        if reading.asks_expansion:
            expands = self._matches(_EXPANDS, columns["names_given"] <= 1)
            yield _FOR_EXPANSION, expands | (columns["names_given"] > 1)
        if reading.asks_who:
            yield _FOR_PERSON, self._matches(_LIFE, is_subject)

    def _matches(self, pattern: re.Pattern[str], among: np.ndarray) -> np.ndarray:
        pairs = zip(among.tolist(), self.rows.tolist(), strict=True)
        return np.array([bool(own and pattern.search(self.table.texts[row])) for own, row in pairs])

    @cached_property
    def _is_gloss(self) -> np.ndarray:
        """Whether the row is an entry worded as a glossary's: "A ditch that ..."."""
        return self._matches(_GLOSS, self.is_entry)

    @cached_property
    def _is_lone_bold(self) -> np.ndarray:
        """A text that sets a term in bold just once introduces it there. Menus are always bold."""
        is_bold = self.columns["is_strong"] > 0
        return is_bold & (np.count_nonzero(is_bold) == 1) & (self.evidence.wording < _PLAIN)

    @cached_property
    def _in_longer_name(self) -> np.ndarray:
        """One word may be a surname, but "Meets Rhythm and Blues" is no "rhythm and blues"."""
        is_bare = self.columns["name_other_words"] > 0
        return (self.columns["word_before_is_name"] > 0) & is_bare & (" " in self.reading.term)

    @cached_property
    def order(self) -> list[int]:
        """Places in `rows`, the best first. A mere mention gives way to a plain definition."""
        order = (-self.scores).argsort(kind="stable").tolist()
        if not self.defines[order[0]]:
            is_close = self.scores >= self.scores[order[0]] - _GIVES_WAY
            is_plain = self.stands_alone & self.defines & is_close
            plain = [place for place in order if is_plain[place]]
            order = list(dict.fromkeys([*plain[:1], *order]))
        return order

    @property
    def best(self) -> int:
        return self.rows.item(self.order[0])

    def is_named(self, row: int, by: str = "name") -> bool:
        """Whether a candidate stands under the term's own name or, `by` "title", on its page."""
        return not self.columns[f"{by}_other_words"][self.rows.searchsorted(row)]

    @cached_property
    def is_entry(self) -> np.ndarray:
        """Whether the row is the first under the term's own name."""
        columns = self.columns
        is_first = columns["name_other_words"] + columns["place_under_name"] == 0
        return is_first & (columns["name_is_exact"] > 0) & (columns["in_change_log"] == 0)

    @cached_property
    def defines(self) -> np.ndarray:
        """Whether the row says what the term is, and does not merely use it."""
        columns, wording = self.columns, self.evidence.wording
        is_named = columns["name_other_words"] + columns["in_change_log"] == 0
        is_possible = (wording >= _PASSING) | is_named
        is_worded = wording >= DEFINING
        if (is_possible > is_worded).any():
            verdicts = shipped("define_verdict").score_all(columns, len(self.rows))
            is_worded |= is_possible & (verdicts >= _LEAST_VERDICT)
        if self.reading.asks_expansion:
            is_worded |= columns["names_given"] > 1
        return self.is_entry | self._is_lone_bold | (is_worded & ~self._in_longer_name)

    def genus(self, row: int) -> tuple[str, bool]:
        """The genus that a row gives the term, or "", and whether it tells the species too."""
        place, columns = self.rows.searchsorted(row), self.columns
        if place == len(self.rows) or self.rows[place] != row:
            return "", False
        if not (self.defines[place] or columns["predicate_is_a"][place]):
            return "", False
        if self.is_entry[place] and not columns["is_subject_like"][place]:
            # Under a mere heading, "The ..." opens a sentence about something else.
            is_gloss = columns["name_is_term"][place] or self._is_gloss[place]
            if is_gloss and (found := genus_and_species(self.table.texts[row], None))[0]:
                return found
        mention = self.evidence.mention.get(row)
        return genus_and_species(mention.text, mention[1:3]) if mention else ("", False)

    @cached_property
    def stands_alone(self) -> np.ndarray:
        """Whether the row is worded as a definition, or opens the entry for the bare term."""
        columns = self.columns
        is_worded = (self.evidence.wording >= _PLAIN) & (columns["exact_form"] > 0)
        is_bare = (columns["name_all_other_words"] <= 1) & (columns["name_is_code"] == 0)
        return ((self._is_gloss & is_bare) | is_worded) & (columns["is_table_row"] == 0)

    @cached_property
    def is_found(self) -> bool:
        """Whether the best row is a definition."""
        return len(self.rows) > 0 and bool(self.defines[self.order[0]])

    @property
    def is_mentioned(self) -> bool:
        """Whether the term itself stands in a sentence, and not only a kindred word."""
        return any(mention.is_exact for mention in self.evidence.mention.values())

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
        meaning = np.clip(2 * self.mentions.vectors_without(rows) @ match.vector, 0, 1)
        places = (table.document_of(row).id.lower() for row in rows.tolist())
        in_path = [all(word in place for word in match.keywords) for place in places]
        return 0.7 * np.maximum(near**2 @ match.weights, in_path) + 0.3 * meaning

    def score_of(self, row: int) -> float:
        """From 0 to 1; 0 for a row that was no candidate."""
        found = self.scores[self.rows == row]
        return float(chance_of(found[0])) if len(found) else 0.0

    def explain(self, row: int) -> dict[str, float]:
        return shipped("define").rank(self.rows, self.columns).explain(row)
