"""Bag-of-relations (Dykov, Vorobkalov and Kamaev 2013): sentences rated by what guides share."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from quoth.answer import NoAnswer
from quoth.kinds.howto.bag_of_relations.index import trained
from quoth.kinds.howto.bag_of_relations.pages import Judged, Page
from quoth.kinds.howto.bag_of_relations.units import VARIANTS
from quoth.kinds.howto.guides import asked_guides
from quoth.kinds.howto.needs import as_picks
from quoth.kinds.howto.outline import Outline
from quoth.kinds.locate import Search
from quoth.kinds.task import Task
from quoth.selection.budget import Budget
from quoth.selection.draft import Draft, Outcome, Pick
from quoth.selection.greedy import fill

MOST_PAGES = 10
# Parsing is slow, so only so many words are read: of one page, and of all.
_PAGE_WORDS, _ALL_WORDS = 3000, 9000
_MARGIN = 3.0  # how far behind the best a page's best sentence may score in the search
_SHOWN = 12


class BagOfRelations:
    variants = tuple(VARIANTS)

    def __call__(self, task: Task) -> Outcome:
        table = task.table
        if not table.quotable.any():
            return task.nothing_found()
        outline = Outline(table)
        search = Search(table, task.question, task.shelf.index) if task.question.words else None
        guides = asked_guides(outline, search.match if search else None)
        if search and not guides and (silence := search.no_answer()):
            return silence
        extract = VARIANTS[task.variant or "relations"]
        pages = [Page.read(outline, rows, extract) for rows in _results(outline, search, guides)]
        pages = [page for page in pages if page.bags]
        if not pages:
            return NoAnswer("not_covered", "The documents hold no sentences to summarize.")
        return _summary(task, Judged(pages, trained([page.bag() for page in pages])))


answer = BagOfRelations()


def _results(outline: Outline, search: Search | None, guides: list[range]) -> Iterator[list[int]]:
    """The rows of the pages that a search engine would list first."""
    table = outline.table
    centres = [rows.start for rows in guides]
    if search and not guides:
        ranking = search.ranking
        centres = ranking.rows[ranking.scores >= ranking.scores[0] - _MARGIN].tolist()
    best_of_page = {table.document_of(row).id: row for row in reversed(centres)}
    ids = np.array([document.id for document in table.documents], object)
    left = _ALL_WORDS
    leaders = [row for row in centres if best_of_page[table.document_of(row).id] == row]
    for centre in leaders[:MOST_PAGES]:
        excerpts = np.flatnonzero(ids == table.document_of(centre).id)
        whole = next((rows for rows in guides if centre in rows), None)
        rows = np.fromiter(
            whole or chain.from_iterable(map(outline.document, excerpts.tolist())), int
        )
        rows = rows[table.quotable[rows]]
        nearest = rows[np.argsort(np.abs(rows - centre), kind="stable")]
        words = np.cumsum(table.tokens.lengths[nearest])
        kept = nearest[: words.searchsorted(min(_PAGE_WORDS, left)) + 1]
        if len(kept) and left > 0:
            left -= words[len(kept) - 1]
            yield np.sort(kept).tolist()


def _summary(task: Task, judged: Judged) -> Draft:
    table, page = task.table, judged.pages[0]
    count = task.request.sentences or judged.length
    # Text that the parser finds no relations in, such as another language's, keeps its order.
    qualities = judged.sentences(page, count) or dict.fromkeys(page.bags, 0.0)
    budget = Budget.of(task.request, table)
    budget.sentences = count
    chosen = sorted(fill(budget, qualities, context=False))
    best = max(qualities.values()) or 1.0
    needs = [row for rows in judged.lists(page, "needs") for row in rows if row not in chosen]
    steps = [
        Pick(row, "step", qualities[row] / best, item=number)
        for number, row in enumerate(chosen, 1)
    ]

    def explain(row: int) -> dict[str, float]:
        ratings = {str(u): round(judged.index.units.rating(u), 2) for u in page.bags[row].units}
        return {name: rating for name, rating in ratings.items() if rating}

    details = _workings(judged, count) if task.request.explain else {}
    return Draft(table, [*as_picks(table, needs), *steps], details, explain)


def _workings(judged: Judged, length: int) -> dict[str, Any]:
    return {
        "key_concepts": judged.index.concepts.best(_SHOWN),
        "key_relations": judged.index.units.best(_SHOWN),
        "quality": {page.name: round(judged.quality[page.name], 3) for page in judged.pages},
        "summary_length": length,
    }
