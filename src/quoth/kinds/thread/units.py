"""The rows that make one point stand alone: what it leans on, what it promises, and its code."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from quoth.document import BlockKind
from quoth.selection.context import announced, antecedents
from quoth.signals.chatter import asks, is_chatter, is_log, is_story
from quoth.signals.instruction import is_caution, is_instruction
from quoth.text.table import Table

_VERDICT = re.compile(
    r"\W*(?:(?:short answer|in short)\W+)?"
    r"(?:yes|no|nope|not (?:really|yet)|I think (?:so|not|it is))\W*$",
    re.I,
)
_SEQUENCE = re.compile(r"(?:then|next|finally|after that|now)\b", re.IGNORECASE)
_POINTS_AHEAD = re.compile(r"\b(?:this|these|here|following|below|example)\b", re.IGNORECASE)
_IF_SO = re.compile(
    r"if (?:so|not|yes|no|(?:it|you|they) (?:is|are|do|does|did|have)(?:n['’]t)?),", re.I
)
_WHETHER = re.compile(r"(?:is|are|does|do|did|has|have)\b", re.IGNORECASE)
_CHECKLIST = 3  # questions in a row
_UNFINISHED = (":", "：", ",")
_LEAST_WORDS = 3
_SAYS_ENOUGH = 5  # words: such a sentence is a point even without the prose that it promises
_CODE_WITHIN = 2  # sentences after the point, in its paragraph
_MOST_ITEMS = 6  # of a list that is not numbered
_LONGEST_CODE = 4000  # characters


@dataclass
class Unit:
    core: list[int]  # these go in together or not at all
    before: list[int] = field(default_factory=list)  # what it leans on, the nearest first
    after: list[list[int]] = field(default_factory=list)  # groups to add while they fit


def unit_of(table: Table, row: int) -> Unit | None:
    """None if the row makes no point."""
    text, follower = table.texts[row], _next(table, row)
    if table.kinds[row] == BlockKind.CODE:
        # Code comes with the sentence before it, if there is one worth quoting.
        is_alone = not _is_prose(table, row - 1, row) or is_chatter(table.texts[row - 1])
        return Unit([row]) if is_alone and _is_usable_code(table, row) else None
    if _VERDICT.match(text):
        return Unit([row], after=[[follower]] if _is_prose(table, follower, row) else [])
    if is_chatter(text):
        return _check(table, row) if asks(text) else None
    if _is_conditional(table, row, row - 1) and asks(table.texts[row - 1]):
        return Unit([row - 1, row], after=_code_after(table, row))
    before = antecedents(table, row)
    if before and is_chatter(table.texts[before[0]]) and is_story(table.texts[before[0]]):
        return None
    before = list(takewhile(lambda earlier: not is_chatter(table.texts[earlier]), before))
    if not before and _is_prose(table, row - 1, row) and _VERDICT.match(table.texts[row - 1]):
        before = [row - 1]
    has_code = follower >= 0 and table.kinds[follower] == BlockKind.CODE
    if text.endswith(_UNFINISHED) or (has_code and text[-1].isalnum()):
        return _with_promised(table, row, before)
    code = _code_after(table, row)
    if table.words(row) < _LEAST_WORDS and not code:
        # A word or two may answer a question, but only at the start of a post.
        if row and table.document[row - 1] == table.document[row] and not table.is_name[row - 1]:
            return None
        if _is_prose(table, follower, row):
            is_answer = text.endswith(".") and not is_chatter(table.texts[follower])
            return Unit([row, follower]) if is_answer else None
    if _is_prose(table, follower, row) and "instead" in table.texts[follower] and is_caution(text):
        return Unit([row], before, [[follower], *code])
    return Unit([row], before, code)


def _check(table: Table, row: int) -> Unit | None:
    """A question is something to look into if advice hangs on it, or if it is one of a list."""

    def asks_whether(other: int) -> bool:
        text = table.texts[other]
        return _is_prose(table, other, row) and bool(_WHETHER.match(text)) and asks(text)

    if _is_conditional(table, _next(table, row), row):
        return unit_of(table, row + 1)
    if not asks_whether(row):
        return None
    before = takewhile(asks_whether, range(row - 1, -1, -1)[:_MOST_ITEMS])
    after = takewhile(asks_whether, range(row + 1, len(table))[:_MOST_ITEMS])
    others = [[other] for other in (*before, *after)]
    return Unit([row], after=others) if len(others) + 1 >= _CHECKLIST else None


def _is_conditional(table: Table, row: int, question: int) -> bool:
    """Whether a row is the "if so" that follows a sentence of its own writer's."""
    is_there = _is_prose(table, row, question) and _is_prose(table, question, row)
    return is_there and bool(_IF_SO.match(table.texts[row])) and not is_chatter(table.texts[row])


def whole_procedure(table: Table, row: int) -> list[int]:
    """The steps that `row` is one of, or announces. Empty if there are none."""
    return _numbered_steps(table, row) or _run_of_instructions(table, row)


def _run_of_instructions(table: Table, row: int) -> list[int]:
    def is_step(other: int) -> bool:
        if not _is_prose(table, other, row) or table.words(other) < _LEAST_WORDS:
            return False
        return is_instruction(table.texts[other]) and not is_chatter(table.texts[other])

    if not is_step(row):
        return []
    before = list(takewhile(is_step, range(row - 1, -1, -1)))
    steps = [*reversed(before), *takewhile(is_step, range(row, len(table)))]
    # Several pieces of advice in a row are no procedure: something must put them in order.
    is_ordered = any(_SEQUENCE.match(table.texts[step]) for step in steps)
    return steps if is_ordered else []


def _numbered_steps(table: Table, row: int) -> list[int]:
    """Each step's first sentence and its code."""
    first = row + 1 if table.texts[row].endswith(":") and _next(table, row) >= 0 else row
    block = table.block_of(first)
    if not (block.kind == BlockKind.ITEM and block.ordered):
        return []
    start, end = table.document.searchsorted([table.document[row], table.document[row] + 1])
    steps = {
        other
        for other in range(start, end)
        if table.block[other] == other and table.block_of(other).list_start == block.list_start
    }
    code = (r for r in range(start, end) if table.kinds[r] == BlockKind.CODE)
    return sorted([*steps, *(r for r in code if table.parent[r] in steps)])


def _with_promised(table: Table, row: int, before: list[int]) -> Unit | None:
    follower = _next(table, row)
    if follower < 0:
        is_empty = table.words(row) < _SAYS_ENOUGH and (
            table.words(row) < _LEAST_WORDS or _POINTS_AHEAD.search(table.texts[row])
        )
        return None if is_empty else Unit([row], before)
    if table.kinds[follower] == BlockKind.CODE:
        return Unit([row, follower], before) if _is_usable_code(table, follower) else None
    if table.kinds[follower] != BlockKind.PARAGRAPH:
        items = [[r] for r in announced(table, row) if table.block[r] == r]
        return Unit([row, follower], before, items[1:_MOST_ITEMS])
    promised = table.texts[follower]
    is_kept = not (promised.endswith(_UNFINISHED) or is_chatter(promised))
    if table.words(row) >= _SAYS_ENOUGH:
        return Unit([row], before, [[follower]] * is_kept)
    return Unit([row, follower], before) if is_kept else None


def _code_after(table: Table, row: int) -> list[list[int]]:
    """The code that follows the row's paragraph closely, with any sentence that announces it."""
    if BlockKind.CODE not in table.kinds[row + 1 : row + _CODE_WITHIN + 2]:
        return []
    for later in range(row + 1, row + _CODE_WITHIN + 2):
        if _next(table, later - 1) < 0:
            break
        if table.kinds[later] == BlockKind.CODE:
            is_announced = later - 1 > row and not table.texts[later - 1].endswith(".")
            return [[later - 1] * is_announced + [later]] if _is_usable_code(table, later) else []
        if table.block[later] != table.block[row] and not table.texts[later].endswith(":"):
            break
    return []


def _next(table: Table, row: int) -> int:
    """The row after this one, if it is of the same post and may be quoted; else -1."""
    is_there = row + 1 < len(table) and table.document[row + 1] == table.document[row]
    return row + 1 if is_there and table.quotable[row + 1] else -1


def _is_prose(table: Table, row: int, neighbour: int) -> bool:
    is_there = row >= 0 and table.document[row] == table.document[neighbour]
    return bool(is_there and table.is_prose[row])


def _is_usable_code(table: Table, row: int) -> bool:
    return len(table.texts[row]) <= _LONGEST_CODE and not is_log(table.texts[row])
