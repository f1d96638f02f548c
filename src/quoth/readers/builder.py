"""Assembles a document's text and its block tree, for every reader."""

from collections.abc import Iterable
from typing import Any

from quoth.document import Block, BlockKind, Document, Mark


class Builder:
    """Takes blocks in reading order, and keeps track of the headings that are still open."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._marks: list[Mark] = []
        self._parts: list[str] = []
        self._length = 0
        self._headings: list[int] = []
        self.heading = -1  # the innermost open heading

    def add(
        self,
        kind: BlockKind,
        text: str,
        *,
        parent: int | None = None,
        bullet: str = "",
        marks: Iterable[Mark] = (),
        **fields: Any,
    ) -> int:
        """Append `text` as a block and return its index. `marks` count from the start of `text`.

        `bullet` is printed before an item but is no part of it. `fields` are those of `Block`.
        """
        gap = ("\n\n" if self._parts else "") + bullet
        start = self._length + len(gap)
        self._parts += (gap, text)
        self._length = start + len(text)
        if marks:
            self._marks += [Mark(m.kind, start + m.start, start + m.end, m.target) for m in marks]
        return self.place(kind, start, self._length, parent=parent, **fields)

    def place(
        self, kind: BlockKind, start: int, end: int, *, parent: int | None = None, **fields: Any
    ) -> int:
        """Record a block of a text that is kept as given. `parent` defaults to the open heading."""
        headings = self._headings
        if kind is BlockKind.HEADING:
            while headings and self.blocks[headings[-1]].level >= fields["level"]:
                headings.pop()
        if parent is None:
            parent = headings[-1] if headings else -1
        index = len(self.blocks)
        self.blocks.append(Block(kind, start, end, parent, **fields))
        if kind is BlockKind.HEADING:
            headings.append(index)
            self.heading = index
        return index

    def document(self, **fields: Any) -> Document:
        """The finished document. `fields` are those of `Document`; pass `text` after `place`."""
        fields.setdefault("text", "".join(self._parts))
        return Document(blocks=tuple(self.blocks), marks=tuple(self._marks), **fields)
