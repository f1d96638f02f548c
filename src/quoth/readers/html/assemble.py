"""Builds a document from the pieces that were kept."""

import re

from quoth.document import BlockKind, Mark
from quoth.readers.builder import Builder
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


def assemble(pieces: list[Piece], kept: list[bool]) -> Builder:
    builder = Builder()
    blocks: list[int | None] = []  # for each piece, the block that what it holds goes under
    lists: dict[tuple[int, int | None], int] = {}
    level = 1
    for piece, keep in zip(pieces, kept, strict=True):
        parent = blocks[piece.holder] if piece.holder >= 0 else None
        if not keep:
            blocks.append(parent)
            continue
        fields: dict = {"notice": piece.notice or notice_of(piece.text), "anchor": piece.anchor}
        if piece.kind is BlockKind.HEADING:
            level = piece.level or level
            fields["level"], parent = piece.level or level + 1, None
        elif piece.kind is BlockKind.ITEM:
            key = (piece.list_id, builder.heading if parent is None else parent)
            fields["list_start"] = lists.setdefault(key, len(builder.blocks))
            fields["ordered"] = piece.number is not None
            fields["bullet"] = "- " if piece.number is None else f"{piece.number}. "
        blocks.append(
            builder.add(
                piece.kind, piece.text, parent=parent, marks=piece.marks, line=piece.line, **fields
            )
        )
    return builder
