"""Which sentences of some guides matter most to the task."""

from collections.abc import Sequence

import numpy as np

from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.procedure import Procedure
from quoth.models.ranker import Columns, Ranking, shipped
from quoth.signals.cues import Cues
from quoth.signals.instruction import IS_INSTRUCTION
from quoth.signals.match import Match
from quoth.signals.position import numbered_within
from quoth.signals.votes import votes
from quoth.text.vectors import unit

_CUES = Cues(
    gives_example="example instance such like",
    addresses_reader="you your",
    hedges="may might can could also usually often some",
    has_condition="if when unless",
    points_back="this these they them it",
    names_time="minutes hour hours until",
)


def importance(outline: Outline, match: Match | None, guides: Sequence[Procedure]) -> Ranking:
    """Every row of the guides. A score is the share of its word pairs that a summary would have."""
    return shipped("howto").rank(*importance_signals(outline, match, guides))


def importance_signals(
    outline: Outline, match: Match | None, guides: Sequence[Procedure]
) -> tuple[np.ndarray, Columns]:
    table, tokens = outline.table, outline.table.tokens
    listed = [guide.rows for guide in guides]
    rows, sizes = np.concatenate(listed), np.array(list(map(len, listed)))
    guide = np.repeat(np.arange(len(guides)), sizes)
    opens = np.append(True, table.block[rows[1:]] != table.block[rows[:-1]])
    paragraph, everywhere = np.cumsum(opens) - 1, np.ones(len(rows), bool)
    strengths = np.array([outline.strength(row) for row in rows.tolist()])
    is_order = strengths >= IS_INSTRUCTION
    vectors = outline.vectors(rows)
    paragraphs = unit(np.add.reduceat(vectors, np.flatnonzero(opens)))[paragraph]
    positions, offsets = tokens.positions(rows)
    terms, lengths = tokens.term_ids[positions], tokens.lengths[rows].clip(1)
    owners = np.repeat(np.arange(len(rows)), np.diff(offsets))
    commonness = np.log1p(table.term_vectors.per_million[terms])
    agreement = votes(tokens, rows, guide)
    guide_votes = np.bincount(guide, agreement["word_pair_votes"]) / sizes
    return rows, {
        "gives_order": strengths,
        "earlier_orders": numbered_within(paragraph, is_order),
        "share_of_orders": (np.bincount(guide, is_order) / sizes)[guide],
        "length": lengths,
        "place_in_paragraph": numbered_within(paragraph, everywhere),
        "paragraph_length": np.bincount(paragraph)[paragraph],
        "place": numbered_within(guide, everywhere) / sizes[guide],
        "content_share": np.bincount(owners, tokens.is_content[terms], len(rows)) / lengths,
        "numbers": np.bincount(owners, tokens.is_number[terms], len(rows)) / lengths,
        "common_words": np.bincount(owners, commonness, len(rows)) / lengths,
        "like_all": vectors @ unit(vectors.sum(0)),
        "like_paragraph": np.einsum("ij,ij->i", vectors, paragraphs),
        "question_meaning": vectors @ match.vector if match else 0.0,
        "question_words": match.closest[rows] ** 2 @ match.weights if match else 0.0,
        "guides": len(guides),
        "guide_votes": guide_votes[guide],
        **agreement,
        **_CUES.anywhere(tokens, rows),
    }
