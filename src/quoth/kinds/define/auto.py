"""The sentence that defines a term, in one sense, and what best follows it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from quoth.answer import NoAnswer
from quoth.kinds.define import details, predicates
from quoth.kinds.define.definition import Definition
from quoth.kinds.define.lookup import Found, look_up, table_for
from quoth.kinds.define.senses import Senses
from quoth.kinds.define.term import Reading, readings
from quoth.kinds.general import best_sentences
from quoth.kinds.locate import Search
from quoth.kinds.task import Task
from quoth.models.ranker import shipped
from quoth.selection.budget import Budget
from quoth.selection.draft import Draft, Outcome, Pick
from quoth.selection.greedy import fill
from quoth.selection.order import by_section
from quoth.text.table import Table

USUAL_WORDS = 100
# How far behind the best another definition may score. A budget is an invitation to say more.
_MARGIN, _WIDE_MARGIN = 1.0, 3.0
_MOST_RIVALS, _MOST_MENTIONS = 2, 3
_FIRST_FOLLOWING = 2  # sentences that come before any other definition
_SHORT_TERM = 3  # keywords
_SAME_WORD = 0.75


def answer(task: Task) -> Outcome:
    if not task.question.text.strip():
        return task.needs_question()
    ways = readings(task.question.text)
    table = table_for(task, ways[-1]) if ways else task.table
    if not table.quotable.any():
        return task.nothing_found()
    found = look_up(task, table, ways)
    return _draft(task, found) if found else _without_a_term(task, table, ways)


def _without_a_term(task: Task, table: Table, ways: list[Reading]) -> Outcome:
    """The phrase is no term of these documents, but a passage may have all its words."""
    search = Search(table, task.question, task.shelf.index)
    if refusal := search.no_answer():
        return refusal
    likest = search.passages.closest[table.passage[search.ranking.rows[0]]]
    if ways and len(likest) <= _SHORT_TERM and not _has_words(search, ways[-1], likest):
        return NoAnswer("not_covered", f"'{ways[0].term}' occurs nowhere in the documents.")
    return best_sentences(task, search)


def _has_words(search: Search, reading: Reading, likest: np.ndarray) -> bool:
    asked = [word in reading.term.lower() for word in search.match.keywords]
    return sum(asked) > 1 and bool((likest[asked] >= _SAME_WORD).all())


def _draft(task: Task, found: Found) -> Draft:
    request, definition = task.request, found.definition
    table, best, senses = definition.table, definition.best, Senses(definition)
    has_budget = bool(request.words or request.sentences)
    budget = Budget.of(request, table, USUAL_WORDS)
    if not budget.take([best]) and has_budget:
        best = _best_that_fits(definition, senses, budget)
    fill(budget, [best])
    if not budget.is_spent:
        fill(budget, _worth_quoting(definition, senses, best, has_budget))
    rows = [best, *(row for row in by_section(table, list(budget.rows)) if row != best)]
    told = [_told(definition, row) for row in rows]
    picks = [
        Pick(
            row,
            "definition" if row == best and definition.is_found else "detail",
            definition.score_of(row),
            predicates=said,
        )
        for row, (_, said) in zip(rows, told, strict=True)
    ]
    about: dict[str, Any] = {"genus": told[0][0], "other_senses": senses.others()}
    about["defined"] = definition.is_found
    if not definition.is_found:
        about["note"] = f"No definition of '{definition.reading.term}' was found, only mentions."
    elif found.note:
        about["note"] = found.note
    return Draft(table, picks, about, definition.explain)


def _best_that_fits(definition: Definition, senses: Senses, budget: Budget) -> int:
    """A shorter definition, or else the best one whole: details alone would be no answer."""
    shorter = (row for row in _rivals(definition, senses, _MARGIN) if budget.take([row]))
    row = next(shorter, definition.best)
    budget.take([row], force=True)
    return row


def _rivals(definition: Definition, senses: Senses, margin: float) -> list[int]:
    """The next best definitions of the same sense or, if there is none, the next best mentions."""
    least = definition.scores[definition.order[0]] - margin
    wanted = definition.defines if definition.is_found else definition.column("exact_form") > 0
    places = [i for i in definition.order[1:] if wanted[i] and definition.scores[i] >= least]
    rows = definition.rows[places].tolist()
    return senses.agree([row for row in rows if details.is_informative(definition, row)])


def _worth_quoting(
    definition: Definition, senses: Senses, best: int, has_budget: bool
) -> Iterator[int]:
    if not definition.is_found:
        yield from _rivals(definition, senses, np.inf)[: None if has_budget else _MOST_MENTIONS - 1]
        return
    following = list(details.continuation(definition, best))
    yield from following[:_FIRST_FOLLOWING]
    rivals = _rivals(definition, senses, _WIDE_MARGIN if has_budget else _MARGIN)
    yield from rivals[:_MOST_RIVALS]
    yield from following[_FIRST_FOLLOWING:]
    if has_budget:
        rows = details.pool(definition, [best, *_rivals(definition, senses, np.inf)])
        if len(rows):
            ranking = shipped("define_details").rank(rows, details.detail_signals(definition, rows))
            yield from senses.agree(ranking.rows.tolist())


def _told(definition: Definition, row: int) -> tuple[str, tuple[str, ...]]:
    """The genus that a row gives, and its predicates."""
    text, place = definition.table.texts[row], definition.rows.searchsorted(row)
    said = [predicates.NONSPECIFIC] if definition.is_found else []
    genus, has_species = "", False
    if said and row in definition.rows and definition.defines[place]:
        if mention := definition.evidence.mention.get(row):
            genus, has_species = predicates.genus_and_species(mention.string, mention.span())
        if (
            not genus
            and definition.is_entry[place]
            and not definition.column("is_subject_like")[place]
        ):
            genus, has_species = predicates.genus_and_species(text, None)
    said += [predicates.GENUS] * bool(genus) + [predicates.SPECIES] * has_species
    return genus, (*said, *[predicates.CAUSE_EFFECT] * predicates.tells_cause(text))
