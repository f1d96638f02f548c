"""The rows that a sentence cannot be understood without."""

import re

from quoth.document import BlockKind
from quoth.text.table import Table

_DANGLING = re.compile(
    r"""[("“]?(?:
        (?!It(?:\sis|\swas|['’]s|\s(?:may|might|can|would)\sbe)\s(?:\w+ly\s|also\s|not\s|often\s)?
            (?:an?\s\w+\s)?\w+\s(?:to|that)\b)                      # "It is easy to ..."
        (?!This\s(?:document|section|chapter|page|guide|manual|article|tutorial|module)\b)
        (?:It|Its|This|These|Those|That|They|Their|Such|He|She|His|Her|Doing\sso
          |However|But|Otherwise|Instead|Therefore|Thus|Hence|Consequently|Alternatively|Conversely
          |For\s(?:example|instance|this\sreason)|In\s(?:this|that|such\sa|either)\scase
          |In\s(?:contrast|other\swords)|As\sa\sresult|If\s(?:so|not)(?=,)|To\sdo\s(?:so|this|that)
          |The\s(?:latter|former)|Another|On\sthe\sother\shand)
        |(?:[\w,]++\s){1,5}this\s(?:is|has|was|can|will|would|means|does|may|makes|allows)
    )\b""",
    re.VERBOSE,
)
_POINTS_AHEAD = re.compile(r"\b(?:the following|as follows)\b", re.IGNORECASE)
_MOST_ANTECEDENTS = 2
_LISTED = (BlockKind.ITEM, BlockKind.ROW, BlockKind.CAPTION)


def is_dangling(text: str) -> bool:
    """Whether a sentence opens on a word that points back to the one before."""
    return _DANGLING.match(text) is not None


def announces(text: str) -> bool:
    """Whether a sentence promises a list or code."""
    return text.endswith((":", "：", "..."))


def antecedents(table: Table, row: int) -> list[int]:
    """The earlier rows that `row` leans on, the nearest first."""
    found: list[int] = []
    while len(found) < _MOST_ANTECEDENTS:
        earlier, first = row - 1, table.section.item(row)
        while earlier >= first and table.kinds[earlier] == BlockKind.INDEX:
            earlier -= 1
        if not (earlier >= first and table.quotable[earlier]):
            break
        if table.kinds[row] == BlockKind.CODE:
            leans = table.kinds[earlier] != BlockKind.CODE and announces(table.texts[earlier])
        else:
            leans = is_dangling(table.texts[row]) or (
                table.kinds[earlier] == BlockKind.CODE and table.texts[row][0].islower()
            )
        if not leans:
            break
        found.append(row := earlier)
    return found


def announced(table: Table, row: int) -> list[int]:
    """The list, table or code that `row` promises, in reading order."""
    text = table.texts[row]
    is_plain = announces(text)
    points_ahead = "follow" in text.lower() and _POINTS_AHEAD.search(text)
    if table.kinds[row] == BlockKind.CODE or not (is_plain or points_ahead):
        return []
    first = row + 1
    while first < len(table) and table.kinds[first] == BlockKind.INDEX:
        first += 1
    if first == len(table) or table.document[first] != table.document[row]:
        return []
    # Without a colon, the next item of the row's own list is no promised list.
    is_sibling = table.kinds[row] in _LISTED and table.parent[first] != table.block[row]
    if is_sibling and not is_plain:
        return []
    if table.kinds[first] in _LISTED or (is_plain and table.kinds[first] == BlockKind.TERM):
        rows = _whole_list(table, first, is_own=is_sibling)
    elif table.is_name[first] or not (is_plain or table.kinds[first] == BlockKind.CODE):
        rows = range(0)
    else:
        rows = range(first, table.block_rows(first).stop)
    return [row for row in rows if table.quotable[row]]


def _whole_list(table: Table, first: int, *, is_own: bool) -> range:
    """The rows from `first` to the end of its list or table, with all that hangs under them.

    An item promises the rest of its own list only up to the next item that makes a promise.
    """
    listed = (BlockKind.TERM,) if table.kinds[first] == BlockKind.TERM else _LISTED
    list_start = table.block_of(first).list_start
    end = first
    while end < len(table) and table.document[end] == table.document[first]:
        is_member = table.kinds[end] in listed and table.block_of(end).list_start == list_start
        if not (is_member or table.parent[end] >= first or table.kinds[end] == BlockKind.INDEX):
            break
        if is_own and is_member and announces(table.texts[end]):
            return range(first, table.block.item(end))
        end += 1
    return range(first, end)
