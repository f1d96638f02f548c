"""Turns chosen rows into an answer's picks and details."""

from collections.abc import Callable, Iterator
from typing import Any

from quoth.answer import Role
from quoth.document import BlockKind
from quoth.kinds.howto.cutting import Cut
from quoth.kinds.howto.needs import as_picks, listed_needs, named_needs, stated_needs
from quoth.kinds.howto.outline import Outline, is_code
from quoth.kinds.howto.procedure import Procedure, is_warning
from quoth.selection.budget import Budget
from quoth.selection.citation import location
from quoth.selection.draft import Pick
from quoth.text.table import Table


def role_of(table: Table, row: int) -> Role:
    if is_code(table, row):
        return "code"
    is_notice = is_warning(table, row) or table.block_of(row).notice == "deprecated"
    return "warning" if is_notice else "step"


def need_picks(outline: Outline, procedure: Procedure) -> list[Pick]:
    if rows := procedure.needs or listed_needs(outline, procedure):
        return as_picks(outline.table, rows)
    stated = stated_needs(outline, procedure)
    if stated or BlockKind.CODE in outline.table.kinds[procedure.first : procedure.last + 1]:
        return stated
    return named_needs(outline.table, filter(outline.instructs, procedure.rows))


def step_picks(
    table: Table, procedure: Procedure, budget: Budget, score: Callable[[int], float]
) -> Iterator[Pick]:
    def cautions(rows: list[int]) -> list[Pick]:
        return [Pick(row, "warning", score(row)) for row in rows if row in budget.rows]

    yield from cautions(procedure.before)
    for number, step in enumerate(procedure.steps, 1):
        for row in step:
            if row in budget.rows:
                yield Pick(row, role_of(table, row), score(row), item=number)
    yield from cautions(procedure.after)


def what_was_cut(table: Table, procedure: Procedure, cut: Cut) -> dict[str, Any]:
    details: dict[str, Any] = {}
    if omitted := cut.omitted():
        details["omitted_steps"] = {"count": len(omitted), "location": location(table, omitted[0])}
    elif cut.is_shortened():
        details["note"] = f"Some steps were shortened: see {location(table, procedure.first)}"
    return details
