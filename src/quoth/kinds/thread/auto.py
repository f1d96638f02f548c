"""A thread's distinct points, each standing alone, with the posts that agree."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from quoth.answer import NoAnswer
from quoth.kinds.general import best_sentences
from quoth.kinds.locate import Search
from quoth.kinds.task import Task
from quoth.kinds.thread.pool import Pool
from quoth.kinds.thread.signals import Sentences
from quoth.kinds.thread.subject import NO_REPLIES, Subject, details, off_topic, subjects
from quoth.kinds.thread.threads import Thread
from quoth.selection.budget import Budget, has_budget
from quoth.selection.context import antecedents
from quoth.selection.draft import Draft, Outcome, Pick
from quoth.signals.chatter import is_chatter
from quoth.text.table import Table

USUAL_POINTS = 5
_MOST_THREADS, _POINTS_OF_EACH = 8, 2  # in a summary of several
_WORDS_FOR_A_THREAD = 40
_NEARLY_ALL = 0.7  # of the question, in the sentence itself
_A_DETAIL = 0.15  # of the question: the most that a missing word may weigh
_IN_PASSING = "No thread asks this question, but these posts speak of it."


def answer(task: Task) -> Outcome:
    found = subjects(task)
    if isinstance(found, NoAnswer):
        return (found.code == "not_covered" and _said_in_passing(task)) or found
    return _of_one(task, found[0]) if len(found) == 1 else _of_several(task, found)


def _said_in_passing(task: Task) -> Draft | None:
    """No thread asks the question, but one sentence may still speak of all of it."""
    if not (task.question.words and task.table.quotable.any()):
        return None
    search = Search(task.table, task.question, task.shelf.index)
    if search.no_answer():
        return None
    best = search.ranking.values(0)
    if best["like_words"] < _NEARLY_ALL or best["worst_missing_in_passage"] > _A_DETAIL:
        return None
    if "why" in task.question.words and not best["offers_what_is_wanted"]:
        return None  # to mention a thing is not to explain it
    draft = best_sentences(task, search)
    picks = _telling(draft)
    return replace(draft, picks=picks, details={"note": _IN_PASSING}) if picks else None


def _telling(draft: Draft) -> list[Pick]:
    """The picks without chatter, and without what leans on it."""
    table = draft.table

    def is_idle(row: int) -> bool:
        return any(is_chatter(table.texts[own]) for own in (row, *antecedents(table, row)))

    return [pick for pick in draft.picks if pick.role == "code" or not is_idle(pick.row)]


def _of_one(task: Task, subject: Subject) -> Outcome:
    table, request = subject.table(task), task.request
    if not table.quotable.any():
        return NO_REPLIES if subject.threads[0].opener else task.nothing_found()
    told = details(task, subject.threads, len(subject.threads))
    if not subject.is_asked:
        told.pop("threads", None)
        return _detail(task, subject, table, told)
    sentences = Sentences(table, subject.question)
    if refusal := off_topic(task, subject, sentences):
        return refusal
    pool = Pool(sentences, subject.threads)
    most = math.inf if has_budget(request) else USUAL_POINTS
    picks = pool.choose(Budget.of(request, table), most)
    first: dict[str, int] = {}
    picks.sort(key=lambda pick: first.setdefault(table.document_of(pick.row).thread, len(first)))
    return Draft(table, picks, told, pool.explain) if picks else NO_REPLIES


def _detail(task: Task, subject: Subject, table: Table, told: dict[str, Any]) -> Outcome:
    """The answer to a question that the posts were not written for."""
    search = Search(table, task.question, task.shelf.index).or_reworded()
    if refusal := search.no_answer():
        return refusal
    draft = best_sentences(task, search)
    if picks := _telling(draft):
        return replace(draft, picks=picks, details=told)
    # The posts speak of it only in asking or thanking, so its answer is their thread's.
    post = table.document_of(draft.picks[0].row)
    thread = next(thread for thread in subject.threads if post in thread.answers)
    return _of_one(task, Subject([thread], task.question)) if thread.question else NO_REPLIES


def _of_several(task: Task, found: Sequence[Subject]) -> Outcome:
    """Each thread's best points. The threads share the budget, and pass on what they leave."""
    request = task.request
    words, count = request.words or math.inf, request.sentences or math.inf
    shown = int(min(len(found), count, max(words / _WORDS_FOR_A_THREAD, 1)))
    shown = shown if has_budget(request) else min(shown, _MOST_THREADS)
    picks: list[Pick] = []
    pools: dict[int, tuple[Pool, int]] = {}
    threads: list[Thread] = []
    start, unread = 0, len(found)
    for subject in found:
        if not (left := shown - len(threads)) or min(words, count) <= 0:
            break
        unread -= 1
        table = subject.table(task)
        if not table.quotable.any():
            continue
        left = min(left, unread + 1)
        pool = Pool(Sentences(table, subject.question), subject.threads)
        budget = Budget(table, words / left, max(count / left, 1))
        own = pool.choose(budget, math.inf if has_budget(request) else _POINTS_OF_EACH, force=False)
        if not own:  # a thread may borrow from those after it for one point
            budget = Budget(table, words, count)
            own = pool.choose(budget, 1, force=not (picks or unread))
        if own:
            picks += [replace(pick, row=pick.row + start) for pick in own]
            pools |= {pick.row + start: (pool, pick.row) for pick in own}
            words, count = words - sum(map(table.words, budget.rows)), count - len(own)
            threads += subject.threads
            start += len(table)
    if not picks:
        return NO_REPLIES
    table = Table([post for thread in threads for post in thread.answers])
    told = details(task, threads, len(threads) + unread)
    return Draft(table, picks, told, lambda row: pools[row][0].explain(pools[row][1]))
