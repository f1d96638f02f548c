"""Finds a procedure that is spread over subheadings."""

import re

from quoth.kinds.howto import headings
from quoth.kinds.howto.lists import is_needs_label, listed
from quoth.kinds.howto.outline import STEP_NUMBER, Outline
from quoth.kinds.howto.procedure import Procedure, is_warning, with_cautions
from quoth.signals.instruction import is_instruction

_OF_HEADINGS = 0.6  # the least share of headings, or of their first sentences, that give an order
_LEAST_STAGES = 3  # unless they are numbered
_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)+\.?\s+")


def staged(outline: Outline, rows: range) -> Procedure | None:
    """The subheadings of `rows` as a procedure, if they are stages and not rival ways."""
    table = outline.table
    names = {row: _SECTION_NUMBER.sub("", table.texts[row], 1) for row in outline.subheadings(rows)}
    stages = [
        row
        for row, name in names.items()
        if not (headings.ASIDE.match(name) or is_needs_label(name))
    ]
    numbered = [row for row in stages if _is_stage(names[row])]
    if len(numbered) >= 2:
        stages = numbered
    elif len(stages) < 2 or sum(bool(headings.ALTERNATIVE.match(names[r])) for r in stages) > 1:
        return None
    elif not _are_parts(outline, [names[row] for row in stages], stages[0]):
        orders = [row for row in stages if _is_order(names[row])]
        if len(orders) < max(_LEAST_STAGES, _OF_HEADINGS * len(stages)):
            return None
        stages = [row for row in stages if orders[0] <= row <= orders[-1]]
    steps = [step for row in stages for step in _stage(outline, row)]
    openings = [step[:1] for step in steps]
    has_orders = len(numbered) >= 2 or outline.instructing_share(openings) >= _OF_HEADINGS
    return with_cautions(outline, Procedure(steps)) if len(steps) > 1 and has_orders else None


def _are_parts(outline: Outline, names: list[str], first: int) -> bool:
    """Whether headings begin with a preparation, or are plain nouns under the name of a task."""
    are_nouns = len(names) >= _LEAST_STAGES and not any(map(headings.TASK.match, names))
    return bool(
        headings.FIRST_STAGE.match(names[0])
        or (are_nouns and headings.TASK.match(outline.name(first)))
    )


def _is_stage(name: str) -> bool:
    """True for "Step 2" and "2. Cut the board", but "2. Introduction" is a chapter."""
    number = STEP_NUMBER.match(name)
    return number is not None and (number[1] is not None or _is_order(name))


def _is_order(name: str) -> bool:
    return " " in name and not headings.OWN_GOAL.match(name) and is_instruction(name)


def _stage(outline: Outline, heading: int) -> list[list[int]]:
    """A stage is one step, unless it numbers its own. A heading with no text is the step itself."""
    runs = outline.runs(outline.under(heading))
    numbered = [run for run in runs if run.is_numbered and listed(outline, run)]
    if len(numbered) == 1:
        before = [row for run in runs if run.first < numbered[0].first for row in run.rows]
        after = [row for run in runs if run.first > numbered[0].last for row in run.rows]
        steps = [list(entry) for entry in numbered[0].entries]
        steps[0][:0] = [row for row in before if is_warning(outline.table, row)]
        steps[-1] += after
        return steps
    rows = [row for run in runs for row in run.rows]
    return [rows or [heading]]
