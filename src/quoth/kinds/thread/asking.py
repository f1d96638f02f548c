"""Finds the threads that ask the same thing as a question, and not merely share its words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

import numpy as np
from msgspec.structs import replace

from quoth.document import BlockKind, Document
from quoth.kinds.thread.threads import Thread
from quoth.kinds.thread.wordings import Comparison, Signals
from quoth.models.ranker import Columns, chance_of, shipped
from quoth.signals.chatter import asks
from quoth.signals.match import Match
from quoth.signals.question import Question
from quoth.signals.question_form import forms_beside
from quoth.sources.protocol import Indexed
from quoth.text.spans import opens_run
from quoth.text.table import Table
from quoth.text.vectors import embed
from quoth.text.words import split_words

SAME = 0.5  # the chance from which a thread is taken to ask the question
# A further thread is oftener wrong, and needs more the less its title is like the first one's.
_ALSO_SAME, _FOR_UNLIKE_TITLES, _SURE = 0.45, 2, 0.9
_SHORTLIST = 8  # threads that are compared in full
_RIVALLED = ("title_meaning", "title_has", "likeness")


def likest(
    threads: Sequence[Thread], question: Question, index: Indexed | None
) -> Iterator[tuple[Thread, float]]:
    """Threads with the chance that each asks the question, the likeliest first.

    Each is judged without those before it, which would outshine their own duplicates.
    """
    numbers, columns = sameness_signals(threads, question, index)
    is_verbatim = np.array([split_words(threads[n].title) == question.words for n in numbers])
    left = np.arange(len(numbers))
    while len(left):
        own = among_rivals({name: values[left] for name, values in columns.items()})
        chances = chance_of(shipped("same_question").score_all(own, len(left)))
        chances[is_verbatim[left]] = 1
        best = chances.argmax()
        yield threads[numbers[left[best]]], chances.item(best)
        left = np.delete(left, best)


def duplicates(first: Thread, others: Iterable[tuple[Thread, float]]) -> Iterator[Thread]:
    """Those that ask the question too, of the threads that `likest` gives after `first`."""
    for thread, chance in takewhile(lambda other: other[1] >= SAME, others):
        unlikeness = 1 - np.dot(*embed([first.title, thread.title]))
        if chance >= min(_ALSO_SAME + _FOR_UNLIKE_TITLES * unlikeness, _SURE):
            yield thread


def among_rivals(columns: Signals) -> Columns:
    """How like a question its own thread is depends on its words, so the rivals set the scale."""
    return {
        **columns,
        **{f"{name}_behind_best": columns[name] - columns[name].max() for name in _RIVALLED},
        **{f"{name}_above_mean": columns[name] - columns[name].mean() for name in _RIVALLED},
        "rivals": len(columns["likeness"]),
    }


def sameness_signals(
    threads: Sequence[Thread], question: Question, index: Indexed | None
) -> tuple[np.ndarray, Signals]:
    """The numbers of the likeliest threads, and how each one's opening post suits the question."""
    table = Table([replace(t.opener or Document(), title=t.title) for t in threads])
    if not (question.keywords and table.tokens.term_count):
        return np.zeros(0, int), {}
    comparison = Comparison(Match(table, question, index), index)
    titles, wordings = _likest_wordings(table, comparison.coverage)
    if not len(titles):
        return titles, {}
    of_rows = comparison.of_rows(np.append(titles, wordings)).items()
    columns = {
        **{f"title_{name}": values[: len(titles)] for name, values in of_rows},
        **{f"wording_{name}": values[len(titles) :] for name, values in of_rows},
        **{f"post_{name}": values for name, values in comparison.of_posts(titles).items()},
        **forms_beside(question.text, [table.texts[row] for row in titles.tolist()]),
    }
    parts = ("title_meaning", "wording_meaning", "post_meaning", "title_words")
    columns["likeness"] = np.mean([columns[name] for name in parts], 0)
    columns["keywords"] = np.full(len(titles), len(comparison.match.keywords))
    columns["is_indexed"] = np.full(len(titles), index is not None)
    return table.document[titles], columns


def _likest_wordings(table: Table, coverage: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the likeliest posts, the rows of the title and of the likest question in the text.

    Either stands in for the other if that is missing.
    """
    is_title, has_words = table.is_kind(BlockKind.TITLE), table.tokens.lengths > 0
    has_title = np.bincount(table.document, is_title & has_words) > 0
    is_question = np.array(list(map(asks, table.texts))) | ~has_title[table.document]
    rows = np.flatnonzero(has_words & (is_title | (table.quotable & is_question)))
    posts = table.document[rows]
    ranked = posts[np.argsort(-coverage[rows], kind="stable")]
    rows = rows[np.isin(posts, list(dict.fromkeys(ranked.tolist()))[:_SHORTLIST])]
    posts = table.document[rows]
    wordings = rows[np.lexsort((-coverage[rows], is_title[rows], posts))][opens_run(posts)]
    firsts = rows[opens_run(posts)]
    return np.where(is_title[firsts], firsts, wordings), wordings
