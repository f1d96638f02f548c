"""Fills a small budget of words with the best set of sentences, where greed would waste room."""

from collections.abc import Sequence
from itertools import islice, pairwise

from quoth.kinds.brief.choice import Candidate, Choice, Ranked, candidates

MOST_WORDS = 120  # in more, one sentence's length hardly matters
_MOST_PACKED, _MOST_TRIED = 7, 20  # sentences
_REPETITION_COST = 1.5  # for the share of a sentence's word pairs that the set has already

Pairs = set[tuple[int, int]]


def pack(choice: Choice, ranked: Ranked) -> None:
    """Choose the set with the best expected F1 against an ideal brief as long as the budget."""
    rows = filter(choice.may_fit, islice(ranked.worth, _MOST_TRIED))
    alone = (c for c in candidates(ranked, rows) if not c.leans_on)
    offered = {c.row: c for c in islice(alone, _MOST_PACKED)}
    room = choice.budget.words
    said: Pairs = set().union(*map(_pairs, choice.chosen))
    _, best = _best([(c, _pairs(c)) for c in offered.values()], said, 0, 0, room)
    for candidate in best:
        choice.take(candidate)


def _pairs(candidate: Candidate) -> Pairs:
    return set(pairwise(candidate.table.tokens.terms_of(candidate.row).tolist()))


def _best(
    offered: Sequence[tuple[Candidate, Pairs]], said: Pairs, gain: float, words: int, room: float
) -> tuple[float, list[Candidate]]:
    """The best way to go on from a set of this gain and length."""
    most, best = gain / (words + room or 1), []
    for place, (candidate, pairs) in enumerate(offered):
        fresh = 1 - _REPETITION_COST * len(pairs & said) / (len(pairs) or 1)
        if words + candidate.words <= room and fresh > 0:
            more = gain + candidate.worth * candidate.words * fresh
            value, rest = _best(
                offered[place + 1 :], said | pairs, more, words + candidate.words, room
            )
            if value > most:
                most, best = value, [candidate, *rest]
    return most, best
