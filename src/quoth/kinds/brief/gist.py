"""The gist of what is not news: a manual's page, a report, an article, a chapter.

Such writing says what it is about at the head of the whole, of its sections and of its paragraphs,
so a sentence is worth its place there and its share of the document's own vocabulary.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.brief.choice import Candidate, Choice
from quoth.kinds.brief.novelty import Seen
from quoth.kinds.brief.reading import Reading
from quoth.kinds.brief.stories import term_weights
from quoth.selection.context import is_dangling
from quoth.signals.cues import Cues
from quoth.signals.newswire import is_furniture
from quoth.signals.position import numbered_within
from quoth.text.passages import along_trail

WEIGHTS = {
    "on_topic": 0.45,
    "opens_document": 0.45,
    "opens_section": 0.2,
    "opens_paragraph": 0.08,
    "in_summary": 0.15,
    "names_subject": 0.1,
    "aside": -0.12,
    "nested": -0.15,
}
_SECTIONS = (BlockKind.HEADING, BlockKind.TITLE)
_FEWEST_WORDS, _MOST_WORDS = 6, 70
_CONSIDERED, _MOST_COMPARED = 16, 2000
_HEADINGS = Cues(
    summary="summary abstract overview conclusion conclusions introduction description findings",
    back_matter="""references bibliography footnotes acknowledgments acknowledgements copyright
        license licence contents exercises authors colophon disclaimer""",
)
_BACK_MATTER = frozenset({"see also", "external links", "further reading", "notes", "index"})
_ASIDES = Cues(
    aside="""example examples instance figure table above below following previous see also
        however then too here next again i me my let please click""",
)
_STOPS = tuple(stop + close for stop in ".!。！।" for close in ("", '"', "”", ")", "’"))
_DEBRIS = re.compile(r"[|{}<>=\\^©]|\. ?\. ?\.|://|ISBN|Retrieved |[Cc]opyright")


class Gist:
    """`rows` are in reading order and hold no copies."""

    def __init__(self, reading: Reading, rows: np.ndarray) -> None:
        self._reading, self._table = reading, reading.table
        is_whole = self._is_whole(rows)
        self._is_prose = bool(is_whole.any())
        self.rows = rows[is_whole] if self._is_prose and not reading.is_update else rows
        self._signals = self._measured()
        worth = sum(WEIGHTS[name] * values for name, values in self._signals.items())
        self._worth = (
            np.clip(worth, 0.01, 1) * np.where(self._is_whole(self.rows), 1, 0.3)
            if reading.is_update
            else np.clip(worth, 0.01, 1)
        )

    def _is_whole(self, rows: np.ndarray) -> np.ndarray:
        """Whether each row is a whole sentence of the main text."""
        table = self._table
        lengths, texts = table.tokens.lengths[rows], table.texts
        is_whole = np.array(
            [texts[row].endswith(_STOPS) and not texts[row][0].islower() for row in rows.tolist()]
        )
        is_whole &= (lengths >= _FEWEST_WORDS) & (table.kind[rows] != BlockKind.ROW)
        return is_whole & ~self._under[1][rows]

    @cached_property
    def _under(self) -> tuple[np.ndarray, np.ndarray]:
        """For each row, whether its heading promises a summary, and whether back matter."""
        table = self._table
        summary, back = np.zeros((2, len(table) + 1), bool)
        headings = np.flatnonzero(table.kind == BlockKind.HEADING)
        if len(headings := headings[table.tokens.lengths[headings] <= 4]):
            summary[headings], back[headings] = _HEADINGS.anywhere(table.tokens, headings).values()
            back[headings] |= [
                table.texts[row].lower() in _BACK_MATTER for row in headings.tolist()
            ]
        return summary[table.above], along_trail(
            table, table.above, back.__getitem__, np.logical_or
        )

    def _measured(self) -> dict[str, np.ndarray]:
        table, tokens, rows = self._table, self._table.tokens, self.rows
        counts = np.bincount(
            tokens.term_ids, (table.kind != BlockKind.CODE)[tokens.row_ids], len(tokens.terms)
        )
        weights = table.derived(term_weights)
        topic = np.log(counts.clip(1)) * np.sqrt(weights)
        lengths = tokens.lengths[rows]
        on_topic = tokens.total(topic[tokens.term_ids])[rows] / (lengths + 12)
        on_topic *= np.minimum(1, (0.6 * _MOST_WORDS / lengths))
        is_kept = np.zeros(len(table), bool)
        is_kept[rows] = True
        is_nested = (table.kind[rows] == BlockKind.ITEM) | (table.notice[rows] != "")
        is_nested |= (table.parent[rows] >= 0) & ~np.isin(table.kind[table.parent[rows]], _SECTIONS)
        is_plain = is_kept.copy()
        is_plain[rows[is_nested]] = False
        above = table.above[rows]
        depth = along_trail(table, above, lambda names: (names >= 0).astype(int), np.add)
        titles = np.flatnonzero(table.kind == BlockKind.TITLE)
        subject = np.zeros(len(tokens.terms))
        subject[tokens.term_ids[tokens.positions(titles)[0]]] = 1
        subject[np.argsort(-topic * counts, kind="stable")[:1]] = 1
        named = tokens.total((subject * (weights > 0))[tokens.term_ids])[rows]
        starts = np.minimum(numbered_within(table.document, is_plain)[rows], rows * 0 + 1000)
        return {
            "on_topic": on_topic / max(on_topic.max(), 1e-9),
            "opens_document": (1 + starts) ** -0.6 * ~is_nested,
            "opens_section": (above >= 0)
            / (1 + numbered_within(table.section, is_kept)[rows]) ** 2
            / np.sqrt(1 + depth - depth.min()),
            "opens_paragraph": table.block[rows] == rows,
            "in_summary": self._under[0][rows]
            / np.sqrt(1 + numbered_within(table.section, is_kept)[rows]),
            "names_subject": np.minimum(named, 2) / 2,
            "aside": _ASIDES.anywhere(tokens, rows)["aside"],
            "nested": is_nested,
        }

    def fill(self, choice: Choice, floor: float) -> None:
        budget = choice.budget
        room = min(budget.sentences, budget.words / 20, len(self.rows))
        choice.fill(islice(self.candidates(), _CONSIDERED + 2 * int(room)), floor)

    def candidates(self) -> Iterator[Candidate]:
        """The best first."""
        table, order = self._table, np.argsort(-self._worth, kind="stable")[:_MOST_COMPARED]
        seen = Seen(self._reading, np.sort(self.rows[order])) if self._reading.is_update else None
        has_many = len(table.documents) > 1
        for row, worth in zip(self.rows[order].tolist(), self._worth[order].tolist(), strict=True):
            text, earlier = table.texts[row], None
            if _DEBRIS.search(text) or is_furniture(text) or (seen and seen.says(row)):
                continue
            if is_dangling(text) and table.block[row] < row:
                earlier = row - 1
                if is_dangling(table.texts[earlier]) or _DEBRIS.search(table.texts[earlier]):
                    continue
            elif is_dangling(text) and row > self.rows[0]:
                worth *= 0.6
            part = table.document[row] if has_many else table.block[row]
            yield Candidate(table, row, worth, leans_on=None if seen else earlier, part=int(part))

    def explain(self, row: int) -> dict[str, float]:
        places = np.flatnonzero(self.rows == row)
        parts = {
            n: WEIGHTS[n] * float(v[place]) for n, v in self._signals.items() for place in places
        }
        return {name: round(value, 4) for name, value in parts.items() if value}
