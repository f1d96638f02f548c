"""A line on each of several stories, as in a feed."""

from collections.abc import Sequence

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.brief.choice import Choice, candidates
from quoth.kinds.brief.pool import Pool
from quoth.kinds.brief.stories import term_weights

_LONG_SENTENCE = 50  # words


def story_of_rows(pool: Pool, stories: Sequence[Sequence[int]]) -> np.ndarray:
    numbers = np.zeros(len(pool.table.documents), int)
    for number, documents in enumerate(stories):
        numbers[list(documents)] = number
    return numbers[pool.table.document]


def openers(pool: Pool) -> np.ndarray:
    """The rows, by how well each tells its story alone: early, and naming what its title names."""
    table, ranking, tokens = pool.table, pool.ranking, pool.table.tokens
    titles = table.document.searchsorted(table.document[ranking.rows])
    named = tokens.counts[titles].sign().multiply(table.derived(term_weights)).tocsr()
    shared = named.multiply(tokens.counts[ranking.rows].sign()).sum(1) / named.sum(1).clip(1)
    fitness = shared * (table.kind[titles] == BlockKind.TITLE) + 0.1 * ranking.scores
    fitness += 0.4 / (1 + ranking.column("position"))
    flaws = sum(map(ranking.column, ("opens_with_pronoun", "opens_with_link", "first_person")))
    fitness -= 0.15 * (flaws + (ranking.column("length") > _LONG_SENTENCE))
    return ranking.rows[np.argsort(-fitness, kind="stable")]


def fill_by_turns(choice: Choice, pool: Pool, story: np.ndarray, *, once: bool) -> None:
    """Each story's best sentence; then, while all have had their turn, each one's next best."""
    rows = openers(pool)
    offers = [candidates(pool, rows[story[rows] == n].tolist()) for n in np.unique(story[rows])]
    while offers:
        left, passed_over = [], False
        for offer in offers:
            if choice.budget.is_spent:
                return
            if candidate := next(offer, None):
                passed_over |= not choice.take(candidate)
                left.append(offer)
        offers = [] if once or passed_over else left
