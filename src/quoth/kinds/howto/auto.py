"""The default how-to answer."""

from quoth.answer import NoAnswer
from quoth.kinds.howto.guides import asked_guides, from_guides, ways_of
from quoth.kinds.howto.manuals import FromSearch
from quoth.kinds.howto.outline import Outline
from quoth.kinds.locate import Search
from quoth.kinds.task import Task
from quoth.selection.draft import Outcome

NO_STEPS = NoAnswer("not_covered", "The documents hold no steps to follow.")


def answer(task: Task) -> Outcome:
    """Follow a guide that is about the question as a whole; failing one, search for the place."""
    table = task.table
    if not table.quotable.any():
        return task.nothing_found()
    outline = Outline(table)
    search = Search(table, task.question, task.shelf.index) if task.question.words else None
    match = search.match if search else None
    if ways := ways_of(outline, match, asked_guides(outline, match)):
        return from_guides(task.request, outline, match, ways)
    if search is None:
        return NO_STEPS
    search = search.or_reworded()
    return search.no_answer() or FromSearch(task.request, outline, search).outcome()
