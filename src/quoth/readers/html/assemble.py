"""Builds a document from the pieces that were kept."""

from quoth.document import BlockKind
from quoth.readers.builder import Builder
from quoth.readers.html.pieces import Piece
from quoth.readers.layout import notice_of

_BOLD_HEADING = 80  # characters


def mark_bold_headings(pieces: list[Piece]) -> None:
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
