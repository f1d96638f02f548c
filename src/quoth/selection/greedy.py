"""Fills a budget from the best row down."""

from collections.abc import Iterable

from quoth.selection.budget import Budget
from quoth.selection.context import announced, antecedents
from quoth.selection.repeats import Said

# Far down a ranking only scraps still fit, and they would be padding.
_MOST_PASSED_OVER = 12


def take_with_context(budget: Budget, row: int) -> bool:
    """Choose `row` if it fits, then as much of its context as fits. The budget wins over context.

    A list that is cut short misleads, so a sentence that promises one comes with all of it or
    not at all. Only the first choice may bring a part, or stand alone.
    """
    table = budget.table
    promised = announced(table, row)
    if not budget.take([row, *promised]) and (budget.rows or not budget.take([row])):
        return False
    budget.take_while_fitting(promised[:1])
    budget.take_while_fitting(antecedents(table, row))
    budget.take_while_fitting(promised)
    return True


def fill(budget: Budget, ranked: Iterable[int], *, context: bool = True) -> list[int]:
    """Take rows that fit and repeat nothing; return every chosen row, in the order of choice.

    If no row fits, the best one is given whole.
    """
    said = Said(budget.table)
    for row in budget.rows:
        said.add(row)
    best, passed_over = None, 0
    for row in map(int, ranked):
        if budget.is_spent or passed_over > _MOST_PASSED_OVER:
            break
        if row in budget.rows:
            continue
        if budget.rows and budget.table.words(row) > budget.words:
            passed_over += 1
            continue
        if said.repeats(row):
            continue
        best = row if best is None else best
        known = len(budget.rows)
        if take_with_context(budget, row) if context else budget.take([row]):
            for chosen in budget.taken_since(known):
                said.add(chosen)
        else:
            passed_over += 1
    if not budget.rows and best is not None:
        budget.take([best], force=True)
    return list(budget.rows)
