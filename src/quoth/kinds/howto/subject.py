"""Finds the guides that a question asks for as a whole, and not for one detail of."""

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.howto import headings
from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.recipe import is_recipe
from quoth.models.ranker import Columns, shipped
from quoth.signals.instruction import verbs
from quoth.signals.match import SAME_WORD, Match

MOST_GUIDES = 8
_LONG = 40  # rows
_MOST_MISSING = 0.3  # of the question, in a recipe's name
LONGEST_TASK, _LONGEST_UNDIVIDED = 1500, 600  # rows: more is a book
# A guide's name leaves these out: "Pancakes" answers "How do I make pancakes?".
_UNSAID = frozenset(
    "make making cook bake prepare recipe recipes homemade way best steps instructions".split()
)


def said_weights(match: Match) -> np.ndarray:
    """Each keyword's share of what a heading must say."""
    weights = match.weights * [word not in _UNSAID for word in match.keywords]
    return weights / weights.sum() if weights.any() else match.weights


def named_guides(outline: Outline, match: Match) -> list[range]:
    """What stands under the outermost titles and headings that say all that is asked."""
    table, weights = outline.table, said_weights(match)
    names = (table.is_name & ~table.is_kind(BlockKind.TERM)).nonzero()[0]
    missing = (match.closest[names] < SAME_WORD) @ weights
    is_exact = not missing.all()
    named = set(names[missing <= (0 if is_exact else _MOST_MISSING)].tolist())
    outermost = sorted(name for name in named if table.above.item(name) not in named)
    guides: list[range] = []
    for name in sorted(outermost, key=table.tokens.lengths.item)[: 4 * MOST_GUIDES]:
        rows = outline.under(name)
        is_new = not any(name in other or other.start in rows for other in guides)
        is_new = is_new and len(rows) <= LONGEST_TASK
        if is_new and (is_exact or _lacks_only_details(outline, match, rows)):
            guides.append(_own_recipe(outline, rows, named))
        if len(guides) == MOST_GUIDES:
            break
    return guides


def _lacks_only_details(outline: Outline, match: Match, rows: range) -> bool:
    """Whether this is a recipe, and what its name lacks is no action and no part of the page."""
    lacked = match.closest[rows.start] < SAME_WORD
    first = next((w for w in match.question.words if w in match.keywords), "")
    is_action = first not in _UNSAID and first in verbs() and lacked[match.keywords.index(first)]
    is_part = (match.counts[outline.headings(rows)] @ (said_weights(match) * lacked)).any()
    return not (is_action or is_part) and is_recipe(outline, rows)


def _own_recipe(outline: Outline, rows: range, names: set[int]) -> range:
    """In a page of several recipes, each under a heading of one level, the one that is named."""
    table = outline.table
    lists = [row for row in outline.headings(rows) if headings.INGREDIENTS.search(table.texts[row])]
    dishes = set(map(table.above.item, lists))
    named = sorted(dishes & names)
    is_collection = len(dishes) > 1 and len(set(map(table.above.item, dishes))) == 1
    return outline.under(named[0]) if is_collection and len(named) == 1 else rows


def is_undivided(outline: Outline, rows: range) -> bool:
    """Whether a document is one stretch of text, with no headings to say what is where."""
    table = outline.table
    text = outline.quotable(rows)
    return (
        2 < len(text) <= _LONGEST_UNDIVIDED
        and table.section[text[0]] == table.section[text[-1]]
        and not table.document_of(rows.start).is_excerpt
    )


def is_subject(outline: Outline, match: Match, rows: range) -> bool:
    """Whether the question is about the whole of an undivided document."""
    odds = shipped("howto_subject").score_one(subject_signals(outline, match, rows))
    return odds >= least_odds(len(rows))


def least_odds(rows: int) -> float:
    """A short text may be a few unrelated notes. A long one seldom is, so it gets more credit."""
    return -1.5 if rows >= _LONG else -0.5


def subject_signals(outline: Outline, match: Match, within: range) -> Columns:
    """A subject is spread through a text; a detail peaks in one place; a stranger is missing."""
    rows = outline.quotable(within)
    weights, closest = said_weights(match), match.closest[rows]
    parts = np.arange(0, len(rows), max(1, min(3, len(rows) // 4)))
    in_parts = np.maximum.reduceat(closest, parts)
    evenly = np.full(len(parts), 1 / len(parts))
    spread, loose_spread = evenly @ (in_parts >= SAME_WORD), evenly @ in_parts**2
    is_said, anywhere, in_rows = weights > 0, in_parts.max(0), closest**2 @ weights
    return {
        "words": (anywhere >= SAME_WORD) @ weights,
        "like_words": anywhere**2 @ weights,
        "worst_missing": ((1 - anywhere) * weights).max(),
        "best_words": in_rows.max(),
        "peak_of_words": in_rows.max() - in_rows.sum() / len(rows),
        "spread": spread @ weights,
        "loose_spread": loose_spread @ weights,
        "widest_spread": spread[is_said].max(),
        "narrowest_spread": loose_spread[is_said].min(),
        "keywords": is_said.sum(),
    }
