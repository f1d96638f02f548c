"""Decides the kind of a request that names none."""

from collections.abc import Sequence

from quoth.document import Document
from quoth.kinds.task import Task
from quoth.request import Kind
from quoth.signals.intent import intent_of


def route(task: Task) -> Kind:
    """The question's form decides, unless the documents are a forum's posts."""
    request = task.request
    if request.seen or request.since or request.template:
        return "brief"
    if not request.question.strip():
        return "thread" if _are_posts(task.given) else "brief"
    intent = intent_of(request.question)
    if intent in ("howto", "general") and _are_posts([*task.given, *task.found]):
        return "thread"
    return intent


def _are_posts(documents: Sequence[Document]) -> bool:
    """Whether posts hold most of the text. By count, one thread would outvote a shelf of books."""
    lengths = [0, 0]
    for document in documents:
        is_post = document.thread or document.reply_to or document.score is not None
        lengths[bool(is_post or document.accepted)] += len(document.text)
    return lengths[True] > lengths[False]
