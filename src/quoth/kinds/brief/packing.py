"""Fills a small budget of words with the best set of sentences, where greed would waste room."""

from itertools import islice, pairwise

from quoth.kinds.brief.choice import Candidate, Choice, Ranked

MOST_WORDS = 120  # in more, one sentence's length hardly matters
_MOST_PACKED, _MOST_TRIED = 5, 20  # sentences
_REPETITION_COST = 1.5  # for the share of a sentence's word pairs that the set has already
_IDEAL_LENGTH = 0.5  # of the budget: the less, the sooner a weak sentence is left out


def pack(choice: Choice, ranked: Ranked) -> None:
    """Choose the set with the best expected F1 against an ideal brief."""
    rows = filter(choice.may_fit, islice(ranked.worth, _MOST_TRIED))
    alone = (c for c in ranked.candidates(rows) if not c.leans_on)
    offered = {c.row: c for c in islice(alone, _MOST_PACKED)}
    room = choice.budget.words
    said = {pair for candidate in choice.chosen for pair in pairwise(candidate.tokens)}
    # Every set that fits: its gain, its words, its word pairs and its members.
    sets: list[tuple[float, int, set, tuple[Candidate, ...]]] = [(0, 0, said, ())]
    for candidate in offered.values():
        own = set(pairwise(candidate.tokens))
        for gain, words, pairs, members in sets[:]:
            if words + candidate.words <= room:
                fresh = 1 - _REPETITION_COST * len(own & pairs) / (len(own) or 1)
                gain += candidate.worth * candidate.words * fresh
                sets.append((gain, words + candidate.words, pairs | own, (*members, candidate)))
    *_, best = max(sets, key=lambda each: each[0] / (each[1] + _IDEAL_LENGTH * room or 1))
    for candidate in best:
        choice.take(candidate)
