"""From a request to its posts, and from ranked sentences to its answer."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

import numpy as np

from quoth.answer import NoAnswer
from quoth.document import Document
from quoth.kinds.headline.posts import Posts, is_question_post
from quoth.kinds.task import Task
from quoth.selection.budget import Budget
from quoth.selection.draft import Draft, Outcome, Pick

_NOTHING_ASKED = NoAnswer("nothing_asked", "The post has no sentence that could stand for it.")
_MOST_PASSED_OVER = 12  # for want of room; further down a ranking only scraps still fit


def documents_of(task: Task) -> Sequence[Document]:
    """The posts that ask. Replies are read only if there is nothing else."""
    documents = task.given or task.found
    return list(filter(is_question_post, documents)) or documents


def nothing_to_choose(task: Task) -> NoAnswer:
    has_text = any(document.text.strip() for document in documents_of(task))
    return _NOTHING_ASKED if has_text else task.nothing_found()


def choose(
    task: Task,
    posts: Posts,
    ranked: Iterable[int],
    scores: np.ndarray,
    explain: Callable[[int], dict[str, float]],
) -> Outcome:
    """The first sentence that fits, or as many as the request's `sentences` allows.

    `ranked`, `scores` and `explain` go by the sentences' numbers in `posts`.
    """
    count = task.request.sentences or 1
    budget = Budget(posts.table, task.request.words or np.inf, count)
    chosen: list[int] = []
    passed_over: list[int] = []
    for sentence in islice(ranked, count + _MOST_PASSED_OVER):
        (chosen if budget.take([int(posts.rows[sentence])]) else passed_over).append(sentence)
        if budget.is_spent:
            break
    if not (chosen := sorted(chosen) or passed_over[:1]):
        return nothing_to_choose(task)
    picks = [Pick(int(posts.rows[sentence]), "headline", scores[sentence]) for sentence in chosen]
    return Draft(posts.table, picks, explain=lambda row: explain(int(posts.rows.searchsorted(row))))
