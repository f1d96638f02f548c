"""Fits one procedure into a budget, so that what is left can still be followed."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice, tee

from quoth.kinds.howto.outline import Outline, is_code
from quoth.kinds.howto.procedure import Procedure, is_warning
from quoth.selection.budget import Budget
from quoth.selection.context import announces, is_dangling
from quoth.signals.instruction import is_caution

_GIST = 60  # characters
_MOST_TRIED = 80  # sentences, in search of one that fits
_MOST_PASSED_OVER = 8  # further down a ranking only scraps still fit


class Cut:
    """Chooses rows of one procedure. Whatever is chosen of a step brings the step's warnings."""

    def __init__(self, outline: Outline, procedure: Procedure, budget: Budget) -> None:
        self._outline, self._table = outline, outline.table
        self._procedure, self._budget = procedure, budget
        self._step_of = {row: at for at, step in enumerate(procedure.steps) for row in step}
        self._warnings: dict[int, list[int]] = {}

    def warnings(self, at: int) -> list[int]:
        if at not in self._warnings:
            procedure, table = self._procedure, self._table
            own = [
                row
                for row in procedure.steps[at]
                if is_warning(table, row)
                or (is_caution(table.texts[row]) and not procedure.is_chatty)
            ]
            before = self._gist(procedure.before) if at == 0 else []
            after = self._gist(procedure.after) if at == len(procedure.steps) - 1 else []
            self._warnings[at] = before + own + after
        return self._warnings[at]

    def _gist(self, cautions: list[int]) -> list[int]:
        """The opening of each warning on the whole procedure. The rest may yield to the steps."""
        table = self._table
        return [row for row in cautions if table.start[row] - table.start[table.block[row]] < _GIST]

    def core(self, at: int) -> list[int]:
        """What one cannot do the step without: its orders, its first command, its warnings."""
        step, table = self._procedure.steps[at], self._table
        plain = [row for row in step if not is_warning(table, row)] or step
        orders = [row for row in plain if self._outline.instructs(row)]
        opening = [] if orders and self._procedure.is_prose else plain[:1]
        code = [row for row in step if is_code(table, row)]
        rows = [row for core in (*opening, *orders, *code[:1]) for row in self._joined(core)]
        return sorted({*rows, *self.warnings(at)})

    def _joined(self, row: int) -> list[int]:
        """A row with the command, list or caution that follows it, or with what leads to it."""
        table, step = self._table, self._procedure.steps[self._step_of[row]]
        place = bisect_left(step, row)
        if is_code(table, row):
            return step[max(place - 1, 0) : place + 1]
        leads_on = step[-1] != row and (
            is_code(table, step[place + 1]) or announces(table.texts[row])
        )
        is_cautioned = step[-1] != row and is_caution(table.texts[step[place + 1]])
        return step[place : place + 1 + (leads_on or is_cautioned)]

    def _unit(self, row: int) -> list[int]:
        """A row with what it is useless or unsafe without."""
        at = self._step_of[row]
        warned = self._procedure.steps[at][:1] if is_warning(self._table, row) else []
        return list(dict.fromkeys([*warned, *self._joined(row), *self.warnings(at)]))

    def _take_units(self, rows: Iterable[int], most_passed_over: int) -> None:
        budget = self._budget
        for row in rows:
            fits = row in budget.rows or self._table.words(row) <= budget.words
            most_passed_over -= not (fits and budget.take(self._unit(row)))
            if budget.is_spent or most_passed_over < 0:
                break

    def whole(self) -> bool:
        """Take all of it, if it fits. Of a chatty guide, that is each step without the chat."""
        procedure = self._procedure
        if not procedure.is_chatty:
            return self._budget.take([*procedure.before, *procedure.rows, *procedure.after])
        rows = []
        for at in range(len(procedure.steps)):
            core = self.core(at)
            leaned_on = (row - 1 for row in core if is_dangling(self._table.texts[row]))
            rows += [*core, *(row for row in leaned_on if self._step_of.get(row) == at)]
        return self._budget.take(dict.fromkeys(rows))

    def from_the_top(self, wanted: Iterable[int] = ()) -> None:
        """The first steps, as many as fit, after the `wanted` rows; then their explanations."""
        procedure, budget = self._procedure, self._budget
        for row in wanted:
            if row in self._step_of:
                budget.take(self._unit(row))
        for at in range(len(procedure.steps)):
            if not budget.take(core := self.core(at)):
                self._take_units(core, 0)
                break
            if at == 0:
                budget.take(self._gist(procedure.after))
        else:
            self._take_units(procedure.rows, _MOST_PASSED_OVER)
        self._at_least_one(procedure.rows)

    def by_importance(self, ranked: Iterable[int]) -> None:
        """The sentences that matter most, wherever they stand."""
        ranked, again = tee(ranked)
        self._take_units(islice(ranked, 1), 0)
        if self._budget.rows:
            self._budget.take(self._gist([*self._procedure.before, *self._procedure.after]))
        self._take_units(ranked, _MOST_PASSED_OVER)
        self._at_least_one(again)

    def _at_least_one(self, ranked: Iterable[int]) -> None:
        """The budget wins over a step's command, but never parts a step from its warning."""
        budget = self._budget
        if not budget.rows:
            choices = list(self._least(list(ranked)))
            if not any(map(budget.take, choices)):
                shortest = min(choices, key=len)
                budget.take(shortest, force=True)

    def _least(self, rows: list[int]) -> Iterator[list[int]]:
        prose = (row for row in rows if not is_code(self._table, row))
        plain = [row for row in prose if not is_warning(self._table, row)] or rows
        opening = [row for row in plain if self._opens_or_orders(row)] or plain
        for row in islice(opening, _MOST_TRIED):
            warnings = self.warnings(self._step_of[row])
            # "Never force it." is a step by itself.
            yield [row] if row in warnings else [row, *warnings]

    def _opens_or_orders(self, row: int) -> bool:
        return self._procedure.steps[self._step_of[row]][0] == row or self._outline.instructs(row)

    def omitted(self) -> list[int]:
        """The first row of each step that nothing was taken from."""
        taken = self._budget.rows.keys()
        return [step[0] for step in self._procedure.steps if taken.isdisjoint(step)]

    def is_shortened(self) -> bool:
        """Whether a step is given without one of its orders."""
        taken = self._budget.rows.keys()
        return any(
            not taken.isdisjoint(step) and not taken >= set(self.core(at))
            for at, step in enumerate(self._procedure.steps)
        )
