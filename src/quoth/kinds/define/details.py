"""What to say after the definition: how its paragraph goes on, then the best of the rest."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.define.coverage import most_telling
from quoth.kinds.define.definition import Definition
from quoth.kinds.define.senses import Senses
from quoth.selection.budget import Budget
from quoth.selection.context import announces, antecedents, is_dangling
from quoth.signals.defining import ends_in_stop
from quoth.text.table import Table

# How far behind the best another definition may score. A budget is an invitation to say more.
_MARGIN, _WIDE_MARGIN = 1.0, 3.0
_MOST_RIVALS, _MOST_COMPARED = 2, 12
_MOST_FOLLOWING = 4  # sentences
_RELATED = 0.25  # a cosine with the definition
_ENOUGH_OF_AN_ENTRY = 25  # words, after which its next paragraph is another matter
_MOST_PLACES, _ROWS_BEFORE, _ROWS_AFTER, _ENOUGH_ROWS = 5, 5, 150, 300
_SHORTEST_DETAIL = 5  # words
_POINTS_AWAY = re.compile(
    r"\(?(?:See|Refer to|For (?:more|further|details)|More information"
    r"|New in|Changed in|Source code)\b"
)
_NAMES_THIS = re.compile(r" (?:calls?|refers? to|terms?) (?:this|these|such)\b|^The term \w+s ")


def leaned_on(table: Table, row: int) -> list[int]:
    """The earlier rows that a definition needs, the nearest first: "We call this bolting"."""
    follows = row > 0 and table.section[row - 1] == table.section[row] and table.quotable[row - 1]
    names_it = follows and _NAMES_THIS.search(table.texts[row])
    return antecedents(table, row) or ([row - 1] if names_it else [])


def rows_about(definition: Definition, places: list[int]) -> list[int]:
    """The rows about the term around these definitions, in reading order.

    Under a heading or title that names the term every sentence is about it; elsewhere, those that
    mention it.
    """
    table, found = definition.table, set()
    is_term = table.is_kind(BlockKind.TERM)
    for row in places[:_MOST_PLACES]:
        is_titled = definition.is_named(row, by="title")
        group = table.document if is_titled else table.section
        first, end = group.searchsorted([group[row], group[row] + 1]).tolist()
        near = slice(max(first, row - _ROWS_BEFORE), min(end, row + _ROWS_AFTER))
        is_about = is_titled or definition.is_named(row) or definition.mentions.counts[near] > 0
        # The description of another entry means nothing without that entry's name.
        above = table.above[near]
        is_own = (above == table.above[row]) | ~is_term[above]
        found.update(
            (near.start + (table.is_prose[near] & is_about & is_own).nonzero()[0]).tolist()
        )
        if len(found) >= _ENOUGH_ROWS:
            break
    return sorted(found)


class Details:
    """Offers rows to follow the first quote, the most wanted first, all in the answer's sense."""

    def __init__(self, definition: Definition, senses: Senses) -> None:
        self.definition, self._senses, self._table = definition, senses, definition.table

    def needed(self, first: int) -> Iterator[int]:
        """For an answer that is only as long as it needs to be."""
        if not self.definition.is_found:
            yield from self._mentions()[:_MOST_RIVALS]
            return
        yield from self._continuation(first)
        alone = self.definition.rows[self.definition.stands_alone].tolist()
        yield from (row for row in self._other_definitions(first, _MARGIN) if row in alone)

    def filling(self, first: int, budget: Budget) -> Iterator[int]:
        """For an answer of a given length. Each row suits what the budget holds by then."""
        if not self.definition.is_found:
            yield from self._mentions()
            return
        yield from self._continuation(first)
        yield from self._other_definitions(first, _WIDE_MARGIN)
        about = rows_about(self.definition, [first, *self._behind])
        yield from most_telling(self.definition.mentions, about, self._vetted, budget)

    def rivals(self, margin: float = _MARGIN) -> list[int]:
        """The next best definitions or, if there is none, the next best mentions."""
        return [row for row, behind in self._behind.items() if behind <= margin]

    @cached_property
    def _behind(self) -> dict[int, float]:
        """How far each rival scores behind the best."""
        definition, (best, *others) = self.definition, self.definition.order
        wanted = definition.defines if definition.is_found else definition.columns["exact_form"]
        wanted = wanted > definition.columns["is_listing"]
        rows, scores = definition.rows.tolist(), definition.scores.tolist()
        places = (i for i in others if wanted[i] and self._is_informative(rows[i]))
        limit = _MOST_COMPARED if definition.is_found else None
        behind = {rows[i]: scores[best] - scores[i] for i in islice(places, limit)}
        return {row: behind[row] for row in self._senses.agree(list(behind))}

    def _mentions(self) -> list[int]:
        return [row for row in self._behind if not is_dangling(self._table.texts[row])]

    def _other_definitions(self, first: int, margin: float) -> Iterator[int]:
        """One of the same genus would only say it again."""
        for row in self.rivals(margin)[:_MOST_RIVALS]:
            own, other = (self.definition.genus(r)[0].split()[-1:] for r in (first, row))
            if not own or own != other:
                yield row

    def _vetted(self, rows: list[int]) -> list[int]:
        whole = (row for row in rows if ends_in_stop(self._table.texts[row]))
        return self._senses.agree(list(filter(self._is_informative, whole)))

    def _is_informative(self, row: int) -> bool:
        """Whether the row is a statement, and no question, label or cross-reference."""
        table, text = self._table, self._table.texts[row]
        is_long = table.tokens.lengths.item(row) >= _SHORTEST_DETAIL
        is_whole = ends_in_stop(text) or (is_long and table.kinds[row] != BlockKind.ROW)
        return is_whole and text[-1] != "?" and not _POINTS_AWAY.match(text)

    def _continuation(self, first: int) -> Iterator[int]:
        """The next sentences, for as long as they are about the term."""
        table, counts = self._table, self.definition.mentions.counts
        is_named, words = self.definition.is_named(first), table.tokens.lengths.item(first)
        for row in range(first + 1, min(first + 1 + _MOST_FOLLOWING, len(table))):
            if table.kinds[row] == BlockKind.INDEX:
                continue
            if not table.quotable[row] or table.section[row] != table.section[first]:
                return
            is_apart = table.block[row] != table.block[first]
            if is_apart and (
                words >= _ENOUGH_OF_AN_ENTRY
                or table.kinds[row] != BlockKind.PARAGRAPH
                or not ends_in_stop(table.texts[row])
                or not (is_named or counts[row])
            ):
                return
            is_aside = (is_apart or row > first + 1) and announces(table.texts[row])
            if is_aside or not self._is_informative(row):
                return
            if not (is_named or counts[row] or self._goes_on(first, row)):
                return
            words += table.tokens.lengths.item(row)
            yield row

    def _goes_on(self, first: int, row: int) -> bool:
        tokens = self._table.tokens
        if is_dangling(self._table.texts[row]):
            return True
        said = tokens.term_ids[tokens.offsets[first] : tokens.offsets[row]]
        if set(said[tokens.is_content[said]].tolist()).intersection(tokens.terms_of(row).tolist()):
            return True
        one, other = self.definition.mentions.vectors_without(np.array([first, row]))
        return bool(one @ other >= _RELATED)
