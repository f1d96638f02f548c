"""The sentence that defines a term, in one sense, and what best follows it."""

from itertools import count, takewhile
from typing import Any

from quoth.answer import NoAnswer
from quoth.document import BlockKind
from quoth.kinds.define import predicates
from quoth.kinds.define.definition import Definition
from quoth.kinds.define.details import Details, leaned_on
from quoth.kinds.define.lookup import Found, look_up, table_for
from quoth.kinds.define.senses import Senses
from quoth.kinds.define.term import Reading, readings
from quoth.kinds.general import best_sentences
from quoth.kinds.locate import Search
from quoth.kinds.task import Task
from quoth.selection.budget import Budget, has_budget
from quoth.selection.context import announced
from quoth.selection.draft import Draft, Outcome, Pick
from quoth.selection.greedy import fill
from quoth.selection.order import by_section
from quoth.signals.match import SAME_WORD
from quoth.signals.mentions import Mentions
from quoth.text.table import Table

USUAL_WORDS = 100
_SHORT_TERM = 3  # keywords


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
    """The phrase is no term of the documents' prose, but a sentence or some code may have it."""
    search = Search(table, task.question, task.shelf.index)
    if refusal := search.no_answer():
        return refusal
    if ways and len(search.match.keywords) <= _SHORT_TERM and not _has_words(search, ways[-1].term):
        return NoAnswer("not_covered", f"The documents do not speak of '{ways[0].term}'.")
    return best_sentences(task, search)


def _has_words(search: Search, term: str) -> bool:
    """Whether the best row has the term itself or, with its headings, each of its words."""
    match, best = search.match, search.ranking.rows[:1]
    if any(mention.is_exact for mention in Mentions(search.table, [term]).in_row(best[0])):
        return True
    asked = [word in term.lower() for word in match.keywords]
    is_prose = search.table.kinds[best[0]] != BlockKind.CODE
    return " " in term and is_prose and bool((match.inherited(best)[0, asked] >= SAME_WORD).all())


def _draft(task: Task, found: Found) -> Draft:
    request, definition = task.request, found.definition
    table, best, senses = definition.table, definition.best, Senses(definition)
    details = Details(definition, senses)
    budget = Budget.of(request, table, USUAL_WORDS)
    if not budget.take([best], force=not has_budget(request)):
        best = _best_that_fits(details, budget)
    budget.take_while_fitting(leaned_on(table, best))
    budget.take_while_fitting(announced(table, best))
    if not budget.is_spent:
        fill(budget, details.filling(best, budget) if has_budget(request) else details.needed(best))
    picks = [
        Pick(
            row,
            "definition" if row == best and definition.is_found else "detail",
            definition.score_of(row),
            predicates=_predicates(definition, row),
        )
        for row in _in_order(table, best, list(budget.rows))
    ]
    about: dict[str, Any] = {
        "defined": definition.is_found,
        "genus": definition.genus(best)[0] if definition.is_found else "",
        "other_senses": senses.others(),
    }
    if not definition.is_found:
        about["note"] = f"No definition of '{definition.reading.term}' was found, only mentions."
    elif found.note:
        about["note"] = found.note
    return Draft(table, picks, about, definition.explain)


def _in_order(table: Table, best: int, chosen: list[int]) -> list[int]:
    """The definition, what it leans on and how it goes on, then the rest section by section."""
    following = takewhile(
        lambda row: row in chosen or (row < len(table) and table.kinds[row] == BlockKind.INDEX),
        count(best + 1),
    )
    ordered = (best, *leaned_on(table, best)[::-1], *following, *by_section(table, chosen))
    return [row for row in dict.fromkeys(ordered) if row in chosen]


def _best_that_fits(details: Details, budget: Budget) -> int:
    """A shorter definition, or else the best one whole: details alone would be no answer."""
    row = next((row for row in details.rivals() if budget.take([row])), details.definition.best)
    budget.take([row], force=True)
    return row


def _predicates(definition: Definition, row: int) -> tuple[str, ...]:
    genus, has_species = definition.genus(row) if definition.is_found else ("", False)
    return predicates.named(
        nonspecific=definition.is_found,
        genus=bool(genus),
        species=has_species,
        cause_effect=predicates.tells_cause(definition.table.texts[row]),
    )
