"""Keeps the senses of a term apart: a Python generator, a diesel generator."""

import textwrap
from functools import cached_property
from itertools import islice

import numpy as np

from quoth.kinds.define.definition import Definition
from quoth.selection.citation import location
from quoth.text import lexicon
from quoth.text.languages import ENGLISH
from quoth.text.vectors import unit

# Cosines. Nineteen in twenty pairs of encyclopedia openings on one subject pass the first.
_SAME_SENSE, _IF_ONE_CLASS, _IF_OTHER_CLASS = 0.22, 0.12, 0.33
_NEARBY = 0.55  # times those, within one document: a page seldom changes its subject
_MARGIN = 3.0  # how far behind the best the definition of another sense may score
_FOLLOWING = 2  # sentences of its paragraph that tell a row's sense
_HEADING_SHARE = 0.4
_VAGUE_GENERA = frozenset("way means method technique process approach topic subject".split())
_MOST_SENSES, _MOST_COMPARED = 4, 12
_LONGEST_POINTER = 160  # characters


class Senses:
    """`heads` has the best definition of each sense. The first is the answer's."""

    def __init__(self, definition: Definition) -> None:
        self._definition, self._table = definition, definition.table

    @cached_property
    def heads(self) -> list[int]:
        definition, table = self._definition, self._table
        if len(definition.rows) == 1 or not definition.is_found:
            return [definition.best]
        is_strong = definition.stands_alone | (definition.columns["predicate_is_a"] > 0)
        is_strong &= definition.learned >= definition.learned.max() - _MARGIN
        places = (place for place in definition.order if is_strong[place])
        rivals = filter(self._may_head, (int(definition.rows[place]) for place in places))
        rows = [definition.best, *islice(rivals, _MOST_COMPARED)]
        if len(rows) == 1:
            return rows
        contexts = self._contexts(rows)
        known = np.asarray(contexts.any(1))  # text in other languages has no vectors
        documents = table.document[rows]
        least = self._least_cosines(rows) * np.where(documents[:, None] == documents, _NEARBY, 1)
        is_alike = (contexts @ contexts.T >= least) | ~known | ~known[:, None]
        # A row that is like any better one belongs to a sense that is already there.
        return [row for i, row in enumerate(rows) if not is_alike[i, :i].any()][:_MOST_SENSES]

    def _least_cosines(self, rows: list[int]) -> np.ndarray | float:
        """A bank may be a company or a slope, which WordNet files apart. Mulch is always mulch."""
        term = self._definition.reading.term
        if len(classes := _classes(term)) < 2:
            return _IF_ONE_CLASS if classes else _SAME_SENSE
        heads = (self._definition.genus(row)[0].partition(" of ")[0].split()[-1:] for row in rows)
        kinds = [set(_classes("".join(head))[:2]) for head in heads]
        differ = [[bool(a and b and a.isdisjoint(b)) for a in kinds] for b in kinds]
        return np.where(differ, _IF_OTHER_CLASS, _SAME_SENSE)

    def _may_head(self, row: int) -> bool:
        """Only a row that says what sort of thing the term is can show that it is another thing."""
        table, best = self._table, self._definition.best
        groups = table.section if table.is_described(row) else table.block
        if groups[row] == groups[best] or table.language_of(row) != ENGLISH:
            return False
        genus = self._definition.genus(row)[0]
        if not genus or genus.partition(" of ")[0].split()[-1] in _VAGUE_GENERA:
            return False
        opening = table.texts[row][0]  # "count is the number of ..." describes an argument
        return not (opening.islower() or opening == "(" or self._definition.mentions.in_text(genus))

    def _contexts(self, rows: list[int]) -> np.ndarray:
        table = self._table
        parts: list[int] = []
        weights = np.zeros((len(rows), len(rows) * (_FOLLOWING + 2)), np.float32)
        for place, row in enumerate(rows):
            own = dict.fromkeys(range(row, table.block_rows(row).stop)[: 1 + _FOLLOWING], 0.6)
            for part, weight in (own | {row: 1.0, int(table.above[row]): _HEADING_SHARE}).items():
                if part >= 0 and table.tokens.lengths[part]:
                    weights[place, len(parts)] = weight
                    parts.append(part)
        vectors = self._definition.mentions.vectors_without(np.array(parts))
        return unit(weights[:, : len(parts)] @ vectors)

    def agree(self, rows: list[int]) -> list[int]:
        """Those of the rows that use the term in the answer's sense."""
        table, best = self._table, self._definition.best
        if not rows or (
            len(self.heads) == 1 and (table.section[rows] == table.section[best]).all()
        ):
            return rows
        contexts = self._contexts([*self.heads, *rows])
        cosines = contexts[len(self.heads) :] @ contexts[: len(self.heads)].T
        if not contexts[0].any():
            return rows
        least = _SAME_SENSE * np.where(table.document[rows] == table.document[best], _NEARBY, 1)
        is_near = table.section[rows] == table.section[best]
        agrees = (cosines.argmax(1) == 0) & (is_near | (cosines[:, 0] >= least))
        # Where the documents keep the senses apart, they are better evidence than the vectors.
        for head in self.heads[1:]:
            for group in (table.document, table.section, table.block):
                if group[head] != group[best]:
                    agrees = (agrees | (group[rows] == group[best])) & (group[rows] != group[head])
                    break
        return [row for row, agreed in zip(rows, agrees, strict=True) if agreed]

    def others(self) -> list[dict[str, str]]:
        """Where each other sense is defined."""
        return [
            {"text": _shortened(self._table.texts[row]), "location": location(self._table, row)}
            for row in self.heads[1:]
        ]


def _classes(noun: str) -> list[str]:
    return [
        kind for base in lexicon.base_forms(noun, "NOUN")[:1] for kind in lexicon.word_classes(base)
    ]


def _shortened(text: str) -> str:
    return textwrap.shorten(text[: 2 * _LONGEST_POINTER], _LONGEST_POINTER, placeholder=" ...")
