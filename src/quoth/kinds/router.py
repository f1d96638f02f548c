"""Decides the kind of a request that names none."""

from collections.abc import Sequence
from itertools import chain

from quoth.document import Document
from quoth.kinds.task import Task
from quoth.request import Kind
from quoth.signals.intent import intent_of


def route(task: Task) -> Kind:
    """The question's form decides, unless its answer lies in a forum's posts."""
    request = task.request
    if request.seen or request.since or request.template:
        return "brief"
    if not request.question.strip():
        return "thread" if _mostly_posts(task.given) else "brief"
    intent = intent_of(request.question)
    return "thread" if intent in ("howto", "general") and _lies_in_posts(task) else intent


def _mostly_posts(documents: Sequence[Document]) -> bool:
    """By length: by count, one thread would outvote a shelf of books."""
    return sum(len(d.text) if d.is_post else -len(d.text) for d in documents) > 0


def _lies_in_posts(task: Task) -> bool:
    """Whether the passage that best suits the question is a post's."""
    sorts = {document.is_post for document in chain(task.given, task.found)}
    if len(sorts) < 2 or not task.question.words or not task.table.quotable.any():
        return True in sorts
    from quoth.kinds.locate import Search  # its models take long to import

    best = Search(task.table, task.question, task.shelf.index).passages.score.argmax()
    return task.table.document_of(task.table.passage_offsets[best]).is_post
