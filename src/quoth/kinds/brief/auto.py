"""A brief of one story, a line on each of several, or the gist of what is not news."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from quoth.answer import NoAnswer
from quoth.kinds.brief import packing
from quoth.kinds.brief.aspects import OTHER_NEWS
from quoth.kinds.brief.choice import Candidate, Choice, Ranked
from quoth.kinds.brief.digest import fill_by_turns, story_of_rows
from quoth.kinds.brief.genre import category_of, is_news, is_treatise
from quoth.kinds.brief.gist import Gist
from quoth.kinds.brief.novelty import originals
from quoth.kinds.brief.outline import Outline
from quoth.kinds.brief.pool import Pool
from quoth.kinds.brief.reading import NOTHING_NEW, Reading, read
from quoth.kinds.brief.sentences import Sentences, shortlist
from quoth.kinds.brief.stories import separate_stories
from quoth.kinds.brief.subject import Subject
from quoth.kinds.brief.templates import NewsTemplate, OwnTemplate, Template
from quoth.kinds.brief.weighing import shipped_weights
from quoth.kinds.task import Task
from quoth.request import Request
from quoth.selection.budget import Budget, has_budget
from quoth.selection.draft import Draft, Outcome, Pick
from quoth.signals.match import Match
from quoth.text.languages import ENGLISH
from quoth.text.table import Table

USUAL_WORDS, USUAL_WORDS_OF_GIST, USUAL_STORIES = 100, 150, 10
_GIST_SHARE = 0.3  # of a short document
_WORDS_FOR_ASPECTS = 60  # more than the usual, for aspects that the best sentences leave out
# The least worth of a quote, as a share of the best. A budget is an invitation to say more.
FLOOR, FLOOR_OF_GIST, FLOOR_OF_PART = 0.2, 0.25, 0.6
FLOOR_OF_COUNT, FLOOR_AFTER_PACKING = 0.03, 0.6


def answer(task: Task) -> Outcome:
    reading = read(task)
    if isinstance(reading, NoAnswer):
        return reading
    subject = Subject(reading, reading.match) if reading.match else None
    tells_events = is_news(reading) or bool(subject and subject.names_event)
    if not subject:
        return _brief(task.request, reading, reading.rows, {}, tells_events=tells_events)
    is_plain = not (tells_events or reading.is_update or task.request.template)
    if is_plain and reading.asks_for_summary and len(rows := subject.section_rows()):
        return _gist(task.request, reading, originals(reading, rows))
    if is_plain and is_treatise(reading):  # "What happened to distutils?" is a matter of looking up
        return _looked_up(task, subject.match)
    if isinstance(told := subject.rows(), NoAnswer):
        return told
    return _brief(task.request, reading, told, subject.details(), tells_events=tells_events)


def _looked_up(task: Task, match: Match) -> Outcome:
    # Imported here, since loading the general ranker takes longer than a whole summary.
    from quoth.kinds.general import best_sentences
    from quoth.kinds.locate import Search

    search = Search(match.table, match.question, task.shelf.index).or_reworded()
    return search.no_answer() or best_sentences(task, search)


def _brief(
    request: Request,
    reading: Reading,
    rows: np.ndarray,
    details: dict[str, Any],
    *,
    tells_events: bool,
) -> Outcome:
    is_steered = bool(reading.match or request.template)
    if not len(rows := originals(reading, rows)):
        return NOTHING_NEW
    if not (tells_events or is_steered):
        return _gist(request, reading, rows)
    pool = Pool(Sentences(reading, shortlist(reading, rows)), shipped_weights("brief"))
    if request.template:
        return _by_template(request, pool, OwnTemplate(request.template, pool.sentences))
    # To follow a subject, or to ask for one aspect of it, is to take it as one story.
    is_one = reading.match and (reading.is_update or pool.sentences.asked or not tells_events)
    if not is_one and (stories := separate_stories(reading.table, rows)):
        return _digest(request, pool, stories)
    return _story(request, pool, details, tells_events=tells_events)


def _floor(request: Request, usual: float) -> float:
    return FLOOR_OF_COUNT if request.sentences else FLOOR if request.words else usual


def _gist(request: Request, reading: Reading, rows: np.ndarray) -> Outcome:
    gist, table = Gist(Outline(reading, rows), shipped_weights("brief_gist")), reading.table
    # All that is new may be told, but a gist is much shorter than its document.
    share = math.inf if reading.is_update else _GIST_SHARE * int(table.tokens.lengths[rows].sum())
    usual = min(max(share, USUAL_WORDS_OF_GIST / 3), USUAL_WORDS_OF_GIST)
    choice = Choice(Budget.of(request, table, usual))
    choice.fill(gist, FLOOR_OF_COUNT if reading.is_update else _floor(request, FLOOR_OF_GIST))
    if not _has_quotes(choice, reading, gist):
        return NOTHING_NEW
    chosen = sorted(choice.chosen, key=lambda candidate: candidate.row)
    return Draft(table, [_pick(table, candidate) for candidate in chosen], explain=gist.explain)


def _story(request: Request, pool: Pool, details: dict[str, Any], *, tells_events: bool) -> Outcome:
    category = category_of(pool.sentences, pool.order)
    template = NewsTemplate(category, pool.sentences, pool.order)
    choice = Choice(Budget.of(request, pool.table, USUAL_WORDS))
    asked = pool.sentences.asked
    _cover(choice, pool, template, asked)
    if not has_budget(request):  # what was asked for deserves a second sentence
        for aspect in asked:
            _add(choice, pool, template, aspect)
    fill(request, choice, pool)
    # Who, when and why of just any story are not worth the last words of a budget.
    is_slight = category == OTHER_NEWS and has_budget(request)
    if choice.chosen and not (pool.is_narrow or is_slight):
        choice.budget.words += 0 if has_budget(request) else _WORDS_FOR_ASPECTS
        _cover(choice, pool, template, template.aspects)
    # Categories and aspects are those of news, and are told by English words.
    if not tells_events or ENGLISH not in pool.table.tokens.languages:
        return _tagged(choice, pool, None, details)
    return _tagged(choice, pool, template, details | {"category": category})


def fill(request: Request, choice: Choice, pool: Pool) -> None:
    """Choose the best sentences of one story."""
    if request.words and request.words <= packing.MOST_WORDS and not request.sentences:
        packing.pack(choice, pool)
        choice.fill(pool, FLOOR_AFTER_PACKING)
    else:
        choice.fill(pool, _floor(request, FLOOR_OF_PART if pool.is_narrow else FLOOR))


def _by_template(request: Request, pool: Pool, template: Template) -> Outcome:
    """A sentence for each aspect, and more only if the budget invites it or no aspect is told."""
    choice = Choice(Budget.of(request, pool.table))
    for aspect in template.aspects:
        if not any(template.tells(candidate.row, aspect) for candidate in choice.chosen):
            next(filter(choice.take, pool.candidates(template.likeliest(aspect))), None)
    if has_budget(request):
        choice.fill(pool, _floor(request, FLOOR))
    return _tagged(choice, pool, template, {})


def _cover(choice: Choice, pool: Pool, template: Template, aspects: Sequence[str]) -> None:
    """Add the best sentence for each aspect that no chosen one tells."""
    for aspect in aspects:
        if not any(template.tells(candidate.row, aspect) for candidate in choice.chosen):
            _add(choice, pool, template, aspect)


def _add(choice: Choice, pool: Pool, template: Template, aspect: str) -> None:
    if not choice.budget.is_spent:
        rows = filter(choice.may_fit, template.likeliest(aspect))
        offered = pool.candidates(row for row in rows if template.tells(row, aspect))
        # The later report that stands in for a row need not tell the same aspects.
        choice.take_best(each for each in offered if template.tells(each.row, aspect))


def _tagged(
    choice: Choice, pool: Pool, template: Template | None, details: dict[str, Any]
) -> Outcome:
    if not _has_quotes(choice, pool.sentences.reading, pool):
        return NOTHING_NEW
    table, aspects, picks = pool.table, template.aspects if template else (), []
    for candidate in _in_order(table, choice.chosen):
        told = tuple(a for a in aspects if template and template.tells(candidate.row, a))
        picks.append(_pick(table, candidate, told if template else None))
    if template:
        covered = {aspect for pick in picks for aspect in pick.aspects or ()}
        missing = [a for a in template.aspects if a not in covered and not template.is_told(a)]
        details["missing_aspects"] = missing
    return Draft(table, picks, details, pool.explain)


def _digest(request: Request, pool: Pool, stories: Sequence[Sequence[int]]) -> Outcome:
    table, story = pool.table, story_of_rows(pool, stories)
    choice = Choice(
        Budget.of(request, table) if has_budget(request) else Budget(table, math.inf, USUAL_STORIES)
    )
    fill_by_turns(choice, pool, story, once=not has_budget(request))
    if not _has_quotes(choice, pool.sentences.reading, pool):
        return NOTHING_NEW
    chosen = sorted(choice.chosen, key=lambda candidate: (story[candidate.row], candidate.row))
    told = len({story[candidate.row] for candidate in chosen})
    details: dict[str, Any] = {"stories": len(stories)}
    if told < len(stories):
        details["note"] = f"This tells {told} of {len(stories):,} stories."
    return Draft(table, [_pick(table, c) for c in chosen], details, pool.explain)


def _has_quotes(choice: Choice, reading: Reading, ranked: Ranked) -> bool:
    """If nothing fits, the best is given whole. Furniture beats silence, but is no news."""
    if not choice.chosen:
        best = next(ranked.candidates(ranked.worth), None)
        if best is None and reading.is_update:
            return False
        choice.take(best or Candidate(ranked, next(iter(ranked.worth))), force=True)
    return True


def _in_order(table: Table, chosen: Sequence[Candidate]) -> list[Candidate]:
    """Day by day; within a day, the report with the best quote first, each in its own order."""
    places: dict[int, int] = {}
    for candidate in sorted(chosen, key=lambda candidate: -candidate.worth):
        places.setdefault(table.document[candidate.row], len(places))
    return sorted(
        chosen,
        key=lambda c: (table.document_of(c.row).date[:10], places[table.document[c.row]], c.row),
    )


def _pick(table: Table, candidate: Candidate, aspects: tuple[str, ...] | None = None) -> Pick:
    row = candidate.row
    span = (int(table.start[row]) + candidate.skipped, int(table.end[row]))
    return Pick(row, "point", candidate.worth, span, aspects=aspects)
