"""Puts stored pieces together again, as a whole document or as excerpts of one."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from msgspec.structs import replace

from quoth.document import Block, Crumb, Document, Mark
from quoth.library.pieces import NAMES
from quoth.library.schema import Ancestor, Piece


def whole(head: Document, pieces: Sequence[Piece]) -> Document:
    return replace(
        head,
        text="".join(piece.text for piece in pieces),
        blocks=tuple(chain.from_iterable(piece.blocks for piece in pieces)),
        marks=tuple(chain.from_iterable(piece.marks for piece in pieces)),
    )


def excerpts(head: Document, language: str, pieces: Sequence[Piece]) -> Iterator[Document]:
    """Some of a document's pieces, in order, as excerpts."""
    # One section may be too short to tell its language from.
    head = replace(head, is_excerpt=True, language=language or head.language)
    if len(pieces) > pieces[0].spans[-1].last:
        yield whole(head, pieces)
        return
    gaps = [at for at in range(1, len(pieces)) if pieces[at].number > pieces[at - 1].number + 1]
    for start, stop in pairwise([0, *gaps, len(pieces)]):
        yield from _Run(head, pieces[start:stop]).excerpts()


class _Run:
    """Consecutive pieces. An excerpt has one trail, so they make several where that changes."""

    def __init__(self, head: Document, pieces: Sequence[Piece]) -> None:
        first = pieces[0]
        self._head, self._joined, self._start = head, whole(head, pieces), first.start
        self._blocks, self._first_block = self._joined.blocks, first.first_block
        if first.continued:
            self._blocks = (first.continued, *self._blocks)
            self._first_block -= 1
        self._ancestors: dict[int, Ancestor] = {}
        for piece in pieces:
            self._ancestors |= piece.ancestors

    def excerpts(self) -> Iterator[Document]:
        blocks, opened = self._blocks, 0
        for at, block in enumerate(blocks):
            if block.parent < self._first_block + opened and block.parent != blocks[opened].parent:
                yield self._excerpt(opened, at)
                opened = at
        if blocks:
            yield self._excerpt(opened, len(blocks))

    def _excerpt(self, opened: int, stop: int) -> Document:
        blocks, first = self._blocks[opened:stop], self._first_block + opened
        start = blocks[0].start
        text = self._joined.text[start - self._start : blocks[-1].end - self._start].rstrip()
        size = len(text)
        trail, anchor = self._trail(blocks[0].parent)
        lists: dict[int, int] = {-1: -1}
        rebased = [
            Block(
                block.kind,
                min(block.start - start, size),
                min(block.end - start, size),
                max(block.parent - first, -1),
                block.level,
                lists.setdefault(block.list_start, at),
                block.ordered,
                block.notice,
                block.anchor or (anchor if block.parent < first else ""),
                block.line,
                block.page,
            )
            for at, block in enumerate(blocks)
        ]
        marks = [
            Mark(mark.kind, mark.start - start, min(mark.end - start, size), mark.target)
            for mark in self._joined.marks
            if 0 <= mark.start - start <= size
        ]
        return replace(
            self._head,
            text=text,
            blocks=tuple(rebased),
            marks=tuple(marks),
            offset=self._head.offset + start,
            trail=self._head.trail + trail,
        )

    def _trail(self, number: int) -> tuple[tuple[Crumb, ...], str]:
        """The names from block `number` up, and the anchor of any list item below them."""
        above = []
        while ancestor := self._ancestor(number):
            above.append(ancestor)
            number = ancestor.parent
        trail, anchor = [], ""
        for ancestor in reversed(above):
            anchor = ancestor.anchor or anchor
            if ancestor.kind in NAMES:
                trail.append(Crumb(ancestor.kind, ancestor.text, anchor))
                anchor = ""
        return tuple(trail), anchor

    def _ancestor(self, number: int) -> Ancestor | None:
        if number in self._ancestors or number < self._first_block:
            return self._ancestors.get(number)
        block = self._blocks[number - self._first_block]
        text = self._joined.text[block.start - self._start : block.end - self._start]
        return Ancestor(block.kind, text, block.anchor, block.parent)
