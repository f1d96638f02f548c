"""Settles which threads a request is about, for every method of the kind."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from quoth.answer import NoAnswer
from quoth.kinds.locate import Search
from quoth.kinds.task import Task
from quoth.kinds.thread.asking import SAME, duplicates, likest
from quoth.kinds.thread.signals import Sentences
from quoth.kinds.thread.threads import Thread, threads_of
from quoth.signals.question import Question
from quoth.text.table import Table
from quoth.text.vectors import UNKNOWN
from quoth.text.words import split_words

NO_REPLIES = NoAnswer("no_answers", "No reply gives an answer.")
_MOST_POOLED = 4
_SAME_IN_A_TOPIC = 0.2  # it has few questions, each worded with little care
_WORTH_NAMING = 0.08
_TITLE_SHOWN = 100  # characters
_WORDS, _BEST_MEANING, _MEAN_MEANING = 0.2, 0.2, 1.2  # weights in the closeness to a question
# A short answer often shares nothing with its question. More text must be closer.
_TOO_SHORT_TO_TELL, _FOR_EACH_DOUBLING, _ALWAYS_ENOUGH = 20, 0.055, 0.3
_SMALL_POOL = 400  # sentences: a larger one has some words of any question


@dataclass(frozen=True)
class Subject:
    """Threads whose answers are read together, and the question that they answer."""

    threads: Sequence[Thread]
    question: Question
    is_asked: bool = True  # whether the threads themselves ask it

    @classmethod
    def of(cls, threads: Sequence[Thread]) -> "Subject":
        return cls(threads, Question(" ".join(thread.question for thread in threads)))

    def table(self, task: Task) -> Table:
        """The answers alone, thread by thread."""
        answers = [post for thread in self.threads for post in thread.answers]
        is_everything = len(answers) == len(task.given) and len(self.threads) == 1
        return task.table if is_everything and not task.found else Table(answers)


def subjects(task: Task) -> list[Subject] | NoAnswer:
    """One for a question. For a summary, one for each answered thread, the liveliest first."""
    threads = threads_of(task.given_with(task.found))
    if not threads:
        return task.nothing_found()
    if task.question.text.strip():
        subject = _asked(task, threads)
        return subject if isinstance(subject, NoAnswer) else [subject]
    answered = [thread for thread in threads if thread.answers]
    if len({thread.topic or thread.name for thread in answered}) > 1:
        answered.sort(key=lambda thread: -sum(1 + max(p.score or 0, 0) for p in thread.answers))
    unread = sum(thread.unread for thread in threads)
    return [Subject.of([thread]) for thread in answered] or _unanswered(unread)


def _unanswered(unread: int) -> NoAnswer:
    if unread:
        return NoAnswer("no_answers", f"No reply was saved; {unread:,} more posts are unread.")
    return NO_REPLIES


def _asked(task: Task, threads: list[Thread]) -> Subject | NoAnswer:
    question = task.question
    titled = [thread for thread in threads if thread.question]
    if len(titled) == 1 and titled[0].answers and split_words(titled[0].title) == question.words:
        return Subject(titled, question)
    is_one = len({thread.topic or thread.name for thread in threads}) == 1 and not task.found
    ranked = likest(titled, question, task.shelf.index) if titled else iter(())
    nearest, chance = next(ranked, (threads[0], 0.0))
    if chance >= (_SAME_IN_A_TOPIC if is_one and len(threads) > 1 else SAME):
        same = [nearest, *duplicates(nearest, ranked)]
        # Remarks on a question are no answer to it, unless the user names that one thread.
        if answered := [t for t in same if any(is_one or not post.comment for post in t.answers)]:
            return Subject(answered[:_MOST_POOLED], question)
        return NoAnswer("no_answers", f"A thread asks this, but has no answer: {_named(nearest)}")
    # One thread that the user names may answer more than it asks.
    if rest := [thread for thread in threads if thread.answers and (is_one or not thread.question)]:
        return Subject(rest, question, is_asked=not (task.found or (is_one and titled)))
    message = "No thread asks this question."
    if chance >= _WORTH_NAMING:
        message += f" The nearest is {_named(nearest)}"
    return NoAnswer("not_covered", message)


def _named(thread: Thread) -> str:
    return f'"{thread.question[:_TITLE_SHOWN]}" ({thread.location})'


def off_topic(task: Task, subject: Subject, sentences: Sentences) -> NoAnswer | None:
    """Why answers that come without their own question do not answer the user's, if they do not."""
    if not task.question.text.strip() or (subject.is_asked and subject.threads[0].question):
        return None
    if subject.is_asked and len(sentences.rows) <= _SMALL_POOL and is_on_topic(sentences):
        return None
    return Search(sentences.table, task.question, task.shelf.index).or_reworded().no_answer()


def is_on_topic(sentences: Sentences) -> bool:
    """Whether answers have enough of the question's words and meaning for their length."""
    doublings = math.log2(len(sentences.table.tokens.term_ids) / _TOO_SHORT_TO_TELL)
    needed = min(doublings * _FOR_EACH_DOUBLING, _ALWAYS_ENOUGH)
    if not sentences.question.keywords:
        return False
    nearness, match = sentences.meaning, sentences.match
    meaning = _BEST_MEANING * nearness.max() + _MEAN_MEANING * nearness.sum() / len(nearness)
    likest = match.likeness.max(0)
    found = _WORDS * ((likest == 1) + likest**2)
    # A word with no vector adds nothing to the meaning, so finding it must do that work too.
    words = found @ (sentences.keyword_shares * (1 + (match.vocabulary_rows == UNKNOWN)))
    return bool(max(words + meaning * match.is_english, 0) >= needed)


def details(task: Task, threads: Sequence[Thread], in_all: int) -> dict[str, Any]:
    """`threads` are those that were quoted or pooled, of `in_all` that could have been."""
    found: dict[str, Any] = {}
    names = {thread.topic or thread.name for thread in threads}
    if unread := sum(d.unread_posts for d in (*task.given, *task.found) if d.thread in names):
        found["unread_posts"] = unread
    if named := [
        {"title": t.question[:300], "location": t.location} for t in threads if t.question
    ]:
        found["threads"] = named
    if (left := in_all - len(threads)) > 0:
        what = "question" if threads[0].topic else "thread"
        told = f"{what}s are" if left > 1 else f"{what} is"
        found["note"] = f"{left:,} more {told} not summarized here: ask about one to read it."
    return found
