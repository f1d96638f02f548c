"""A line on each of several stories, as in a feed."""

from collections.abc import Sequence

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.brief.choice import Choice
from quoth.kinds.brief.pool import Pool
from quoth.kinds.brief.sentences import Sentences
from quoth.kinds.brief.stories import term_weights
from quoth.signals.cues import Cues

_LONG_SENTENCE = 50  # words
_QUESTION_WEIGHT = 0.3
_OPENERS = Cues(
    leans="it he she they this that these those its his her their there but and so yet however also"
)


def story_of_rows(pool: Pool, stories: Sequence[Sequence[int]]) -> np.ndarray:
    numbers = np.zeros(len(pool.table.documents), int)
    for number, documents in enumerate(stories):
        numbers[list(documents)] = number
    return numbers[pool.table.document]


def openers(pool: Pool) -> np.ndarray:
    """The rows, by how well each tells its story alone: early, and naming what its title names."""
    tokens, sentences = pool.table.tokens, pool.sentences
    rows = sentences.rows
    fitness = _title_shares(sentences) + 0.4 / (1 + sentences.numbers)
    fitness += 0.1 * np.log([pool.worth[row] for row in rows.tolist()])
    if match := sentences.reading.match:
        fitness += _QUESTION_WEIGHT * (match.closest[rows] == 1) @ match.weights
    flaws = _OPENERS.opening(tokens, rows)["leans"].astype(int)
    flaws += sentences.wording.cues["first_person"]
    flaws += tokens.lengths[rows] > _LONG_SENTENCE
    return rows[np.argsort(0.15 * flaws - fitness, kind="stable")]


def _title_shares(sentences: Sentences) -> np.ndarray:
    """How much of its own title's weighted terms each sentence has."""
    table, rows = sentences.table, sentences.rows
    titles = table.document.searchsorted(table.document[rows])
    if not (has_title := table.is_kind(BlockKind.TITLE)[titles]).any():
        return np.zeros(len(rows))
    named = table.tokens.counts[titles].sign().multiply(table.derived(term_weights)).tocsr()
    return (
        has_title * named.multiply(table.tokens.counts[rows].sign()).sum(1) / named.sum(1).clip(1)
    )


def fill_by_turns(choice: Choice, pool: Pool, story: np.ndarray, *, once: bool) -> None:
    """Each story's best sentence; then, while all have had their turn, each one's next best."""
    rows = openers(pool)
    offers = [pool.candidates(rows[story[rows] == n].tolist()) for n in np.unique(story[rows])]
    while offers:
        left, passed_over = [], False
        for offer in offers:
            if choice.budget.is_spent:
                return
            if candidate := next(offer, None):
                passed_over |= not choice.take(candidate)
                left.append(offer)
        offers = [] if once or passed_over else left
