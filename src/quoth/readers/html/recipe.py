"""Finds a recipe's lists, which are too short to count as prose and often lie beside it."""

import re
from collections.abc import Iterator
from itertools import islice

from quoth.document import BlockKind
from quoth.readers.html.names import Role
from quoth.readers.html.pieces import Piece, Region, covered, joined
from quoth.readers.layout import ends_sentence

_NUMBER = r"[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞/⁄.,–\- ]{0,10}+"
_UNIT = (
    r"(?:cups?|t(?:ea|able)spoons?|tb?sps?|tbs|grams?|k?g|ml|l|lit(?:re|er)s?|oz|ounces?|lbs?"
    r"|pounds?|cloves?|pinch|cans?|large|medium|small)\b\.?"
)
AMOUNT_ALONE = re.compile(rf"{_NUMBER}(?:{_UNIT})?", re.IGNORECASE)
_MEASURED = re.compile(rf"\W{{0,2}}{_NUMBER}(?:\| )?{_UNIT}", re.IGNORECASE)
_INGREDIENTS = re.compile(r"\W*(?:\w+ )?ingredients?\b|(?:what )?you(?:.ll| will) need", re.I)
_STEPS = re.compile(
    r"\W*(?:\w+ )?(?:instructions?|directions?|method|preparation|steps)\W*$|how to make", re.I
)
_LABEL = 40  # characters
_ENTRY = 160  # characters: a longer piece is no ingredient
_MIN_MEASURED = 2
_GAP = 8  # pieces without a measure, such as "salt", that a list may hold in a row
_REACH = 25  # pieces between a heading and its list, or between the two lists
_MOST_LISTS = 50  # each costs a search of the page; with more, recipes are its main text anyway
_LIST_IDS = 1 << 30  # above those of real lists


def recipe_pieces(pieces: list[Piece], regions: list[Region], kept: list[bool]) -> list[int]:
    """Which pieces are ingredients, steps or their headings. Makes those items and headings."""
    found: list[int] = []
    for first, last in islice(_measured_runs(pieces, kept), _MOST_LISTS):
        start, end = _whole_list(pieces, regions, first, last)
        label = _label_before(pieces, start)
        has_steps = any(_is_label(piece, _STEPS) for piece in pieces[end : end + _REACH])
        if label is None and not has_steps and pieces[first].kind is not BlockKind.ITEM:
            continue
        found += range(start if label is None else label, end)
        found += _steps(pieces, regions, end)
        if label is not None:
            _make_heading(pieces[label])
        _make_items(pieces, kept, start, end)
    marked = [region for region in regions if region.role in (Role.RECIPE, Role.INGREDIENTS)]
    if found or any(region.role is Role.INGREDIENTS for region in marked):
        found += [at for at, inside in enumerate(covered(marked, len(pieces))) if inside]
    return [at for at in found if kept[at]]


def _measured_runs(pieces: list[Piece], kept: list[bool]) -> Iterator[tuple[int, int]]:
    run: list[int] = []
    for at, piece in enumerate(pieces):
        if kept[at] and len(piece.text) <= _ENTRY and _MEASURED.match(piece.text):
            if run and (at - run[-1] > _GAP or not all(map(_is_entry, pieces[run[-1] : at]))):
                if len(run) >= _MIN_MEASURED:
                    yield run[0], run[-1]
                run = []
            run.append(at)
    if len(run) >= _MIN_MEASURED:
        yield run[0], run[-1]


def _is_label(piece: Piece, pattern: re.Pattern[str]) -> bool:
    return len(piece.text) <= _LABEL and not piece.linked and bool(pattern.match(piece.text))


def _is_entry(piece: Piece) -> bool:
    return len(piece.text) <= _ENTRY and not _is_label(piece, _STEPS)


def _whole_list(
    pieces: list[Piece], regions: list[Region], first: int, last: int
) -> tuple[int, int]:
    """Widen a run to the entries without a measure that share its element."""
    holder = next((r for r in regions if r.start <= first and last < r.end), None)
    low, high = (holder.start, holder.end) if holder else (0, len(pieces))

    def belongs(piece: Piece, like: Piece) -> bool:
        if piece.kind is BlockKind.ITEM and piece.list_id == like.list_id:
            return True
        is_short = _is_entry(piece) and not ends_sentence(piece.text)
        return piece.kind is like.kind and is_short and not _is_label(piece, _INGREDIENTS)

    start, end = first, last + 1
    while start > max(low, first - _REACH) and belongs(pieces[start - 1], pieces[first]):
        start -= 1
    while end < min(high, last + _REACH) and belongs(pieces[end], pieces[last]):
        end += 1
    return start, end


def _label_before(pieces: list[Piece], start: int) -> int | None:
    for at in range(start - 1, max(-1, start - _REACH), -1):
        if _is_label(pieces[at], _INGREDIENTS):
            return at
        if not _is_entry(pieces[at]):
            break
    return None


def _steps(pieces: list[Piece], regions: list[Region], after: int) -> range:
    """From the ingredients' end to that of the steps, if a heading for those follows."""
    ahead = range(after, min(after + _REACH, len(pieces)))
    label = next((at for at in ahead if _is_label(pieces[at], _STEPS)), None)
    if label is None:
        return range(0)
    _make_heading(pieces[label])
    first = next((at for at in range(label, ahead.stop) if ends_sentence(pieces[at].text)), label)
    ends = (r.end for r in regions if r.start <= label and first < r.end)
    end, level = next(ends, len(pieces)), pieces[label].level or 6
    end = next((at for at in range(first + 1, end) if 0 < pieces[at].level <= level), end)
    return range(after, end)


def _make_heading(piece: Piece) -> None:
    if piece.kind in (BlockKind.PARAGRAPH, BlockKind.CAPTION):
        piece.kind = BlockKind.HEADING


def _make_items(pieces: list[Piece], kept: list[bool], start: int, end: int) -> None:
    entry = None
    for at in range(start, end):
        piece = pieces[at]
        if piece.kind is BlockKind.ROW:
            piece.kind, piece.marks = BlockKind.PARAGRAPH, []
            piece.text = piece.text.replace(" | ", " ")
        if piece.kind is not BlockKind.PARAGRAPH or piece.holder >= 0 or piece.text[-1] == ":":
            entry = None
        elif entry and AMOUNT_ALONE.fullmatch(entry.text):
            joined([entry, piece], " ")
            kept[at] = False
        else:
            entry = piece
            piece.kind, piece.list_id = BlockKind.ITEM, _LIST_IDS + start
