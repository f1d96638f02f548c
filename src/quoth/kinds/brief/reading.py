"""What a brief is made from: the documents to tell of, and those that the reader has seen."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from quoth.answer import NoAnswer
from quoth.document import BlockKind, Document
from quoth.errors import RequestError
from quoth.kinds.task import Task
from quoth.query import Query
from quoth.signals.match import Match
from quoth.text.languages import function_words
from quoth.text.table import Table

NOTHING_NEW = NoAnswer("nothing_new", "Nothing is new: what the documents say has been seen.")
# These ask for news, and say nothing of its subject.
ASKING_WORDS = frozenset(
    """brief describe happen happened happening happens going latest new news recently summarize
    summary tell update updates""".split()
)
_MOST_FOUND, _MOST_FOUND_EARLIER = 30, 20


@dataclass(frozen=True)
class Reading:
    """One table holds both sorts of document, so that they share their terms' numbers."""

    table: Table
    seen_documents: np.ndarray  # for each document
    match: Match | None  # for the question, unless there is none or it names no subject

    @property
    def is_update(self) -> bool:
        return len(self.seen_rows) > 0

    @cached_property
    def is_seen(self) -> np.ndarray:
        return self.seen_documents[self.table.document]

    @cached_property
    def is_prose(self) -> np.ndarray:
        return self.table.quotable & (self.table.kind != BlockKind.CODE)

    @cached_property
    def rows(self) -> np.ndarray:
        """The rows that a brief may quote."""
        return np.flatnonzero(self.is_prose & ~self.is_seen)

    @cached_property
    def seen_rows(self) -> np.ndarray:
        return np.flatnonzero(self.is_prose & self.is_seen)


def read(task: Task) -> Reading | NoAnswer:
    request = task.request
    since = _day(request.since) if request.since else ""
    has_subject = bool(request.question) and any(
        word not in ASKING_WORDS for word in _content_words(task)
    )
    found = _search(task, since, has_subject) if task.shelf.sources else []
    if request.seen:
        given = {document.id for document in task.given}
        table = Table([*request.seen, *task.given, *(d for d in found if d.id not in given)])
    else:
        table = task.table_with(found)
    seen = np.arange(len(table.documents)) < len(request.seen)
    if since:
        seen |= np.array([_is_before(document, since) for document in table.documents], bool)
    has_subject = has_subject and bool(table.quotable.any())
    reading = Reading(table, seen, Match(table, task.question) if has_subject else None)
    if len(reading.rows):
        return reading
    if since and len(reading.seen_rows):
        return NoAnswer(NOTHING_NEW.code, f"Nothing is dated {since} or later.")
    return task.nothing_found()


def _content_words(task: Task) -> list[str]:
    ignored = function_words(task.question.language)
    return [word for word in task.question.words if word not in ignored]


def _day(since: str) -> str:
    try:
        return datetime.datetime.fromisoformat(since).date().isoformat()
    except ValueError:
        raise RequestError(f"{since!r} is not a date: write it as 2026-05-01") from None


def _is_before(document: Document, day: str) -> bool:
    """An undated document may be new, and so may one that is dated only by that month or year."""
    date = document.date[:10]
    return bool(date) and date < day[: len(date)]


def _search(task: Task, since: str, has_subject: bool) -> Sequence[Document]:
    """Whole articles, since an excerpt would lose their leads. With no subject, the newest."""
    query = Query(within=task.request.within, whole=True, limit=_MOST_FOUND, since=since)
    if has_subject:
        terms = tuple(word for word in task.question.keywords if word not in ASKING_WORDS)
        query = replace(query, text=task.question.text, terms=terms)
    found = task.search(query)
    if since:
        earlier = task.search(replace(query, since="", until=since, limit=_MOST_FOUND_EARLIER))
        found += [document for document in earlier if _is_before(document, since)]
    return list({(document.id, document.offset): document for document in found}.values())
