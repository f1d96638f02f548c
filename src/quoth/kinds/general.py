"""Why, which, and anything else: the sentences that answer, with what they need around them."""

from quoth.kinds.locate import Search
from quoth.kinds.task import Task
from quoth.selection.budget import Budget
from quoth.selection.draft import Draft, Outcome, points
from quoth.selection.greedy import fill


def answer(task: Task) -> Outcome:
    table = task.table
    if not table.quotable.any():
        return task.nothing_found()
    search = Search(table, task.question, task.shelf.index)
    if reason := search.no_answer():
        return reason
    ranking = search.ranking
    rows = fill(
        Budget.of(task.request, table, 120), ranking.rows[ranking.scores > ranking.scores[0] - 2]
    )
    return Draft(table, points(table, rows, ranking.score_of), explain=ranking.explain)
