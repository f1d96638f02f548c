"""The sentences that may define a term: those that mention it, and those under its name."""

import re
from functools import cached_property

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.define.naming import NO_NAMING, Naming, naming
from quoth.signals.defining import ends_in_stop
from quoth.signals.mentions import Mentions
from quoth.signals.surroundings import SORTS
from quoth.text.table import Table

_MOST_MENTIONS, _MOST_NAMES = 32, 30
_ROWS_UNDER_A_NAME, _ROWS_SEARCHED = 3, 60
_LONGEST_LABEL = 3  # words besides the term, in a line of text that serves as its heading
_SHORTEST_STATEMENT = 8  # words, if it ends in no full stop
_OPENS_PREDICATE = frozenset(
    "is are was were refers refer means provides allows lets occurs a an the which or".split()
)
THE_TERM = re.compile(r"(?:The|This) (?:term|acronym|abbreviation|word|name)(?= (?:\w+s) )")
_NAMING = frozenset("called known termed named term as".split())
_ARTICLES = frozenset("a an the".split())


class Candidates:
    """`rows` are in reading order. `under` gives the name that a row opens, and its place there."""

    def __init__(self, mentions: Mentions) -> None:
        self.mentions, self.table = mentions, mentions.table
        self.under: dict[int, tuple[int, int]] = {}
        self.indexed: dict[int, int] = {}  # from a row to the index entry that points to it
        self._namings: dict[int, Naming] = {}
        rows = self._mentioning()
        rows += [row + 1 for row in rows if _defines_the_term_before(self.table, row + 1)]
        for name in self._names():
            if self.table.kinds[name] == BlockKind.INDEX:
                self.indexed.update(dict.fromkeys(_pointed_to(self.table, name), name))
            else:
                self._add_under(name)
        self.rows = sorted({*rows, *self.under, *self.indexed})

    def naming(self, row: int) -> Naming:
        if row not in self._namings:
            is_named = row >= 0 and self.mentions.counts[row]
            self._namings[row] = naming(self.mentions, row) if is_named else NO_NAMING
        return self._namings[row]

    def _add_under(self, name: int) -> None:
        for place, row in enumerate(_opening(self.table, name)):
            known = self.under.get(row)
            if known is None or self.naming(name).other_words <= self.naming(known[0]).other_words:
                self.under[row] = name, place

    @cached_property
    def _other_words(self) -> np.ndarray:
        mentions = self.mentions
        return self.table.tokens.lengths[mentions.rows] - (mentions.last - mentions.first + 1)

    @cached_property
    def _is_label(self) -> np.ndarray:
        """For each mention, whether its row is a name, or a line of text that is little else."""
        table, rows = self.table, self.mentions.rows
        is_line = (self._other_words <= _LONGEST_LABEL) & (table.block[rows] == rows)
        is_line &= table.is_kind(BlockKind.PARAGRAPH)[rows]
        is_line[is_line] = [self._is_mere_name(row) for row in rows[is_line].tolist()]
        return (table.is_name | table.is_kind(BlockKind.INDEX))[rows] | is_line

    def _is_mere_name(self, row: int) -> bool:
        text = self.table.texts[row]
        if text[-1] in ".!。" or self.naming(row).other_words:
            return False
        return text[-1] == "?" or not self.naming(row).all_other_words

    def _names(self) -> list[int]:
        rows = self.mentions.rows[self._is_label]
        if len(rows) > _MOST_NAMES:
            offsets = self.mentions.first - self.table.tokens.offsets[self.mentions.rows]
            cost = (np.minimum(self._other_words, 4) + np.minimum(offsets, 4))[self._is_label]
            cost = cost + 2 * ~self.table.is_name[rows] - self._focus[self._is_label]
            rows = rows[np.argsort(cost, kind="stable")[: 4 * _MOST_NAMES]]
        fitting = (row for row in dict.fromkeys(rows.tolist()) if self.naming(row) != NO_NAMING)
        return sorted(sorted(fitting, key=lambda row: self.naming(row)[:1])[:_MOST_NAMES])

    @cached_property
    def _focus(self) -> np.ndarray:
        """For each mention, how much its document dwells on the term, from 0 to 1."""
        documents = self.table.document[self.mentions.rows]
        counts = np.bincount(documents)
        return np.log1p(counts[documents]) / np.log1p(counts.max())

    def _mentioning(self) -> list[int]:
        table, rows = self.table, self.mentions.rows
        is_prose = table.is_prose[rows] & ~self._is_label
        if is_prose.sum() <= _MOST_MENTIONS:
            return rows[is_prose].tolist()
        order = np.argsort(-self._promise(is_prose), kind="stable")
        return rows[order[is_prose[order]][:_MOST_MENTIONS]].tolist()

    def _promise(self, is_prose: np.ndarray) -> np.ndarray:
        """A rough score, cheap enough for every mention in a whole manual."""
        table, mentions, tokens = self.table, self.mentions, self.table.tokens
        rows, first = mentions.rows, mentions.first

        def has(words: frozenset[str], positions: np.ndarray) -> np.ndarray:
            return tokens.is_word(words)[tokens.word_ids.take(positions, mode="clip")]

        article = has(_ARTICLES, first - 1) & (first > tokens.offsets[rows])
        last = mentions.last + has(SORTS, mentions.last + 1)
        opens = first - article == tokens.offsets[rows]
        goes_on = has(_OPENS_PREDICATE, last + 1)
        is_first = np.ones(len(rows), bool)
        is_first[is_prose] = np.diff(table.document[rows[is_prose]], prepend=-1) != 0
        return (
            1.5 * opens
            + goes_on * (0.7 + opens + has(_ARTICLES, last + 2))
            + 1.5 * has(_NAMING, first - 1 - article)
            + is_first * (0.5 + 2 * self._focus)
            + self._focus
            + 0.5 * (mentions.counts[table.above[rows]] > 0)
            + 0.7 * (rows - table.section[rows] <= _ROWS_UNDER_A_NAME)
        )


def _defines_the_term_before(table: Table, row: int) -> bool:
    """As in "The term refers to ..."."""
    is_next = row < len(table) and table.block[row] == table.block[row - 1]
    return bool(is_next and THE_TERM.match(table.texts[row]))


def _opening(table: Table, name: int) -> list[int]:
    """The first sentences after a name. They may follow a fact box or a subheading."""
    rows: list[int] = []
    is_term, is_label = table.kinds[name] == BlockKind.TERM, not table.is_name[name]
    for row in range(name + 1, min(name + (2 if is_label else _ROWS_SEARCHED), len(table))):
        if table.document[row] != table.document[name] or len(rows) == _ROWS_UNDER_A_NAME:
            break
        is_outside = table.is_name[row] and table.parent[row] < name
        # Several terms may share the description under the last of them.
        if is_outside and set(table.kinds[name : row + 1]) != {BlockKind.TERM}:
            break
        if table.is_prose[row]:
            rows += [row] if is_term or _is_statement(table, row) else []
    return rows


def _is_statement(table: Table, row: int) -> bool:
    is_long = table.tokens.lengths[row] >= _SHORTEST_STATEMENT
    return table.kinds[row] != BlockKind.ROW and bool(is_long or ends_in_stop(table.texts[row]))


def _pointed_to(table: Table, entry: int) -> list[int]:
    """The first sentence of the block that holds an index entry, or of the section it names."""
    row = entry
    while row > 0 and table.kinds[row] == BlockKind.INDEX:
        row -= 1
    first = int(table.block[row])
    if table.is_name[first]:
        return _opening(table, first)[:1]
    return [first] if table.is_prose[first] else []
