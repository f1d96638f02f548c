"""Which of some guides to follow, and which of its sentences matter most to the task."""

from collections.abc import Container, Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import pairwise

import numpy as np

from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.procedure import Procedure
from quoth.kinds.howto.votes import votes
from quoth.models.ranker import Columns, Ranking, shipped
from quoth.signals.cues import Cues
from quoth.signals.match import Match
from quoth.text.tokens import Tokens

_SLACK = 10  # words, so that a guide does not win by saying little
_REPEATED = 0.6  # of its worth, what a sentence loses if all its word pairs have been said
_CUES = Cues(
    gives_example="example instance such like",
    hedges="may might can could also usually often some",
)


def importance(outline: Outline, match: Match | None, guides: Sequence[Procedure]) -> Ranking:
    """Every row of the guides. A score is the share of its word pairs that a summary would have."""
    return shipped("howto").rank(*importance_signals(outline, match, guides))


def importance_signals(
    outline: Outline, match: Match | None, guides: Sequence[Procedure]
) -> tuple[np.ndarray, Columns]:
    table, tokens = outline.table, outline.table.tokens
    listed = [row for guide in guides for row in guide.rows]
    rows, numbers = np.array(listed), np.arange(len(guides))
    blocks = table.block[rows]
    return rows, {
        "gives_order": np.fromiter(map(outline.strengths.__getitem__, listed), float),
        "length": np.log1p(tokens.lengths[rows]),
        "opens_paragraph": blocks == rows,
        "share_of_paragraph": 1 / (table.block.searchsorted(blocks, "right") - blocks),
        "question_words": match.closest[rows] ** 2 @ match.weights if match else 0.0,
        **votes(tokens, rows, numbers.repeat([len(guide.rows) for guide in guides])),
        **_CUES.anywhere(tokens, rows),
    }


def followed(tokens: Tokens, guides: Sequence[Procedure], ranking: Ranking) -> Procedure:
    """The guide that agrees best with the others."""
    if len(guides) == 1:
        return guides[0]
    agreed = np.zeros(len(tokens))
    agreed[ranking.rows] = ranking.column("word_pair_votes") * tokens.lengths[ranking.rows]
    return max(guides, key=lambda g: agreed[g.rows].sum() / (tokens.lengths[g.rows].sum() + _SLACK))


def scores_of(guide: Procedure, ranking: Ranking) -> dict[int, float]:
    own = set(guide.rows)
    ranked = zip(ranking.rows.tolist(), np.maximum(ranking.scores, 0).tolist(), strict=True)
    return {row: score for row, score in ranked if row in own}


def most_telling(
    tokens: Tokens, scores: Mapping[int, float], chosen: Container[int]
) -> Iterator[int]:
    """The rows by what each adds to those that the caller has put in `chosen` meanwhile."""
    queue = [(-score, row) for row, score in scores.items()]
    heapify(queue)
    said: set[tuple[int, int]] = set()
    while queue:
        row = heappop(queue)[1]
        pairs = set(pairwise(tokens.terms_of(row).tolist()))
        worth = scores[row] * (1 - _REPEATED * len(pairs & said) / (len(pairs) or 1))
        if queue and worth < -queue[0][0]:
            heappush(queue, (-worth, row))
            continue
        yield row
        if row in chosen:
            said |= pairs
