"""Answers from what the search finds: a procedure if it finds one, else entries and sentences."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from quoth.kinds.general import USUAL_WORDS, heading_is_the_question, worth_quoting
from quoth.kinds.howto import entries
from quoth.kinds.howto.cutting import Cut
from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.places import procedure_at, whole_page
from quoth.kinds.howto.procedure import Procedure
from quoth.kinds.howto.ways import has_same_end, other_ways, sibling_ways
from quoth.kinds.howto.writing import need_picks, role_of, step_picks, what_was_cut
from quoth.kinds.locate import Search
from quoth.kinds.task import Task
from quoth.readers.layout import ends_sentence
from quoth.request import Request
from quoth.selection.budget import Budget
from quoth.selection.context import announces
from quoth.selection.draft import Draft, Pick
from quoth.selection.greedy import fill
from quoth.selection.order import by_section

# How far behind the best a sentence may score, for its procedure to be given or pointed to.
_ON_THE_BEST_PAGE, _ON_ANOTHER_PAGE, _POINTED_TO = 2.0, 0.3, 1.2
_ASIDE = 0.7  # and to be quoted after a procedure, if there is no budget to fill
_MOST_PLACES, _MOST_CANDIDATES = 6, 40
_LENGTH_COST = 0.3  # points of score, for each e-fold of length
_ROOM_FOR_ASIDES = 70  # words after a procedure, if there is no budget
_LEAST_ROOM = 40  # words: in less, the sentence that says it all beats the start of a procedure


class _Found(NamedTuple):
    procedure: Procedure
    row: int  # that led to it
    behind: float


def from_search(task: Task, outline: Outline, search: Search) -> Draft:
    """Whatever the general answer would quote is quoted too, as far as there is room."""
    table, best = outline.table, int(search.ranking.rows[0])
    candidates = _candidates(task, outline, search)
    found = list(_procedures(outline, search))
    for one in found:
        is_near = table.document_of(one.row).id == table.document_of(best).id
        margin = _ON_THE_BEST_PAGE if is_near else _ON_ANOTHER_PAGE
        if one.row == best or (one.behind <= margin and _may_replace(outline, best, one.procedure)):
            rivals = [other.procedure for other in found if other is not one]
            rivals += sibling_ways(outline, one.procedure)
            return _procedure(task.request, outline, search, candidates, one, rivals)
    budget = Budget.of(task.request, table, USUAL_WORDS)
    fill(budget, candidates[:1])
    room = budget.words
    for belonging in (entries.notices, entries.opening, entries.access, entries.example):
        budget.take(belonging(outline, candidates[0]))
    if not (task.request.words or task.request.sentences):
        budget.words = room  # with no budget, an example need not crowd out the next entry
    picks = _plain(search, fill(budget, candidates))
    near = (one.procedure for one in found if one.behind <= _POINTED_TO)
    ways = other_ways(table, best, (way for way in near if has_same_end(search.match, best, way)))
    return Draft(table, picks, ways, search.ranking.explain)


def _candidates(task: Task, outline: Outline, search: Search) -> list[int]:
    """The best row, then the others by their worth for their length, each after its opening."""
    ranking, lengths = search.ranking, outline.table.tokens.lengths
    best, *others = islice(dict.fromkeys(worth_quoting(task.request, search)), _MOST_CANDIDATES)
    others = [row for row in others if not entries.is_label(outline, row)]
    scores = dict(zip(ranking.rows.tolist(), ranking.scores.tolist(), strict=True))
    # A row that belongs with the best one comes early, and counts as much as those after it.
    worth = np.maximum.accumulate([scores.get(row, -np.inf) for row in reversed(others)])[::-1]
    rows = [best]
    for at in np.argsort(_LENGTH_COST * np.log(lengths[others] + 5) - worth, kind="stable"):
        opening = entries.opening(outline, others[at])
        is_close = scores[best] - worth[at] <= _POINTED_TO
        rows += [*opening, others[at]] if is_close else [others[at], *opening]
    return rows


def _may_replace(outline: Outline, best: int, procedure: Procedure) -> bool:
    """A procedure is the better answer unless the best row is in a section of its own page's."""
    table = outline.table
    is_elsewhere = table.document_of(best).id != table.document_of(procedure.first).id
    return is_elsewhere or table.above[best] in table.ancestors(procedure.first)


def _procedures(outline: Outline, search: Search) -> Iterator[_Found]:
    """The procedures of the best rows. Of a paragraph or an item, only the best row is tried."""
    ranking, match = search.ranking, search.match
    firsts, blocks = set[int](), set[int]()
    gaps = (ranking.scores[0] - ranking.scores[:_MOST_PLACES]).tolist()
    for row, behind in zip(ranking.rows[:_MOST_PLACES].tolist(), gaps, strict=True):
        block = outline.table.block.item(row)
        if behind > _ON_THE_BEST_PAGE or block in blocks:
            continue
        procedure = procedure_at(outline, match, row)
        if not (procedure or blocks):
            procedure = whole_page(outline, match, row)
        blocks.add(block)
        if procedure and procedure.first not in firsts:
            firsts.add(procedure.first)
            yield _Found(procedure, row, behind)


def _procedure(
    request: Request,
    outline: Outline,
    search: Search,
    candidates: list[int],
    found: _Found,
    rivals: list[Procedure],
) -> Draft:
    table, procedure, best = outline.table, found.procedure, candidates[0]
    own = {*procedure.before, *procedure.rows, *procedure.after}
    needs = need_picks(outline, procedure)
    shut_out = {pick.row for pick in needs} - own | {row for rival in rivals for row in rival.rows}
    shut_out |= {row - 1 for row in shut_out if not ends_sentence(table.texts[row - 1])} - own
    budget = Budget.of(request, table)
    cut, details = Cut(outline, procedure, budget), {}
    is_roomy = budget.words >= _LEAST_ROOM and budget.sentences > len(procedure.steps)
    if is_roomy and best not in own | shut_out:
        budget.take([best])
    if not cut.whole():
        cut.from_the_top([best])
        details = what_was_cut(table, procedure, cut)
    if not details:
        budget.take(_lead_in(outline, procedure))
    if not (request.words or request.sentences):
        budget.words = _ROOM_FOR_ASIDES
        is_complete = best in own and heading_is_the_question(search)
        least = np.inf if is_complete else search.ranking.scores[0] - _ASIDE
        candidates = [
            row
            for row in candidates
            if search.ranking.score_of(row, -np.inf) >= least
            or table.section[row] == table.section[best]
        ]
    if not details:
        fill(budget, (row for row in candidates if row not in own and row not in shut_out))

    rest = [row for row in budget.rows if row not in own and row not in shut_out]
    above = table.ancestors(procedure.first)
    opening = sorted(row for row in rest if row < procedure.first and table.above[row] in above)
    rest = [row for row in rest if row not in opening]
    rest.sort(key=lambda row: table.section[row] != table.section[procedure.last])
    least = search.score_of(found.row)
    picks = [
        *needs,
        *_plain(search, opening),
        *step_picks(table, procedure, budget, lambda row: max(search.score_of(row), least)),
        *_plain(search, rest),
    ]
    ways = (way for way in rivals if has_same_end(search.match, procedure.first, way))
    details |= other_ways(table, procedure.first, ways)
    return Draft(table, picks, details, search.ranking.explain)


def _lead_in(outline: Outline, procedure: Procedure) -> list[int]:
    """The sentence that says what the steps are for."""
    row = outline.lead_in(procedure.first)
    return [row] if row is not None and announces(outline.table.texts[row]) else []


def _plain(search: Search, rows: list[int]) -> list[Pick]:
    table = search.table
    return [Pick(row, role_of(table, row), search.score_of(row)) for row in by_section(table, rows)]
