"""The main text of what is not news, and the signals that rank its sentences.

Such writing says what it is about at the head of the whole, of its sections and of its paragraphs.
"""

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.brief.reading import Reading
from quoth.kinds.brief.stories import term_weights
from quoth.signals.cues import Cues
from quoth.signals.position import numbered_within
from quoth.text.change_logs import is_change_log
from quoth.text.passages import along_trail

_FEWEST_WORDS, _FEW_WORDS = 5, 10
_OPENING = 3  # words
_SHORT_HEADING = 4  # words
_ON_TOPIC = 0.6  # of the usual density of frequent terms
_NEWEST_ENTRIES = 25  # of a change log, which puts the newest and the greatest first
_HEADINGS = Cues(
    summary="""summary abstract overview conclusion conclusions introduction description findings
        highlights notable purpose features""",
    example="example examples tutorial options parameters configuration installation install",
    back_matter="""references bibliography footnotes acknowledgments acknowledgements copyright
        license licence contents exercises authors colophon disclaimer contributors commits""",
)
_BACK_MATTER = frozenset({"see also", "external links", "further reading", "notes", "index"})
_WORDS = Cues(
    describes="""provides provide allows allow enables lets offers supports describes explains
        covers introduces implements consists specifies defines discusses outlines presents creates
        designed intended""",
    points_elsewhere="""figure table above below following follows previous earlier later see
        refer next mentioned noted here details again""",
    gives_example="example examples instance suppose imagine consider let say foo",
    points_back="this these those such both",
    personal="i me my we our us please",
    hedges="would might could if unless",
)
_OPENERS = Cues(opens_with_the="the", opens_with_a="a an there")
_STOPS = tuple(stop + close for stop in ".!。！।" for close in ("", '"', "”", ")", "’"))


class Outline:
    """`rows` are those of the given rows that are worth ranking, in reading order."""

    def __init__(self, reading: Reading, rows: np.ndarray) -> None:
        self.reading, self.table = reading, reading.table
        table, tokens = self.table, self.table.tokens
        self._headings = self._named_headings()
        is_item = table.is_kind(BlockKind.ITEM)
        in_log = np.array(list(map(is_change_log, table.documents)))[table.document]
        # Elsewhere a list holds details, but in these it is the matter itself.
        self.is_point = is_item & (
            self._headings["summary"][table.above] | in_log | reading.is_mostly_list
        )
        is_whole = self._is_whole(rows)
        # In an update, a changed list item or table row is news too.
        is_kept = is_whole | (reading.is_update or not is_whole.any())
        if in_log.any() and not reading.is_update:
            entries = numbered_within(table.document[rows], is_kept & (table.block[rows] == rows))
            is_kept &= ~in_log[rows] | (entries < _NEWEST_ENTRIES)
        self.rows, self.is_whole = rows[is_kept], is_whole[is_kept]
        is_counted = table.is_name.copy()
        is_counted[rows] = True
        counts = np.bincount(tokens.term_ids, is_counted.repeat(tokens.lengths), tokens.term_count)
        self.term_counts = np.maximum(counts, 1)

    def _named_headings(self) -> dict[str, np.ndarray]:
        """Whether each row, or -1, is a heading of each sort, or the NAME of a man page."""
        table, sorts = self.table, ("summary", "example", "back_matter", "name")
        found = dict(zip(sorts, np.zeros((len(sorts), len(table) + 1), bool), strict=True))
        if len(rows := table.is_kind(BlockKind.HEADING).nonzero()[0]):
            words = table.tokens.total(~table.tokens.is_number[table.tokens.term_ids])
            rows = rows[words[rows] <= _SHORT_HEADING]
            for sort, is_such in _HEADINGS.anywhere(table.tokens, rows).items():
                found[sort][rows] = is_such
            for row in rows.tolist():
                found["back_matter"][row] |= table.texts[row].lower() in _BACK_MATTER
                found["name"][row] = table.texts[row] == "NAME"
            found["summary"] |= found["name"]
        return found

    def _is_whole(self, rows: np.ndarray) -> np.ndarray:
        """Whether each row is a whole sentence of the main text."""
        table, above = self.table, self.table.above[rows]
        texts = [table.texts[row] for row in rows.tolist()]
        opens = table.block[rows] == rows
        is_whole = np.array([text.endswith(_STOPS) for text in texts])
        is_point = opens & self.is_point[rows]
        is_whole[is_point] = [not table.texts[row].endswith((":", "?")) for row in rows[is_point]]
        # A name such as "json" may open a paragraph, but not one that goes on after code.
        opens &= ~table.is_kind(BlockKind.CODE)[rows - 1]
        is_whole &= opens | ~np.array([text[0].islower() for text in texts])
        is_whole &= table.tokens.lengths[rows] >= _FEWEST_WORDS
        is_whole &= ~along_trail(table, above, self._headings["back_matter"].take, np.logical_or)
        return (is_whole | self._headings["name"][above]) & ~table.is_kind(BlockKind.ROW)[rows]

    def signals(self) -> dict[str, np.ndarray]:
        tokens, rows = self.table.tokens, self.rows
        topic = self._topic()
        return {
            **topic,
            **self._place(topic),
            "is_short": np.log(np.maximum(_FEW_WORDS / tokens.lengths[rows], 1)),
            **_WORDS.anywhere(tokens, rows),
            **_OPENERS.opening(tokens, rows),
        }

    def _topic(self) -> dict[str, np.ndarray]:
        """How dense in frequent, telling terms each row is, and whether it names its subject."""
        table, tokens, rows = self.table, self.table.tokens, self.rows
        weights, counts = table.derived(term_weights), self.term_counts
        topic = np.log(counts) * np.sqrt(weights)
        density = tokens.total(topic.take(tokens.term_ids))[rows] / (tokens.lengths[rows] + 12)
        subject = np.zeros(tokens.term_count, bool)
        subject[tokens.term_ids[table.is_kind(BlockKind.TITLE).repeat(tokens.lengths)]] = True
        subject[(topic * counts).argmax()] = True
        subject &= weights > 0
        starts, ends = tokens.offsets[rows], tokens.offsets[rows + 1]
        openings = tokens.term_ids[np.minimum(starts + np.arange(_OPENING)[:, None], ends - 1)]
        return {
            "on_topic": density / max(density.max(), 1e-9),
            "names_subject": tokens.total(subject.take(tokens.term_ids))[rows] > 0,
            "opens_with_subject": subject[openings].any(0),
            "opens_with_heading": (self._in_own_heading(openings) & (weights[openings] > 0)).any(0),
        }

    def _in_own_heading(self, terms: np.ndarray) -> np.ndarray:
        """Whether the heading above each row has these terms, which have a column for each row."""
        table, tokens = self.table, self.table.tokens
        places = table.is_kind(BlockKind.HEADING).repeat(tokens.lengths).nonzero()[0]
        if not len(places):
            return np.zeros(terms.shape, bool)
        known = np.sort(tokens.row_ids[places].astype(np.int64) << 32 | tokens.term_ids[places])
        wanted = table.above[self.rows].astype(np.int64) << 32 | terms
        return known.take(known.searchsorted(wanted), mode="clip") == wanted

    def _place(self, topic: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        table, rows, above = self.table, self.rows, self.table.above[self.rows]
        parents, blocks, documents = table.parent[rows], table.block[rows], table.document[rows]
        is_section = table.is_kind(BlockKind.HEADING) | table.is_kind(BlockKind.TITLE)
        is_nested = ((parents >= 0) & ~is_section[parents]) | (table.notice[rows] != "")
        is_nested |= (table.is_kind(BlockKind.ITEM) & ~self.is_point)[rows]
        # What stands first but is off the topic is a cover, a licence or a printer's note.
        is_on_topic = topic["on_topic"] >= _ON_TOPIC * topic["on_topic"].mean()
        may_open = ~is_nested & (is_on_topic | topic["names_subject"])
        signals = {
            "early_in_document": may_open / np.sqrt(1 + numbered_within(documents, may_open) / 4),
            "place_in_paragraph": np.log1p(rows - blocks),
            "follows_code": table.is_kind(BlockKind.CODE)[blocks - 1] & (blocks > 0),
            "is_nested": is_nested,
        }
        if above.max() < 0:
            return signals
        sections = table.section[rows]
        firsts = sections.searchsorted(sections)
        earliness = (above >= 0) / (1 + np.arange(len(rows)) - firsts)
        return signals | {
            "opens_section": earliness,
            "opens_large_section": np.sqrt(self._scope()[firsts]) * earliness,
            "in_summary": self._headings["summary"][above] * np.sqrt(earliness),
            "in_example": self._headings["example"][above],
        }

    def _scope(self) -> np.ndarray:
        """For each row, the share of the text under the outermost heading that it opens."""
        table, rows = self.table, self.rows
        sizes, above = np.zeros(len(table) + 1), table.above[rows]
        lengths = table.tokens.lengths[rows]
        while above.max() >= 0:
            sizes += np.bincount(above + 1, lengths, len(sizes))
            above = np.where(above < 0, -1, table.above[above])
        names, scope = sizes[1:].nonzero()[0], np.zeros(len(rows))
        np.maximum.at(scope, rows.searchsorted(names), sizes[1:][names])
        return scope / lengths.sum()
