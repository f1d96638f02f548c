"""Answers from what the search finds: a procedure if it finds one, else entries and sentences."""

from collections.abc import Iterator
from itertools import islice

from quoth.kinds.general import USUAL_WORDS, best_sentences
from quoth.kinds.howto import entries
from quoth.kinds.howto.cutting import Cut
from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.places import procedure_at
from quoth.kinds.howto.procedure import Procedure
from quoth.kinds.howto.writing import need_picks, other_ways, role_of, step_picks, what_was_cut
from quoth.kinds.locate import Search
from quoth.kinds.task import Task
from quoth.request import Request
from quoth.selection.budget import Budget
from quoth.selection.draft import Draft, Pick
from quoth.selection.greedy import fill
from quoth.selection.order import by_section

# How far behind the best a sentence may score, for its procedure to be given or pointed to.
_PROCEDURE_MARGIN, _POINTER_MARGIN = 0.7, 2.0
_MOST_PLACES = 6


def from_search(task: Task, outline: Outline, search: Search) -> Draft:
    request, general = task.request, best_sentences(task, search).picks
    candidates = [pick.row for pick in sorted(general, key=lambda pick: -pick.score)]
    found = list(_procedures(outline, search))
    if found and found[0][0] <= _PROCEDURE_MARGIN:
        return _procedure(request, outline, search, candidates, found)
    budget = Budget.of(request, outline.table, USUAL_WORDS)
    _entries(outline, budget, candidates)
    picks = _plain(search, list(budget.rows))
    return Draft(outline.table, picks, explain=search.ranking.explain)


def _procedures(outline: Outline, search: Search) -> Iterator[tuple[float, int, Procedure]]:
    """The procedures of the best rows, each with its row and how far behind the best that is."""
    ranking = search.ranking
    firsts = set()
    behind = (ranking.scores[0] - ranking.scores[:_MOST_PLACES]).tolist()
    for row, gap in zip(ranking.rows[:_MOST_PLACES].tolist(), behind, strict=True):
        if gap > (_POINTER_MARGIN if firsts else _PROCEDURE_MARGIN):
            break
        procedure = procedure_at(outline, search.match, row)
        if procedure and procedure.first not in firsts:
            firsts.add(procedure.first)
            yield gap, row, procedure


def _procedure(
    request: Request,
    outline: Outline,
    search: Search,
    candidates: list[int],
    found: list[tuple[float, int, Procedure]],
) -> Draft:
    table, (_, anchor, procedure) = outline.table, found[0]
    budget = Budget.of(request, table)
    cut, details = Cut(outline, procedure, budget), {}
    if not cut.whole():
        cut.from_the_top([anchor] if anchor in procedure.rows[3:] else [])
        details = what_was_cut(table, procedure, cut)
    own = {*procedure.before, *procedure.rows, *procedure.after}
    needs = need_picks(outline, procedure, budget)
    rivals = [other for _, _, other in found[1:]]
    if not (request.words or request.sentences):
        budget.words = max(USUAL_WORDS - sum(map(table.words, budget.rows)), table.words(anchor))
    taken = own | {pick.row for pick in needs} | {row for other in rivals for row in other.rows}
    if not details:
        fill(budget, (row for row in [anchor, *candidates] if row not in taken))
    rest = [row for row in budget.rows if row not in taken]
    same = [row for row in rest if table.document[row] == table.document[anchor]]
    introduction = sorted(
        r
        for r in same
        if r < procedure.first
        and table.section[r] in (table.section[anchor], table.section[procedure.first])
    )
    rest = [row for row in rest if row not in introduction]
    rest.sort(key=lambda row: table.section[row] != table.section[procedure.last])

    def score(row: int) -> float:
        return max(search.score_of(row), search.score_of(anchor))

    picks = [
        *needs,
        *_plain(search, introduction),
        *step_picks(table, procedure, budget, score),
        *_plain(search, rest),
    ]
    return Draft(
        table, picks, details | other_ways(table, procedure, rivals), search.ranking.explain
    )


def _entries(outline: Outline, budget: Budget, candidates: list[int]) -> None:
    """The best row with its notices, its entry's opening and its example; then the next best."""
    fill(budget, islice(candidates, 1))
    best = candidates[0]
    for belonging in (entries.notices, entries.opening, entries.access, entries.example):
        budget.take(belonging(outline, best))
    fill(budget, candidates)


def _plain(search: Search, rows: list[int]) -> list[Pick]:
    table = search.table
    return [Pick(row, role_of(table, row), search.score_of(row)) for row in by_section(table, rows)]
