"""A brief of one story, a line on each of several, or the gist of what is not news."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from quoth.answer import NoAnswer
from quoth.kinds.brief.choice import Candidate, Choice
from quoth.kinds.brief.genre import category_of, is_news
from quoth.kinds.brief.gist import Gist
from quoth.kinds.brief.novelty import is_copy
from quoth.kinds.brief.pool import Pool
from quoth.kinds.brief.reading import NOTHING_NEW, Reading, read
from quoth.kinds.brief.sentences import Sentences, shortlist
from quoth.kinds.brief.stories import separate_stories
from quoth.kinds.brief.subject import off_topic, rows_on_subject
from quoth.kinds.brief.templates import NewsTemplate, OwnTemplate, Template
from quoth.kinds.general import best_sentences
from quoth.kinds.locate import Search
from quoth.kinds.task import Task
from quoth.models.ranker import shipped
from quoth.selection.budget import Budget
from quoth.selection.draft import Draft, Outcome, Pick
from quoth.signals.newswire import dateline_length
from quoth.text.table import Table

USUAL_WORDS, USUAL_WORDS_OF_GIST = 100, 150
USUAL_STORIES = 10
_WORDS_FOR_ASPECTS = 60  # more than the usual, for aspects that the best sentences leave out
# The least worth of a quote, as a share of the best. A budget is an invitation to say more.
FLOOR, FLOOR_IN_BUDGET = 0.35, 0.15


def answer(task: Task) -> Outcome:
    reading = read(task)
    if isinstance(reading, NoAnswer):
        return reading
    table, request = reading.table, task.request
    tells_events = is_news(reading)
    if reading.match and not (tells_events or reading.is_update or request.template):
        search = Search(table, task.question, task.shelf.index)
        return search.no_answer() or best_sentences(task, search)
    if refusal := off_topic(reading):
        return refusal
    rows = rows_on_subject(reading)
    if not len(rows := rows[~is_copy(reading)[rows]]):
        return NOTHING_NEW
    if not (tells_events or reading.match or request.template):
        return _gist(task, reading, rows)
    pool = Pool(Sentences(reading, shortlist(reading, rows)), shipped("brief"))
    if not (reading.match or request.template) and (stories := separate_stories(table, rows)):
        return _digest(task, pool, stories)
    return _story(task, pool)


def _has_budget(task: Task) -> bool:
    return bool(task.request.words or task.request.sentences)


def _gist(task: Task, reading: Reading, rows: np.ndarray) -> Outcome:
    gist, table = Gist(reading, rows), reading.table
    choice = Choice(Budget.of(task.request, table, USUAL_WORDS_OF_GIST))
    gist.fill(choice, FLOOR_IN_BUDGET if _has_budget(task) else FLOOR)
    if not _has_quotes(choice, reading, gist.candidates(), gist.rows):
        return NOTHING_NEW
    chosen = sorted(choice.chosen, key=lambda candidate: candidate.row)
    return Draft(table, [_pick(table, candidate) for candidate in chosen], explain=gist.explain)


def _story(task: Task, pool: Pool) -> Outcome:
    reading, table, ranked = pool.sentences.reading, pool.table, pool.ranking.rows
    choice = Choice(Budget.of(task.request, table, USUAL_WORDS))
    details: dict[str, Any] = {}
    template: Template
    if task.request.template:
        template = OwnTemplate(task.request.template, pool.sentences)
        choice.budget.words = task.request.words or math.inf
        _cover(choice, pool, template)
    else:
        details["category"] = category_of(reading, ranked)
        template = NewsTemplate(details["category"], pool.sentences, ranked)
    if _has_budget(task) or not choice.chosen:
        choice.budget.words = min(
            choice.budget.words, math.inf if _has_budget(task) else USUAL_WORDS
        )
        pool.fill(choice, FLOOR_IN_BUDGET if _has_budget(task) else FLOOR)
    if not _has_quotes(choice, reading, pool.candidates(), ranked):
        return NOTHING_NEW
    if not task.request.template:
        choice.budget.words += 0 if _has_budget(task) else _WORDS_FOR_ASPECTS
        _cover(choice, pool, template)
    picks = [
        _pick(table, c, tuple(name for name in template.aspects if template.tells(c.row, name)))
        for c in _in_order(table, choice.chosen)
    ]
    told = {name for pick in picks for name in pick.aspects or ()}
    missing = [name for name in template.aspects if name not in told and not template.is_told(name)]
    if "en" in table.tokens.languages or task.request.template:
        details["missing_aspects"] = missing
    return Draft(table, picks, details, pool.ranking.explain)


def _cover(choice: Choice, pool: Pool, template: Template) -> None:
    """Add the best sentence for each aspect that no chosen one tells."""
    for aspect in template.aspects:
        if choice.budget.is_spent:
            return
        if not any(template.tells(candidate.row, aspect) for candidate in choice.chosen):
            for candidate in pool.candidates(template.telling(aspect)):
                if template.tells(candidate.row, aspect) and choice.take(candidate):
                    break


def _digest(task: Task, pool: Pool, stories: Sequence[Sequence[int]]) -> Outcome:
    """Each story's best sentence; then, if the budget asks for more, each one's next best."""
    table, ranked = pool.table, pool.ranking.rows
    story_of = np.zeros(len(table.documents), int)
    for number, documents in enumerate(stories):
        story_of[list(documents)] = number
    story = story_of[table.document]
    budget = Budget.of(task.request, table)
    budget.sentences = budget.sentences if _has_budget(task) else USUAL_STORIES
    choice = Choice(budget)
    offers = [
        pool.candidates(ranked[story[ranked] == n].tolist()) for n in np.unique(story[ranked])
    ]
    passed_over = 0
    while offers and not budget.is_spent:
        left = []
        for offer in offers:
            if candidate := next(offer, None):
                if choice.take(candidate):
                    left.append(offer)
                else:
                    passed_over += 1
        offers = left if _has_budget(task) and not passed_over else []
    if not _has_quotes(choice, pool.sentences.reading, pool.candidates(), ranked):
        return NOTHING_NEW
    chosen = sorted(choice.chosen, key=lambda candidate: (story[candidate.row], candidate.row))
    told = len({story[candidate.row] for candidate in chosen})
    details: dict[str, Any] = {"stories": len(stories)}
    if told < len(stories):
        details["note"] = f"These are {told} of {len(stories)} stories."
    return Draft(table, [_pick(table, c) for c in chosen], details, pool.ranking.explain)


def _has_quotes(
    choice: Choice, reading: Reading, candidates: Iterator[Candidate], rows: np.ndarray
) -> bool:
    """If nothing fits, the best is given whole. Furniture is better than silence, but is not news."""
    if not choice.chosen:
        best = next(candidates, None)
        if best is None and reading.is_update:
            return False
        choice.take(best or Candidate(reading.table, int(rows[0]), 0.0), force=True)
    return True


def _in_order(table: Table, chosen: Sequence[Candidate]) -> list[Candidate]:
    """Day by day. Within a day, the report with the best quote first, and each as it was written."""
    places: dict[int, int] = {}
    for candidate in chosen:
        places.setdefault(table.document[candidate.row], len(places))
    return sorted(
        chosen,
        key=lambda c: (table.document_of(c.row).date[:10], places[table.document[c.row]], c.row),
    )


def _pick(table: Table, candidate: Candidate, aspects: tuple[str, ...] | None = None) -> Pick:
    row = candidate.row
    span = (int(table.start[row]) + dateline_length(table.texts[row]), int(table.end[row]))
    return Pick(row, "point", candidate.worth, span, aspects=aspects)
