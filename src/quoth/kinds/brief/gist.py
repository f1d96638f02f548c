"""Ranked sentences of what is not news: a manual's page, a report, an article, a chapter."""

import re
from bisect import bisect_left

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.brief.choice import Candidate, Ranked
from quoth.kinds.brief.newswire import is_furniture
from quoth.kinds.brief.novelty import Seen
from quoth.kinds.brief.outline import Outline
from quoth.kinds.brief.stories import term_weights
from quoth.kinds.brief.weighing import Weighing, Weights
from quoth.selection.context import is_dangling
from quoth.text.languages import ENGLISH
from quoth.text.table import Table

_LONG_HEADING, _MANY_WORDS = 10, 30  # words
_MANY_UNSEEN = 3  # terms
_SCRAP_SHARE = 0.4  # of its worth is left to what is no whole sentence of the main text
_LEANING_SHARE = 0.75  # and to a sentence that goes on from the one before
_ORPHAN_SHARE = 0.5  # and again, if that is in an earlier paragraph
_CLUTTER_SHARE, _MOST_CLUTTER = 0.85, 4  # and for each bit of code or cross-reference
# Alternatives that each start with a plain character are searched several times as fast.
_CLUTTER = re.compile(
    r"\*|<|=|\[|/|@|#|_[A-Z]|e\.g\.|section \d|Section \d|page \d|Chapter \d|Table \d|Figure \d"
)
_LEGAL = re.compile(r"Copyright [c(©\d]|Permission is (?:hereby )?granted|All rights reserved")
_LEGAL_REACH = 500  # characters before a sentence, in its paragraph
_DEBRIS = re.compile(
    r"\||\{|\}|\\|\^|©|\. ?\. ?\.|\[link\]|ISBN|Retrieved |The following|as follows"
)
_LABELLED = re.compile(r"[a-z]\w*(?: \w+)?:")  # a parameter's entry
_AUXILIARIES = frozenset("is are was were has have had can may must will should do does".split())
_LINKS = re.compile(
    r"""\(|(?:And|Or|Both|Besides|Also|Then|So|Yet|Moreover|Furthermore|Additionally|Similarly
    |Likewise|Nevertheless|Previously|By\scontrast|Second(?:ly)?|Third|Further|Still|Eventually|Here
    |Finally|Each\sof\sthese|In\s(?:addition|particular|fact)(?=,))\b""",
    re.VERBOSE,
)


class Gist(Ranked):
    def __init__(self, outline: Outline, weights: Weights) -> None:
        weighing = Weighing(outline.rows, outline.signals(), weights)
        self.explain, worth = weighing.explain, weighing.worth
        worth[~outline.is_whole] *= _SCRAP_SHARE
        table, tokens = outline.table, outline.table.tokens
        self._seen = Seen(outline.reading) if outline.reading.is_update else None
        if self._seen:  # a new passage matters more than a mended one
            unseen = tokens.total(self._seen.is_unseen.take(tokens.term_ids))[outline.rows]
            worth *= np.sqrt(1 + np.minimum(unseen, _MANY_UNSEEN))
        # Every sentence names the subject, and does not repeat the others by that.
        telling = table.derived(term_weights) / np.sqrt(outline.term_counts)
        super().__init__(table, outline.rows, worth / worth.max(), telling)
        self._is_point = outline.is_point
        has_sections = table.is_kind(BlockKind.HEADING).any()
        self._parts = table.section if has_sections else table.block
        if len(table.documents) > 1:
            self._parts = table.document
        self._first = outline.rows.item(0)

    def _made(self, row: int) -> Candidate | None:
        table = self.table
        is_entry = self._is_point[row] and table.block[row] == row
        if (not is_entry and self._seen.says(row)) if self._seen else _is_debris(table, row):
            return None
        candidate = Candidate(self, row)
        if not is_entry:
            candidate.part = self._parts.item(row)
        elif self._seen:  # each new entry is news, however alike their wording
            candidate.terms = {}
        clutter = min(len(_CLUTTER.findall(candidate.text)), _MOST_CLUTTER)
        candidate.worth *= min(_MANY_WORDS / candidate.words, 1) ** 0.5 * _CLUTTER_SHARE**clutter
        if self._seen or row == self._first or not _leans(candidate.text):
            return candidate
        candidate.worth *= _LEANING_SHARE
        if table.block[row] == row:
            candidate.worth *= _ORPHAN_SHARE
        elif _leans(table.texts[row - 1]) or _is_debris(table, row - 1):
            return None
        else:
            candidate.leans_on = Candidate(self, row - 1)
        return candidate


def _leans(text: str) -> bool:
    return is_dangling(text) or _LINKS.match(text) is not None


def _is_debris(table: Table, row: int) -> bool:
    text = table.texts[row]
    if _DEBRIS.search(text) or is_furniture(text) or text.count("(") != text.count(")"):
        return True
    if table.kinds[row] == BlockKind.PARAGRAPH and _LABELLED.match(text):
        return True
    start = max(table.block_of(row).start, table.start.item(row) - _LEGAL_REACH)
    if _LEGAL.search(table.document_of(row).text, start, table.end.item(row)):
        return True
    return table.tokens.lengths.item(row) <= _LONG_HEADING and _is_run_in_heading(table, row)


def _is_run_in_heading(table: Table, row: int) -> bool:
    """Whether a short sentence is in bold or in title case, or opens a PDF's paragraph verbless."""
    words, marks, start = table.texts[row].split(), table.document_of(row).marks, table.start[row]
    first = bisect_left(marks, start, key=lambda mark: mark.start)
    if any(
        mark.kind == "strong" and mark.start == start and mark.end >= table.end[row] - 1
        for mark in marks[first : first + 2]
    ):
        return True
    if table.language_of(row) != ENGLISH or not _AUXILIARIES.isdisjoint(words):
        return False
    rows = table.block_rows(row)
    if table.block_of(row).page and rows[0] == row and len(rows) > 1:
        return True
    return all(word[0].isupper() for word in words if len(word) > 3)
