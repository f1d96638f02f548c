"""What a brief is made from: the documents to tell of, and those that the reader has seen."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from quoth.answer import NoAnswer
from quoth.document import BlockKind, Document
from quoth.errors import RequestError
from quoth.kinds.brief.aspects import asked_aspects
from quoth.kinds.task import Task
from quoth.query import Query
from quoth.signals.match import Match
from quoth.signals.question import Question
from quoth.text.languages import function_words
from quoth.text.table import Table
from quoth.text.vectors import shares

NOTHING_NEW = NoAnswer("nothing_new", "Nothing is new: what the documents say has been seen.")
# These ask for a brief, and say nothing of its subject.
_ASKING = re.compile(
    r"""\b(?:(?P<news>happen(?:ed|ing|s)?|going\son|latest|news|recently|updates?)
        |(?P<summary>summar(?:y|i[sz]e)|sum\sup|brief(?:ly)?|describe|tell|give|overview|gist|tl;?dr
            |highlights|takeaways|(?:main|key)\s(?:points|ideas|findings)|changed|changes
            |new(?!\s(?-i:[A-Z])))
        |please|(?:this|the|these)\s(?:article|document|file|page|text|chapter|report)s?(?!\s\w)
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_MOST_FOUND, _MOST_FOUND_EARLIER = 30, 20


@dataclass(frozen=True)
class Reading:
    """One table holds both sorts of document, so that they share their terms' numbers."""

    table: Table
    seen_documents: np.ndarray  # for each document
    match: Match | None  # for the question, unless there is none or it names no subject
    asks_for_summary: bool = False  # of a subject, and not what happened to it

    @property
    def is_update(self) -> bool:
        return len(self.seen_rows) > 0

    @cached_property
    def subject_weights(self) -> np.ndarray:
        """Each keyword's share in naming the story. Words such as "casualties" have none."""
        if not (match := self.match):
            return np.zeros(0)
        names_story = [not asked_aspects([word]) for word in match.keywords]
        return shares(match.rarity * names_story)

    @cached_property
    def is_seen(self) -> np.ndarray:
        return self.seen_documents[self.table.document]

    @cached_property
    def is_mostly_list(self) -> bool:
        lengths = self.table.tokens.lengths * self.table.is_prose
        return bool(2 * lengths @ self.table.is_kind(BlockKind.ITEM) > lengths.sum())

    @cached_property
    def rows(self) -> np.ndarray:
        """The rows that a brief may quote."""
        return (self.table.is_prose & ~self.is_seen).nonzero()[0]

    @cached_property
    def seen_rows(self) -> np.ndarray:
        return (self.table.is_prose & self.is_seen).nonzero()[0]


def read(task: Task) -> Reading | NoAnswer:
    request = task.request
    since = _day(request.since) if request.since else ""
    subject = _subject(task.question) if request.question else None
    found = _search(task, since, subject) if task.shelf.sources else []
    if request.seen:
        table = Table([*request.seen, *task.given_with(found)])
    else:
        table = task.table_with(found)
    seen = np.arange(len(table.documents)) < len(request.seen)
    if since:
        seen |= np.array([_is_before(document, since) for document in table.documents], bool)
    match = Match(table, subject) if subject and table.quotable.any() else None
    asked = {found.lastgroup for found in _ASKING.finditer(request.question)}
    reading = Reading(table, seen, match, "summary" in asked and "news" not in asked)
    if len(reading.rows):
        return reading
    if since and len(reading.seen_rows):
        return NoAnswer(NOTHING_NEW.code, f"Nothing is dated {since} or later.")
    return task.nothing_found()


def _subject(question: Question) -> Question | None:
    """The question without the words that only ask, if anything is left."""
    subject, ignored = Question(_ASKING.sub("", question.text)), function_words(question.language)
    subject.language = question.language
    return None if ignored.issuperset(subject.words) else subject


def _day(since: str) -> str:
    try:
        return datetime.datetime.fromisoformat(since).date().isoformat()
    except ValueError:
        raise RequestError(f"{since!r} is not a date: write it as 2026-05-01") from None


def _is_before(document: Document, day: str) -> bool:
    """An undated document may be new, and so may one that is dated only by that month or year."""
    date = document.date[:10]
    return bool(date) and date < day[: len(date)]


def _search(task: Task, since: str, subject: Question | None) -> Sequence[Document]:
    """Whole articles, since an excerpt would lose their leads. With no subject, the newest."""
    query = Query(within=task.request.within, whole=True, limit=_MOST_FOUND, since=since)
    if subject:
        query = replace(query, text=task.question.text, terms=subject.keywords)
    found = task.search(query)
    if since:
        earlier = task.search(replace(query, since="", until=since, limit=_MOST_FOUND_EARLIER))
        found += [document for document in earlier if _is_before(document, since)]
    return list({(document.id, document.offset): document for document in found}.values())
