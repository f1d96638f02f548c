"""The gist of what is not news: a manual's page, a report, an article, a chapter.

Such writing says what it is about at the head of the whole, of its sections and of its paragraphs,
so a sentence is worth its place there and its share of the document's own vocabulary.
"""

import re
from bisect import bisect_left
from functools import cached_property

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.brief.choice import Candidate, Ranked
from quoth.kinds.brief.novelty import Seen
from quoth.kinds.brief.reading import Reading
from quoth.kinds.brief.stories import term_weights
from quoth.selection.context import is_dangling
from quoth.signals.cues import Cues
from quoth.signals.newswire import is_furniture
from quoth.signals.position import numbered_within
from quoth.text.languages import ENGLISH
from quoth.text.passages import along_trail
from quoth.text.table import Table

WEIGHTS = {
    "on_topic": 0.3,
    "opens_document": 0.35,
    "opens_section": 0.12,
    "opens_paragraph": 0.05,
    "in_summary": 0.15,
    "names_subject": 0.08,
    "aside": -0.1,
    "personal": -0.25,
    "nested": -0.1,
    "scrap": -0.3,
}
_FEWEST_WORDS, _MANY_WORDS = 5, 40
_SHORT_HEADING, _LONG_HEADING = 4, 10  # words
_ORPHAN_SHARE = 0.5  # of its worth is left to a sentence that points to an earlier paragraph
_SECTIONS = (BlockKind.HEADING, BlockKind.TITLE)
_HEADINGS = Cues(
    summary="summary abstract overview conclusion conclusions introduction description findings",
    back_matter="""references bibliography footnotes acknowledgments acknowledgements copyright
        license licence contents exercises authors colophon disclaimer""",
)
_BACK_MATTER = frozenset({"see also", "external links", "further reading", "notes", "index"})
_ASIDES = Cues(
    aside="""example examples instance figure table above below following previous see also
        however then too here next again let please click mentioned noted""",
    personal="i me my",
)
_STOPS = tuple(stop + close for stop in ".!。！।" for close in ("", '"', "”", ")", "’"))
_DEBRIS = re.compile(r"[|{}\\^©]|\. ?\. ?\.|://|ISBN|Retrieved |Copyright")
_AUXILIARIES = frozenset("is are was were has have had can may must will should do does".split())
_LINKS = (
    "(",
    "And ",
    "Both ",
    "Besides ",
    "Also",
    "Then ",
    "So ",
    "Yet ",
    "Moreover",
    "Furthermore",
)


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
    opens_page_text = table.block_of(row).page and table.block_rows(row)[:-1][:1] == range(
        row, row + 1
    )
    return bool(opens_page_text) or all(word[0].isupper() for word in words if len(word) > 3)


class Gist(Ranked):
    """The rows are in reading order and hold no copies."""

    def __init__(self, reading: Reading, rows: np.ndarray) -> None:
        self._table, self._distinct = reading.table, rows
        is_whole = self._is_whole(rows)
        # In an update, a changed list item or table row is news too.
        is_kept = is_whole | (reading.is_update or not is_whole.any())
        self.rows = rows[is_kept]
        self._signals = self._measured() | {"scrap": ~is_whole[is_kept] & is_whole.any()}
        worth = np.array(list(map(WEIGHTS.get, self._signals))) @ np.array(
            [*self._signals.values()]
        )
        super().__init__(reading.table, self.rows, np.clip(worth, 0.01, 1))
        self._seen = Seen(reading) if reading.is_update else None

    def _is_whole(self, rows: np.ndarray) -> np.ndarray:
        """Whether each row is a whole sentence of the main text."""
        table = self._table
        texts = [table.texts[row] for row in rows.tolist()]
        is_whole = np.array([text.endswith(_STOPS) for text in texts])
        # A name such as "json" may open a paragraph, but not one that goes on after code.
        opens = (table.block[rows] == rows) & (table.kind[rows - 1] != BlockKind.CODE)
        is_whole &= opens | ~np.array([text[0].islower() for text in texts])
        is_whole &= (table.tokens.lengths[rows] >= _FEWEST_WORDS) & ~self._under[1][rows]
        is_whole |= self._under[2][rows]
        return is_whole & (table.kind[rows] != BlockKind.ROW)

    @cached_property
    def _under(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Whether each row is in a summary, in back matter, or the NAME line of a man page."""
        table = self._table
        summary, back, name = np.zeros((3, len(table) + 1), bool)
        is_short = (table.kind == BlockKind.HEADING) & (table.tokens.lengths <= _SHORT_HEADING)
        if len(headings := np.flatnonzero(is_short)):
            texts = [table.texts[row] for row in headings.tolist()]
            summary[headings], back[headings] = _HEADINGS.anywhere(table.tokens, headings).values()
            back[headings] |= [text.lower() in _BACK_MATTER for text in texts]
            name[headings] = [text == "NAME" for text in texts]
        above = table.above
        in_back = along_trail(table, above, back.__getitem__, np.logical_or)
        return (summary | name)[above], in_back, name[above]

    def _measured(self) -> dict[str, np.ndarray]:
        table, rows = self._table, self.rows
        on_topic, named = self._topicality()
        is_nested = (table.kind[rows] == BlockKind.ITEM) | (table.notice[rows] != "")
        parents = table.kind[table.parent[rows]]
        is_nested |= (
            (table.parent[rows] >= 0) & (parents != _SECTIONS[0]) & (parents != _SECTIONS[1])
        )
        # What stands first but is off the topic is a cover, a licence or a printer's note.
        may_open = ~is_nested & ((on_topic >= 0.7 * np.median(on_topic)) | (named > 0))
        in_document = numbered_within(table.document[rows], may_open)
        in_section = numbered_within(table.section[rows], np.ones(len(rows), bool))
        above = table.above[rows]
        depth = along_trail(table, above, lambda names: (names >= 0).astype(int), np.add)
        return {
            "on_topic": on_topic,
            "opens_document": may_open / np.sqrt(1 + in_document),
            "opens_section": (above >= 0)
            / (1 + in_section) ** 2
            / (1 + depth - depth.min()) ** 0.5,
            "opens_paragraph": table.block[rows] == rows,
            "in_summary": self._under[0][rows] / np.sqrt(1 + in_section),
            "names_subject": np.minimum(named, 2) / 2,
            **_ASIDES.anywhere(table.tokens, rows),
            "nested": is_nested,
        }

    def _topicality(self) -> tuple[np.ndarray, np.ndarray]:
        """How dense in frequent, telling terms each row is, and how often it names the subject."""
        table, tokens, rows = self._table, self._table.tokens, self.rows
        is_counted = table.is_name.copy()
        is_counted[self._distinct] = True
        counts = np.bincount(tokens.term_ids, is_counted[tokens.row_ids], len(tokens.terms))
        weights = table.derived(term_weights)
        topic = np.log(counts.clip(1)) * np.sqrt(weights)
        lengths = tokens.lengths[rows]
        density = tokens.total(topic[tokens.term_ids])[rows] / (lengths + 12)
        density *= np.minimum(1, _MANY_WORDS / lengths)
        subject = np.zeros(len(tokens.terms), bool)
        subject[tokens.term_ids[(table.kind == BlockKind.TITLE)[tokens.row_ids]]] = True
        subject[(topic * counts).argmax()] = True
        named = tokens.total((subject & (weights > 0))[tokens.term_ids])[rows]
        return density / max(density.max(), 1e-9), named

    def _made(self, row: int) -> Candidate | None:
        if self._seen.says(row) if self._seen else self._is_debris(row):
            return None
        table, worth, text = self._table, self.worth[row], self._table.texts[row]
        part = int(table.document[row] if len(table.documents) > 1 else table.block[row])
        candidate = Candidate(table, row, worth)
        candidate.part = part
        if self._seen or row == self.rows[0] or not (is_dangling(text) or text.startswith(_LINKS)):
            return candidate
        if table.block[row] == row:
            candidate.worth *= _ORPHAN_SHARE
        elif is_dangling(table.texts[row - 1]) or self._is_debris(row - 1):
            return None
        else:
            candidate.leans_on = Candidate(table, row - 1, self.worth.get(row - 1, 0))
        return candidate

    def _is_debris(self, row: int) -> bool:
        table, text = self._table, self._table.texts[row]
        if _DEBRIS.search(text) or is_furniture(text):
            return True
        return bool(table.tokens.lengths[row] <= _LONG_HEADING) and _is_run_in_heading(table, row)

    def explain(self, row: int) -> dict[str, float]:
        places = np.flatnonzero(self.rows == row)
        return {
            name: round(WEIGHTS[name] * float(values[place]), 4)
            for name, values in self._signals.items()
            for place in places
            if values[place]
        }
