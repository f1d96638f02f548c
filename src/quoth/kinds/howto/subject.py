"""Finds the guides that a question asks for as a whole, and not for one detail of."""

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.howto import headings
from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.recipe import is_recipe
from quoth.models.ranker import Columns, shipped, stack
from quoth.signals.instruction import verbs
from quoth.signals.match import Match
from quoth.text.vectors import unit

MOST_GUIDES = 8
SAME_WORD = 0.75  # the least likeness of a word that stands for a keyword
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
    names = np.flatnonzero(table.is_name & (table.kind != BlockKind.TERM.value))
    missing = (match.closest[names] < SAME_WORD) @ weights
    names, missing = names[missing <= _MOST_MISSING], missing[missing <= _MOST_MISSING]
    if len(names) and not missing.min():
        names = names[missing == 0]
    outermost = names[~np.isin(table.above[names], names)]
    guides: list[range] = []
    shortest_first = outermost[np.argsort(table.tokens.lengths[outermost], kind="stable")]
    for name in shortest_first[: 4 * MOST_GUIDES].tolist():
        rows = outline.under(name)
        is_new = not any(name in other or other.start in rows for other in guides)
        is_new = is_new and len(rows) <= LONGEST_TASK
        if is_new and (not missing.min() or _lacks_only_details(outline, match, rows)):
            guides.append(_own_recipe(outline, rows, names))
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


def _own_recipe(outline: Outline, rows: range, names: np.ndarray) -> range:
    """In a page of several recipes, each under a heading of one level, the one that is named."""
    table = outline.table
    lists = [row for row in outline.headings(rows) if headings.INGREDIENTS.search(table.texts[row])]
    dishes = set(table.above[lists].tolist())
    named = sorted(dishes.intersection(names.tolist()))
    is_collection = len(dishes) > 1 and len(set(table.above[sorted(dishes)].tolist())) == 1
    return outline.under(named[0]) if is_collection and len(named) == 1 else rows


def is_undivided(outline: Outline, rows: range) -> bool:
    """Whether a document is one stretch of text, with no headings to say what is where."""
    table = outline.table
    text = rows.start + np.flatnonzero(table.quotable[rows.start : rows.stop])
    return (
        2 < len(text) <= _LONGEST_UNDIVIDED
        and table.section[text[0]] == table.section[text[-1]]
        and not table.document_of(rows.start).is_excerpt
    )


def is_subject(outline: Outline, match: Match, rows: range) -> bool:
    """Whether the question is about the whole of an undivided document."""
    judge = shipped("howto_subject")
    signals = subject_signals(outline, match, rows)
    return judge.score(stack(signals, judge.signals, 1))[0] >= least_odds(len(rows))


def least_odds(rows: int) -> float:
    """A short text may be a few unrelated notes. A long one seldom is, so it gets more credit."""
    return -1.5 if rows >= _LONG else -0.5


def subject_signals(outline: Outline, match: Match, within: range) -> Columns:
    """A subject is spread through a text; a detail peaks in one place; a stranger is missing."""
    table = outline.table
    rows = within.start + np.flatnonzero(table.quotable[within.start : within.stop])
    weights, closest = said_weights(match), match.closest[rows]
    parts = np.arange(0, len(rows), max(1, min(3, len(rows) // 4)))
    in_parts = np.maximum.reduceat(closest, parts)
    spread, loose_spread = (in_parts >= SAME_WORD).mean(0), (in_parts**2).mean(0)
    is_said, anywhere, in_rows = weights > 0, closest.max(0), closest**2 @ weights
    vectors = outline.vectors(rows)
    cosines, centre = vectors @ match.vector, unit(vectors.sum(0))
    whole = float(centre @ match.vector)
    counts = match.counts[rows].sum(0)
    terms = table.tokens.term_ids[
        table.tokens.offsets[rows[0]] : table.tokens.offsets[rows[-1] + 1]
    ]
    commonest = np.bincount(terms[table.tokens.is_content[terms]], minlength=1).max()
    return {
        "meaning": whole,
        "best_meaning": cosines.max(),
        "peak_of_meaning": cosines.max() - whole,
        "usual_meaning": cosines.mean(),
        "words": (anywhere >= SAME_WORD) @ weights,
        "like_words": anywhere**2 @ weights,
        "worst_missing": ((1 - anywhere) * weights).max(),
        "best_words": in_rows.max(),
        "peak_of_words": in_rows.max() - in_rows.mean(),
        "spread": spread @ weights,
        "loose_spread": loose_spread @ weights,
        "widest_spread": spread[is_said].max(),
        "narrowest_spread": loose_spread[is_said].min(),
        "share_of_commonest": counts[is_said].max() / max(commonest, 1),
        "coherence": (vectors @ centre).mean(),
        "keywords": is_said.sum(),
    }
