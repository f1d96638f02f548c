"""Turns chosen rows into an answer's picks and details."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from quoth.answer import Role
from quoth.document import BlockKind
from quoth.kinds.howto.cutting import Cut
from quoth.kinds.howto.needs import as_picks, listed_needs, named_needs
from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.procedure import Procedure, is_warning
from quoth.selection.budget import Budget
from quoth.selection.citation import location, section
from quoth.selection.draft import Pick
from quoth.text.table import Table

_MOST_WAYS = 4


def role_of(table: Table, row: int) -> Role:
    if table.kind[row] == BlockKind.CODE.value:
        return "code"
    is_notice = is_warning(table, row) or table.block_of(row).notice == "deprecated"
    return "warning" if is_notice else "step"


def need_picks(outline: Outline, procedure: Procedure, budget: Budget) -> list[Pick]:
    table = outline.table
    if rows := procedure.needs or listed_needs(outline, procedure):
        return as_picks(table, rows)
    given = [row for row in procedure.rows if row in budget.rows or not procedure.is_chatty]
    return named_needs(table, given)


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


def other_ways(table: Table, chosen: Procedure, others: Iterable[Procedure]) -> dict[str, Any]:
    """Each other way by its heading, or by its page's title if it stands on another page."""
    ways: dict[str, str] = {}
    for other in others:
        row, page = other.first, table.document_of(other.first)
        names = section(table, row)
        if table.section[row] == table.section[chosen.first]:
            title = table.texts[row - 1] if table.texts[row - 1].endswith(":") else ""
        elif page.id == table.document_of(chosen.first).id:
            title = names[-1] if names else ""
        else:
            is_generic = not names or len(names[-1].split()) < 3 or other.needs
            title = (page.title or page.id) if is_generic else names[-1]
        if title:
            ways.setdefault(location(table, row), " ".join(title.split()).rstrip(":"))
    listed = [{"title": title, "location": place} for place, title in ways.items()]
    return {"other_ways": listed[:_MOST_WAYS]} if listed else {}
