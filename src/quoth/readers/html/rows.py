"""What a table row is: data, a term with its description, or only layout."""

from selectolax.lexbor import LexborNode

from quoth.document import BlockKind
from quoth.readers.html.pieces import Piece, joined

_TERM_CELL = 80  # characters: a first cell this short names what its row describes
_HEADER_LINES = 3  # in one header cell


def shape_row(pieces: list[Piece], start: int, cells: list[tuple[LexborNode, int]]) -> bool:
    """Reshape the row that `pieces` end with, and return whether any were merged.

    `cells` are those that have text, with the number of pieces in each.
    """
    row = pieces[start:]
    is_header = all(cell.tag == "th" for cell, _ in cells)
    if is_header and len(row) <= _HEADER_LINES * len(cells):
        pieces[start:] = [_line(row, BlockKind.CAPTION)]
        return True
    if len(cells) < 2:
        return False
    is_entry = cells[0][0].attrs.get("class") == "hdlist1"  # AsciiDoc's
    kinds = {piece.kind for piece in row}
    if len(row) == len(cells) and kinds == {BlockKind.PARAGRAPH} and not is_entry:
        is_field = len(row) == 2 and cells[0][0].tag == "th" and row[0].text.endswith(":")
        pieces[start:] = [_line(row, BlockKind.ROW, " " if is_field else " | ")]
        return True
    is_name = cells[0][1] == 1 and len(row[0].text) <= _TERM_CELL
    if is_entry or (
        is_name and row[0].kind is BlockKind.PARAGRAPH and BlockKind.HEADING not in kinds
    ):
        names = cells[0][1]
        pieces[start : start + names] = [joined(row[:names], "\n")]
        pieces[start].kind = BlockKind.TERM
        for piece in row[names:]:
            is_free = piece.holder < start + names
            piece.holder = start if is_free else piece.holder - names + 1
        return names > 1
    return False


def _line(row: list[Piece], kind: BlockKind, separator: str = " | ") -> Piece:
    piece = joined(row, separator)
    piece.kind, piece.list_id, piece.level = kind, -1, 0
    piece.text = piece.text.replace("\n", " ")
    return piece
