"""Guided summarization, as IIIT Hyderabad did it at TAC 2010."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from quoth.answer import NoAnswer
from quoth.errors import RequestError
from quoth.kinds.brief.aspects import OTHER_NEWS, TEMPLATES
from quoth.kinds.brief.domain import domain
from quoth.kinds.brief.guided.features import CONFIGURATIONS, Features, model_name
from quoth.kinds.brief.reading import Reading, read
from quoth.kinds.brief.subject import Subject
from quoth.kinds.task import Task
from quoth.models.ranker import Ranking, shipped
from quoth.selection.budget import Budget
from quoth.selection.draft import Draft, Outcome, Pick
from quoth.signals.centrality import tfidf
from quoth.signals.position import sentence_numbers

USUAL_WORDS = 100
_DUPLICATE = 0.5  # cosine
_MOST_WALKED = 60  # sentences of the ranking, beyond those that are chosen


class Guided:
    variants = tuple(CONFIGURATIONS)

    def __call__(self, task: Task) -> Outcome:
        if task.request.template:
            raise RequestError("guided has its own templates: use the method auto with yours")
        reading = read(task)
        if isinstance(reading, NoAnswer):
            return reading
        # The task gave a cluster on one story, so a question first picks that from the rest.
        rows = Subject(reading, reading.match).rows() if reading.match else reading.rows
        if isinstance(rows, NoAnswer):
            return rows
        table, variant = reading.table, task.variant or "run1"
        names = CONFIGURATIONS[variant][reading.is_update]
        columns = Features(reading, rows, task.shelf.background).columns(names)
        ranking = shipped(model_name(names)).rank(rows, columns)
        category = _category(reading, rows)
        tags = _tags(reading, ranking.rows, TEMPLATES[category])
        budget = Budget.of(task.request, table, USUAL_WORDS)
        picks = [
            Pick(
                row,
                "point",
                min(max(ranking.score_of(row), 0), 1),
                aspects=tuple(name for name, rows in tags.items() if row in rows),
            )
            for row in _extract(budget, ranking, tags if variant == "run2" else {})
        ]
        picks.sort(key=lambda pick: (table.document_of(pick.row).date, pick.row))
        missing = [name for name, rows in tags.items() if not rows]
        details = {"category": category, "missing_aspects": missing}
        return Draft(table, picks, details, ranking.explain)


def _category(reading: Reading, rows: np.ndarray) -> str:
    """The likeliest of the task's five categories: it knew no others."""
    scores = domain().category_scores(reading.table.tokens, rows)
    return max((name for name in scores if name != OTHER_NEWS), key=scores.__getitem__)


def _tags(
    reading: Reading, rows: np.ndarray, aspects: tuple[str, ...]
) -> dict[str, dict[int, None]]:
    """For each aspect, the rows that tell it, in the order of `rows`."""
    opens = sentence_numbers(reading.table)[rows] == 0
    odds = domain().aspect_odds(reading.table.tokens, rows, opens)
    return {name: dict.fromkeys(rows[odds[name] > 0].tolist()) for name in aspects}


def _extract(budget: Budget, ranking: Ranking, tags: dict[str, dict[int, None]]) -> list[int]:
    """First a sentence for each aspect that is not yet covered, then the best of the rest."""
    vectors = budget.table.derived(tfidf)
    chosen = vectors[[]]

    def taken(rows: Iterator[int]) -> Iterator[int]:
        nonlocal chosen
        passed_over = 0
        for row in rows:
            if budget.is_spent or passed_over > _MOST_WALKED:
                return
            fits = row not in budget.rows and budget.table.words(row) <= budget.words
            if fits and not (chosen @ vectors[[row]].T > _DUPLICATE).nnz:
                budget.take([row])
                chosen = vectors[list(budget.rows)]
                yield row
            else:
                passed_over += 1

    for rows in tags.values():
        if rows.keys().isdisjoint(budget.rows):
            list(islice(taken(iter(rows)), 1))
    list(taken(iter(ranking.rows.tolist())))
    if not budget.rows:
        budget.take(ranking.rows[:1], force=True)
    return list(budget.rows)


answer = Guided()
