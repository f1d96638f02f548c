"""An answer that is no procedure: one command, option or function, with what belongs to it."""

import re

from quoth.document import BlockKind
from quoth.kinds.howto import headings
from quoth.kinds.howto.outline import Outline, is_code
from quoth.kinds.howto.procedure import is_warning
from quoth.readers.layout import ends_sentence

_MENU_PATH = re.compile(r" [-–>→] [A-Z]")
_TITLE = re.compile(r"(?:[A-Za-z'’,-]+ ){5}")
_NEAR = 12  # rows after a sentence in which its example may stand
_LONGEST_EXAMPLE = 60  # words
_LONGEST_LABEL = 5  # words
_OPENING = 6  # rows under a heading in which a notice speaks of all that follows


def notices(outline: Outline, row: int) -> list[int]:
    """Where the entry, or what it is part of, is called deprecated; and the row's own warning."""
    table = outline.table
    found = []
    for name in table.ancestors(row):
        if table.is_name[name] and name + 1 < len(table) and table.above[name + 1] == name:
            rows = outline.section(name + 1)
            is_entry = table.kinds[name] == BlockKind.TERM
            marked = table.notice[rows.start : rows.stop] == "deprecated"
            marked = marked if is_entry else marked[:_OPENING]
            found += (rows.start + marked.nonzero()[0][:1]).tolist()
    following = table.block_rows(row).stop
    following += following < len(table) and is_code(table, following)
    if following in outline.section(row) and is_warning(table, following):
        rest = table.block_rows(following)
        # A label such as "Warning" may be a sentence of its own.
        found += rest[: 1 + (table.tokens.lengths[following] < 3)]
    return [notice for notice in found if table.quotable[notice] and notice != row]


def is_label(outline: Outline, row: int) -> bool:
    """Whether a paragraph is a few words without a verb or a stop, as under a picture."""
    table = outline.table
    return (
        table.texts[row][-1].isalpha()
        and table.kinds[row] == BlockKind.PARAGRAPH
        and table.tokens.lengths.item(row) <= _LONGEST_LABEL
        and not (table.is_described(row) or outline.instructs(row))
    )


def opening(outline: Outline, row: int) -> list[int]:
    """The first sentence of the description that holds `row`: it says what the thing does."""
    if not outline.table.is_described(row):
        return []
    # A term of many plain words is the title of a side note, which opens on generalities.
    rows = () if _TITLE.match(outline.name(row)) else outline.section(row)[:_OPENING]
    return [first for first in rows if outline.table.quotable[first]][:1]


def example(outline: Outline, row: int) -> list[int]:
    """The code that shows `row` in use, after the sentence that introduces it."""
    table = outline.table
    if is_code(table, row):
        return []
    end = row + _NEAR if table.is_described(row) else table.block_rows(row).stop + 1
    for code in range(row + 1, min(end, outline.section(row).stop)):
        if is_code(table, code) and table.quotable[code]:
            is_short = table.words(code) <= _LONGEST_EXAMPLE
            is_led = table.quotable[code - 1] and not ends_sentence(table.texts[code - 1])
            return [code - 1, code][not is_led :] if is_short else []
    return []


def completion(outline: Outline, row: int) -> list[int]:
    """The code that finishes a sentence such as "To list them, type"."""
    table = outline.table
    is_led = row + 1 < len(table) and is_code(table, row + 1) and not is_code(table, row)
    return example(outline, row) if is_led and not ends_sentence(table.texts[row]) else []


def means(outline: Outline, row: int) -> list[int]:
    """After a sentence that only states the matter, the first one that says what to do."""
    table = outline.table
    if is_code(table, row) or table.is_described(row) or outline.instructs(row):
        return []
    for later in range(row + 1, min(row + _NEAR, outline.section(row).stop)):
        if table.quotable[later] and (outline.instructs(later) or is_code(table, later)):
            return [later]
    return []


def access(outline: Outline, row: int) -> list[int]:
    """If `row` opens the description of a menu command or tool, the line that says where it is."""
    table, rows = outline.table, outline.section(row)
    if row - rows.start > _OPENING:
        return []
    for label in range(row + 1, min(rows.stop + 1, row + 2 * _NEAR, len(table) - 1)):
        is_own = label in rows or table.above[label] == table.above[row]
        if is_own and headings.ACCESS.match(table.texts[label]):
            ways = range(label + 1, min(label + _OPENING, outline.section(label).stop))
            return [
                way for way in ways if table.quotable[way] and _MENU_PATH.search(table.texts[way])
            ][:1]
    return []
