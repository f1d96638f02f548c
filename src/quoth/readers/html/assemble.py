"""Builds a document from the pieces that were kept."""

from typing import Any

from quoth.document import Block, BlockKind, Document, Mark
from quoth.readers.html.pieces import Piece
from quoth.readers.layout import notice_of


def assemble(pieces: list[Piece], kept: list[bool], **fields: Any) -> Document:
    """This does `Builder`'s work in one loop, which saves a tenth of a page's reading time."""
    blocks: list[Block] = []
    marks: list[Mark] = []
    texts: list[str] = []
    placed: list[int] = []  # for each piece, the block that what it holds goes under
    lists: dict[tuple[int, int], int] = {}
    headings = [(0, -1)]  # the level and the block of each that is open
    heading, item = BlockKind.HEADING, BlockKind.ITEM
    stated, end = 1, -2
    for piece, keep in zip(pieces, kept, strict=True):
        parent = placed[piece.holder] if piece.holder >= 0 else -1
        placed.append(len(blocks) if keep else parent)
        if not keep:
            continue
        kind, text, level, first = piece.kind, piece.text, 0, -1
        if kind is heading:
            stated = piece.level or stated
            level = piece.level or stated + 1
            while headings[-1][0] >= level:
                headings.pop()
            parent = headings[-1][1]
            headings.append((level, len(blocks)))
        elif parent < 0:
            parent = headings[-1][1]
        if kind is item:
            first = lists.setdefault((piece.list_id, parent), len(blocks))
            text = f"- {text}" if piece.number is None else f"{piece.number}. {text}"
        texts.append(text)
        end += 2 + len(text)
        start = end - len(piece.text)
        ordered, notice = piece.number is not None, piece.notice or notice_of(piece.text)
        blocks.append(
            Block(kind, start, end, parent, level, first, ordered, notice, piece.anchor, piece.line)
        )
        for mark in piece.marks:
            marks.append(Mark(mark.kind, start + mark.start, start + mark.end, mark.target))
    return Document(text="\n\n".join(texts), blocks=tuple(blocks), marks=tuple(marks), **fields)
