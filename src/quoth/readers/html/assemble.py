"""Builds a document from the pieces that were kept."""

import re
from typing import Any

from quoth.document import Block, BlockKind, Document, Mark
from quoth.readers.html.pieces import Piece
from quoth.readers.layout import MARKER, notice_of

_BOLD_HEADING = 80  # characters
_BETWEEN_STEPS = 5  # blocks, such as code, from one typed number to the next
_TYPED_KINDS = (BlockKind.PARAGRAPH, BlockKind.ITEM)


def read_typed_structure(pieces: list[Piece]) -> None:
    """Find the headings and lists that an author typed, and did not mark up."""
    _bold_headings(pieces)
    _typed_lists(pieces)


def _typed_lists(pieces: list[Piece]) -> None:
    typed = [
        (at, piece, marker)
        for at, piece in enumerate(pieces)
        if piece.kind in _TYPED_KINDS and not piece.text[0].isalpha()
        if (marker := MARKER.match(piece.text))
    ]
    runs: list[list[tuple[int, Piece, re.Match[str]]]] = []
    for at, piece, marker in typed:
        if piece.kind is BlockKind.ITEM:
            if marker["number"] == str(piece.number):
                _cut(piece, marker.end())
        elif runs and _follows(runs[-1][-1][2], marker, at - runs[-1][-1][0]):
            runs[-1].append((at, piece, marker))
        else:
            runs.append([(at, piece, marker)])
    for run in runs:
        for _, piece, marker in run if len(run) > 1 else ():
            piece.kind, piece.list_id = BlockKind.ITEM, -2 - run[0][0]
            piece.number = int(marker["number"]) if marker["number"] else None
            _cut(piece, marker.end())


def _follows(before: re.Match[str], marker: re.Match[str], distance: int) -> bool:
    first, second = before["number"] or "", marker["number"] or ""
    if first.isdecimal() and second.isdecimal():
        return int(second) == int(first) + 1 and distance <= _BETWEEN_STEPS
    return not first and not second and distance == 1


def _cut(piece: Piece, length: int) -> None:
    piece.text = piece.text[length:]
    piece.marks = [
        Mark(mark.kind, max(0, mark.start - length), max(0, mark.end - length), mark.target)
        for mark in piece.marks
        if mark.end > length or mark.kind == "index"
    ]


def _bold_headings(pieces: list[Piece]) -> None:
    """A short paragraph in bold, with something after it, is a heading."""
    for piece in pieces[:-1]:
        if piece.marks and piece.kind is BlockKind.PARAGRAPH and len(piece.text) <= _BOLD_HEADING:
            bold = sum(mark.end - mark.start for mark in piece.marks if mark.kind == "strong")
            is_free = piece.holder < 0 and not piece.notice and not piece.linked
            if is_free and bold >= len(piece.text.rstrip(": ")) and piece.text[-1] not in ".!,?":
                piece.kind = BlockKind.HEADING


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
