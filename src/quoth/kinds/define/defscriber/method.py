"""DefScriber's stages: retrieval, predicates, data-driven analysis and generation."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from quoth.answer import NoAnswer
from quoth.document import Document
from quoth.kinds.define import predicates
from quoth.kinds.define.defscriber import patterns
from quoth.kinds.define.defscriber.nonspecific import nonspecific_signals, sentences_near
from quoth.kinds.define.defscriber.ordering import Ordering
from quoth.kinds.define.queries import gathered, relaxing
from quoth.kinds.define.term import readings
from quoth.kinds.task import Task
from quoth.models.ranker import shipped
from quoth.selection.budget import Budget
from quoth.selection.draft import Draft, Outcome, Pick
from quoth.selection.greedy import fill
from quoth.signals.mentions import Mentions
from quoth.text import syntax
from quoth.text.languages import ENGLISH

USUAL_WORDS = 150
NONSPECIFIC = 0.5  # the share of such sentences in the tree's leaf
_ENOUGH_DOCUMENTS = 10
_MOST_SENTENCES, _MOST_PARSED = 400, 150


def answer(task: Task) -> Outcome:
    if not task.question.text.strip():
        return task.needs_question()
    ways, has_text = readings(task.question.text), False
    for reading in ways:
        table = task.table_with(_retrieved(task, reading.term))
        has_text |= bool(table.quotable.any())
        mentions = Mentions(table, reading.names)
        if len(mentions.rows) and len(near := sentences_near(mentions)):
            return _generated(task, Sentences(mentions, near))
    if ways and not has_text:
        return task.nothing_found()
    term = ways[0].term if ways else task.question.text.strip()[:80]
    return NoAnswer("not_covered", f"'{term}' occurs nowhere in the documents.")


def _retrieved(task: Task, term: str) -> list[Document]:
    found: list[Document] = []
    for query in relaxing(task, term) if task.shelf.sources else ():
        found = gathered([*found, *task.search(query)])
        if len({document.id for document in found}) >= _ENOUGH_DOCUMENTS:
            break
    return found


class Sentences:
    """The sentences that the definition is made from, and their predicates."""

    def __init__(self, mentions: Mentions, near: np.ndarray) -> None:
        self.mentions, self.table = mentions, mentions.table
        self.ranking = shipped("defscriber").rank(near, nonspecific_signals(mentions, near))
        rows = self.ranking.rows[self.ranking.scores >= NONSPECIFIC]
        self.are_nonspecific = len(rows) > 0
        if not self.are_nonspecific:  # any term that is mentioned gets an answer
            rows = self.ranking.rows[mentions.counts[self.ranking.rows] > 0]
            rows = rows if len(rows) else self.ranking.rows
        self.rows = np.sort(rows[:_MOST_SENTENCES])
        self.ordering = Ordering(self.table, self.rows)
        self.genus: dict[int, patterns.GenusSpecies] = {}
        self.causal: set[int] = set()

    @cached_property
    def by_centrality(self) -> list[int]:
        return self.rows[np.argsort(-self.ordering.centrality, kind="stable")].tolist()

    def analyse(self, rows: Sequence[int]) -> None:
        """Only Nonspecific Definitional sentences are checked for the other predicates."""
        rows = [
            row
            for row in (rows if self.are_nonspecific else ())
            if self.mentions.counts[row] and self.table.language_of(row) == ENGLISH
        ][:_MOST_PARSED]
        for row, tree in zip(rows, syntax.parse([self.table.texts[r] for r in rows]), strict=True):
            spans = (found[1:3] for found in self.mentions.in_text(tree.text))
            for head in filter(None, (patterns.term_head(tree, *span) for span in spans)):
                if found := patterns.genus_species(head):
                    self.genus.setdefault(row, found)
                if patterns.tells_cause(head):
                    self.causal.add(row)

    def predicates_of(self, row: int) -> tuple[str, ...]:
        found = self.genus.get(row)
        return predicates.named(
            nonspecific=self.are_nonspecific,
            genus=found is not None,
            species=found is not None and found.has_species,
            cause_effect=row in self.causal,
        )


def _generated(task: Task, sentences: Sentences) -> Draft:
    table, rows, ranked = sentences.table, sentences.rows, sentences.by_centrality
    sentences.analyse(ranked)
    complete = (row for row, found in sentences.genus.items() if found.has_species)
    naming = (row for row in ranked if sentences.mentions.counts[row])
    opener = next(chain(complete, sentences.genus, naming, ranked))
    budget = Budget.of(task.request, table, USUAL_WORDS)
    budget.take([opener], force=True)
    following = sentences.ordering.after(int(rows.searchsorted(opener)))
    chosen = fill(budget, (int(rows[place]) for place in following), context=False)
    sentences.analyse([row for row in chosen if ranked.index(row) >= _MOST_PARSED])
    picks = [
        Pick(
            row,
            "definition" if row == opener and sentences.are_nonspecific else "detail",
            min(float(sentences.ordering.centrality[rows.searchsorted(row)]), 1.0),
            predicates=sentences.predicates_of(row),
        )
        for row in chosen
    ]
    genus = sentences.genus[opener].genus if opener in sentences.genus else ""
    return Draft(table, picks, {"genus": genus}, sentences.ranking.explain)
