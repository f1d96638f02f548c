"""Finds the titles, headings and lists that an author typed, and did not mark up."""

import re

from quoth.document import BlockKind, Mark
from quoth.readers.html.pieces import Piece
from quoth.readers.layout import MARKER

_BOLD_HEADING = 80  # characters
_SURE_HEADING = 250  # of a question, or of a line that links lead to
_STYLED = 0.9  # of a signature's characters are bold or italic
_BETWEEN_STEPS = 5  # blocks, such as code, from one typed number to the next
_TITLE_REACH = 4  # blocks from the top of the page
_TYPED_KINDS = (BlockKind.PARAGRAPH, BlockKind.ITEM)


def read_typed_structure(pieces: list[Piece], *, is_page: bool = False) -> None:
    """In a post, which is no page, a question in bold must stay quotable."""
    target = ""
    for piece in pieces[:-1]:
        is_free = piece.kind is BlockKind.PARAGRAPH and piece.holder < 0 and not piece.notice
        target = piece.target or target  # a second line of a heading has the first's
        if is_free and piece.marks and _is_heading(piece, is_page, bool(target)):
            piece.kind, piece.anchor = BlockKind.HEADING, target if is_page else ""
        else:
            target = ""
    _typed_lists(pieces)


def _is_heading(piece: Piece, is_page: bool, is_target: bool) -> bool:
    """Every heading of a kind must be found, or its text would go under the one before."""
    text = piece.text
    if len(text) > _SURE_HEADING or 2 * piece.linked > len(text):
        return False
    bold = _length(piece, "strong")
    is_bold = bold >= len(text.rstrip(": "))
    if is_page and is_bold and (text[-1] == "?" or (is_target and MARKER.match(text))):
        return True
    if text[-1] in ".!,?":
        return False
    if is_page and is_target and any(m.kind == "strong" and not m.start for m in piece.marks):
        return bold + _length(piece, "emphasis") >= _STYLED * (len(text) - text.count(" "))
    return is_bold and len(text) <= _BOLD_HEADING and not piece.linked


def _length(piece: Piece, kind: str) -> int:
    return sum([mark.end - mark.start for mark in piece.marks if mark.kind == kind])


def find_title(kept: list[Piece], title: str) -> Piece | None:
    """The opening heading, if it repeats the `title`. A plain line that does is made one."""
    for at, piece in enumerate(kept[:_TITLE_REACH]):
        if piece.kind is BlockKind.HEADING:
            return piece if not at and piece.level and piece.text in (title or piece.text) else None
        is_line = piece.kind in (BlockKind.PARAGRAPH, BlockKind.CAPTION) and piece.holder < 0
        if is_line and len(kept) > _TITLE_REACH and piece.text in (title, title.partition(": ")[2]):
            if any(other.level == 1 for other in kept):
                for other in kept:
                    other.level += other.level > 0
            piece.kind, piece.level = BlockKind.HEADING, 1
            return piece
    return None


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
