"""The two baselines that serve every kind."""

import numpy as np

from quoth.answer import Role
from quoth.kinds.task import Task
from quoth.selection.budget import Budget
from quoth.selection.draft import Draft, Outcome, Pick
from quoth.selection.greedy import fill
from quoth.signals.centrality import lexrank as centrality
from quoth.signals.position import sentence_numbers

_USUAL_WORDS = 120
_ROLES: dict[str | None, Role] = {"howto": "step", "define": "detail", "headline": "headline"}


def lead(task: Task) -> Outcome:
    """Every document's first sentence, then every second one, and so on."""
    return _by_score(task, "lead", 1 / (1 + sentence_numbers(task.table).clip(0)))


def lexrank(task: Task) -> Outcome:
    """The sentences that most others resemble (Erkan and Radev 2004)."""
    return _by_score(task, "lexrank", centrality(task.table))


def _by_score(task: Task, signal: str, scores: np.ndarray) -> Outcome:
    table, request = task.table, task.request
    rows = np.flatnonzero(table.is_prose)
    if not len(rows):
        return task.nothing_found()
    budget = Budget.of(request, table, _USUAL_WORDS)
    if request.kind == "headline":
        budget.sentences = request.sentences or 1
    chosen = fill(budget, rows[np.argsort(-scores[rows], kind="stable")], context=False)
    role = _ROLES.get(request.kind, "point")
    picks = [Pick(row, role, scores[row]) for row in sorted(chosen)]
    return Draft(table, picks, explain=lambda row: {signal: round(float(scores[row]), 4)})
