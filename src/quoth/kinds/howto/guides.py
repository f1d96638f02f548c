"""Answers from whole guides. They all vote on what matters, and the answer follows one of them."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from quoth.kinds.howto.cutting import Cut
from quoth.kinds.howto.importance import followed, importance, most_telling, scores_of
from quoth.kinds.howto.needs import listed_needs
from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.places import heading_fit, procedures_in
from quoth.kinds.howto.procedure import Procedure
from quoth.kinds.howto.recipe import is_recipe
from quoth.kinds.howto.subject import MOST_GUIDES, is_subject, is_undivided, named_guides
from quoth.kinds.howto.ways import has_same_end, other_ways
from quoth.kinds.howto.writing import need_picks, step_picks, what_was_cut
from quoth.request import Request
from quoth.selection.budget import Budget, has_budget
from quoth.selection.draft import Draft
from quoth.signals.match import Match

# The least share of its sentences that a guide's procedures hold.
_OF_A_LONE_GUIDE, _OF_ONE_OF_MANY = 0.55, 0.2
_LEAST_OF_A_DETAIL = 2  # keywords
_SURE = 0.5  # an importance that is shown as the score 1


def asked_guides(outline: Outline, match: Match | None) -> list[range]:
    """The guides that the question asks for as a whole; without a question, the documents.

    If they are a small part of what was given, the search is a better judge, but for recipes.
    """
    table = outline.table
    pages = range(len(table.documents))
    if match is None:
        return [rows for number in pages[:MOST_GUIDES] if (rows := outline.document(number))]
    guides = named_guides(outline, match)
    if len(pages) <= MOST_GUIDES:
        named = {table.document.item(rows.start) for rows in guides}
        for rows in (outline.document(number) for number in pages if number not in named):
            is_nameless = not outline.headings(rows) and is_undivided(outline, rows)
            if is_nameless and is_subject(outline, match, rows):
                guides.append(rows)
        if 2 * sum(map(len, guides)) >= len(table):
            return guides
    return [rows for rows in guides if is_recipe(outline, rows)]


def ways_of(
    outline: Outline, match: Match | None, guides: Sequence[range]
) -> list[list[Procedure]]:
    """Each guide's ways to what is asked, the one whose heading best fits the question first."""
    found = []
    for rows in sorted(guides, key=lambda rows: rows.start):
        if not (ways := procedures_in(outline, rows)):
            continue
        if match and len(ways) > 1:
            ways.sort(key=lambda way: -_fit(match, way))
            ways[1:] = [way for way in ways[1:] if has_same_end(match, ways[0].first, way)]
        # A page on a subject is no guide to it just because it has a list somewhere.
        least = _OF_A_LONE_GUIDE if len(guides) == 1 else _OF_ONE_OF_MANY
        lacking = least * len(outline.quotable(rows)) - sum(len(way.rows) for way in ways)
        is_guide = match is None or ways[0].needs or lacking <= 0
        if is_guide or len(listed_needs(outline, ways[0])) >= lacking:
            found.append(ways)
    return found


def _fit(match: Match, way: Procedure) -> float:
    heading = match.table.above.item(way.first)
    return round(heading_fit(match, heading), 1) if heading >= 0 else 0.0


def from_guides(
    request: Request, outline: Outline, match: Match | None, ways: list[list[Procedure]]
) -> Draft:
    table, voters = outline.table, [own[0] for own in ways]
    # An author's list is followed from the top. Only prose and several guides need judging.
    is_judged = len(voters) > 1 or voters[0].is_prose
    ranking = importance(outline, match, voters) if is_judged or request.explain else None
    chosen = followed(table.tokens, voters, ranking) if ranking else voters[0]
    scores = scores_of(chosen, ranking) if ranking and is_judged else {}

    budget = Budget.of(request, table)
    cut = Cut(outline, chosen, budget)
    details = {}
    if (has_budget(request) and chosen.is_chatty) or not cut.whole():
        if is_judged:
            exact = _exact(match, chosen) if len(voters) == 1 else []
            cut.by_importance(chain(exact, most_telling(table.tokens, scores, budget.rows)))
        else:
            cut.from_the_top()
        details = what_was_cut(table, chosen, cut)
    own = next(own for own in ways if own[0] is chosen)
    rivals = [*own[1:], *(way for way in voters if way is not chosen)]
    details |= other_ways(table, chosen.first, rivals)

    def score(row: int) -> float:
        return min(scores.get(row, _SURE) / _SURE, 1.0)

    picks = [*need_picks(outline, chosen), *step_picks(table, chosen, budget, score)]
    return Draft(table, picks, details, ranking.explain if ranking else None)


def _exact(match: Match | None, guide: Procedure) -> list[int]:
    """The sentence that alone has every keyword, in case the question was about that after all."""
    if match is None or len(match.keywords) < _LEAST_OF_A_DETAIL:
        return []
    rows = np.array(guide.rows)
    exact = rows[(match.counts[rows] > 0).all(1)].tolist()
    return exact if len(exact) == 1 else []
