"""Why, which, and anything else: the sentences that answer, with what they need around them."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from quoth.kinds.locate import Search
from quoth.kinds.task import Task
from quoth.request import Request
from quoth.selection.budget import Budget, has_budget
from quoth.selection.context import is_dangling
from quoth.selection.draft import Draft, Outcome, points
from quoth.selection.greedy import fill
from quoth.selection.order import by_section

USUAL_WORDS = 150
# How far behind the best a sentence may score. A budget is an invitation to say more.
_MARGIN, _WIDE_MARGIN = 1.2, 3.0
_MOST_SECTIONS = 3  # with no budget: more would be a list of search results, not an answer
_LEAST_RELEVANCE = 0.25  # of the question, found in a sentence or its headings
_SAME_SUBJECT = 0.6  # of the question, found in a sentence near the best one
_HEADING_IS_THE_QUESTION = 0.7
_HEADING_ASKS_IT = 0.6  # of the question, found in a heading that is a question too
_LONGEST_SEQUEL = 3  # sentences
_SHORT_SECTION, _ENOUGH_OF_A_SECTION = 120, 40  # words


def answer(task: Task) -> Outcome:
    if not task.question.text.strip():
        return task.needs_question()
    table = task.table
    if not table.quotable.any():
        return task.nothing_found()
    search = Search(table, task.question, task.shelf.index).or_reworded()
    return search.no_answer() or best_sentences(task, search)


def best_sentences(task: Task, search: Search) -> Draft:
    """The general answer to a question that the documents cover."""
    request, table = task.request, search.table
    rows = fill(Budget.of(request, table, USUAL_WORDS), _worth_quoting(request, search))
    picks = points(table, by_section(table, rows), search.score_of)
    return Draft(table, picks, explain=search.ranking.explain)


def _worth_quoting(request: Request, search: Search) -> Iterator[int]:
    """The best row, then those that belong with it or are nearly as good."""
    margin = _WIDE_MARGIN if has_budget(request) else _MARGIN
    ranking = search.ranking
    best = int(ranking.rows[0])
    yield best
    if _heading_is_the_question(search):
        yield from _opening_of_section(search, best)
    sequel = _sequel(search, best)
    yield from sequel[:1]
    behind = ranking.scores[0] - ranking.scores
    is_close = (behind <= margin) & (ranking.column("like_words_in_section") >= _LEAST_RELEVANCE)
    goes_on = (
        (behind <= _WIDE_MARGIN)
        & (search.table.section[ranking.rows] == search.table.section[best])
        & (ranking.column("words") >= _SAME_SUBJECT)
    )
    rows = ranking.rows[is_close | goes_on]
    sections = search.table.section[rows].tolist()
    shown = list(dict.fromkeys(sections))[: None if has_budget(request) else _MOST_SECTIONS]
    yield from (int(row) for row, section in zip(rows, sections, strict=True) if section in shown)
    yield from sequel[1:]


def _heading_is_the_question(search: Search) -> bool:
    """Whether the best row's heading asks the same, or says what is asked and little else."""
    ranking, heading = search.ranking, search.table.above[search.ranking.rows[0]]
    if ranking.column("heading_fit")[0] >= _HEADING_IS_THE_QUESTION:
        return True
    is_asked = heading >= 0 and search.table.texts[heading].endswith("?")
    return is_asked and ranking.column("like_words_in_heading")[0] >= _HEADING_ASKS_IT


def _sequel(search: Search, row: int) -> list[int]:
    """The next sentences of the row's paragraph, for as long as they stay on the subject."""
    table, counts = search.table, search.match.counts
    rest = range(row + 1, table.block_rows(row).stop)[:_LONGEST_SEQUEL]
    return list(takewhile(lambda r: counts[r].any() or is_dangling(table.texts[r]), rest))


def _opening_of_section(search: Search, row: int) -> list[int]:
    """A section whose heading is the question answers it as a whole, or in its first paragraphs."""
    table = search.table
    first, end = table.section.searchsorted([table.section[row], table.section[row] + 1])
    rows = first + np.flatnonzero(table.quotable[first:end])
    before = np.cumsum(table.tokens.lengths[rows])
    if before[-1] <= _SHORT_SECTION and not table.is_described(row):
        return rows.tolist()
    last = rows[min(before.searchsorted(_ENOUGH_OF_A_SECTION), len(rows) - 1)]
    return rows[table.block[rows] <= table.block[last]].tolist()
