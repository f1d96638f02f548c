"""Nests lists for the formats that give only a flat run of indented paragraphs."""

import re
from typing import Any, NamedTuple

from quoth.document import BlockKind
from quoth.readers.builder import Builder

# A bullet or a number as typed or printed. Symbol fonts put bullets in the private use area.
MARKER = re.compile(
    r"[•◦▪▫■□●○‣⁃➢►✓❏☐\uf000-\uf0ff]\s*|[-–*·]\s+"
    r"|(?P<number>\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)]|\(?[A-Z]\))\s+"
)
_FIRST = ("1", "a", "A", "i", "I")


class _Open(NamedTuple):
    """An item or a term that later blocks may sit under."""

    indent: float
    block: int
    first: str = ""  # how an item's list starts counting: one of _FIRST, or a bullet


class Outline:
    """Indents are in any one unit; two that differ by at most `tolerance` are the same."""

    def __init__(self, tolerance: float = 0) -> None:
        self.builder = Builder()
        self._tolerance = tolerance
        self._open: list[_Open] = []
        self._label = ""  # of the last item
        # By parent and way of counting, the list that a later number resumes.
        self._lists: dict[tuple[int | None, str], int] = {}

    def heading(self, text: str, level: int, **fields: Any) -> None:
        self._open.clear()
        self._lists.clear()
        self.builder.add(BlockKind.HEADING, text, level=level, **fields)

    def block(self, kind: BlockKind, text: str, indent: float, **fields: Any) -> int:
        """Add a block under the last item or term that it is indented beyond."""
        while self._open and indent <= self._open[-1].indent + self._tolerance:
            self._open.pop()
        self._lists.pop((self._parent(), "-"), None)
        return self.builder.add(kind, text, parent=self._parent(), **fields)

    def term(self, text: str, indent: float, **fields: Any) -> None:
        index = self.block(BlockKind.TERM, text, indent, **fields)
        self._open.append(_Open(indent, index))

    def item(self, text: str, indent: float, marker: str, **fields: Any) -> None:
        """Add an item. `marker` is its bullet or number."""
        label = marker.strip("(.)")
        first = self._counting(label)
        self._label = label
        self._close_siblings(indent, first, label)
        parent, index = self._parent(), len(self.builder.blocks)
        if label == first and first in _FIRST:
            self._lists.pop((parent, first), None)
        if first in _FIRST:
            self._lists.pop((parent, "-"), None)
        self.builder.add(
            BlockKind.ITEM,
            text,
            parent=parent,
            bullet=f"{marker} " if first in _FIRST else "- ",
            list_start=self._lists.setdefault((parent, first), index),
            ordered=first in _FIRST,
            **fields,
        )
        self._open.append(_Open(indent, index, first))

    def _counting(self, label: str) -> str:
        if not any(map(str.isalnum, label)):
            return "-"
        if not label.isalpha():
            return "1"
        letters, roman = ("a", "i") if label.islower() else ("A", "I")
        # "i" is a letter straight after "h", and otherwise a numeral.
        is_roman = len(label) > 1 or (label in "ivxIVX" and self._label != chr(ord(label) - 1))
        return roman if is_roman else letters

    def _close_siblings(self, indent: float, first: str, label: str) -> None:
        """Close what cannot hold a new item. "a." nests under "2." even when level with it."""
        while self._open and self._open[-1].indent > indent + self._tolerance:
            self._open.pop()
        nearest = self._open[-len(_FIRST) - 2 :]  # no two at one indent count in the same way
        level = [o.first for o in nearest if o.indent >= indent - self._tolerance]
        if first in level:
            del self._open[len(self._open) - len(level) + level.index(first) :]
        elif not (level and level[-1] in _FIRST and label == first and first in _FIRST):
            del self._open[len(self._open) - len(level) :]

    def _parent(self) -> int | None:
        return self._open[-1].block if self._open else None
