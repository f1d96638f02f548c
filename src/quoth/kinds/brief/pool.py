"""Ranked sentences of news, without those that are furniture, old or out of date."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.brief.choice import USUAL_LENGTH, Candidate, Choice
from quoth.kinds.brief.novelty import Revisions
from quoth.kinds.brief.sentences import Sentences
from quoth.models.ranker import Ranker
from quoth.selection.budget import Budget
from quoth.selection.context import is_dangling
from quoth.signals.newswire import is_furniture, lacks_speaker

_CONSIDERED = 10  # sentences, beyond those that the budget has room for
# Editors put first what matters. The trees, fitted to all sentences alike, trust that too little.
_LEAD_POWER = 0.4
_LENGTH_POWER = 0.5  # under a budget of sentences, a longer one tells more at the same cost
_SCRAP_SHARE = 0.3  # of its worth is left to what is no whole sentence
_ORPHAN_SHARE = 0.5  # and to what leans on a sentence that cannot be quoted
_FEWEST_WORDS = 5
_MOST_REVISIONS = 20
_ENDS_WHOLE = re.compile(r"""(?<!\.\.)[.!。！।]["”'’)\]]{0,3}(?:\s["”])?$""")
# In news these join a sentence to the story, and not to the sentence before it.
_STANDS_ALONE = ("But ", "However", "Another ", "This week", "This year", "This morning")


class Pool:
    def __init__(self, sentences: Sentences, ranker: Ranker) -> None:
        self.sentences, self.table = sentences, sentences.table
        self.ranking = ranker.rank(sentences.rows, sentences.signals)
        worth = 1 / (1 + np.exp(-self.ranking.scores))
        if not sentences.asked:
            worth = worth * (1 + self.ranking.column("position")) ** -_LEAD_POWER
        order = np.argsort(-worth, kind="stable")
        self.rows = self.ranking.rows[order]  # the best first
        self._worth = dict(zip(self.rows.tolist(), worth[order].tolist(), strict=True))
        self._revisions = Revisions(self.table, self.rows)
        self._candidates: dict[int, Candidate | None] = {}

    def candidates(self, rows: Iterable[int] | None = None) -> Iterator[Candidate]:
        """Those of the rows that may be quoted; by default all, the best first.

        A row with an old figure gives its place to the row with the latest.
        """
        for row in self._worth if rows is None else rows:
            if candidate := self._candidate(row):
                yield candidate

    def fill(self, choice: Choice, floor: float) -> None:
        budget = choice.budget
        room = choice.room(len(self.rows))
        best = {c.row: c for c in islice(self.candidates(), _CONSIDERED + 2 * room)}
        choice.fill([self._weighed(candidate, budget) for candidate in best.values()], floor)

    @staticmethod
    def _weighed(candidate: Candidate, budget: Budget) -> Candidate:
        if budget.sentences * USUAL_LENGTH >= budget.words:
            return candidate
        fullness = (min(candidate.words, 2 * USUAL_LENGTH) / (2 * USUAL_LENGTH)) ** _LENGTH_POWER
        return replace(candidate, worth=candidate.worth * fullness)

    def _candidate(self, row: int) -> Candidate | None:
        if row not in self._candidates:
            self._candidates[row] = self._made(row) if self._is_quotable(row) else None
        return self._candidates[row]

    def _is_quotable(self, row: int) -> bool:
        text, seen = self.table.texts[row], self.sentences.seen
        if self.table.kind[row] == BlockKind.ROW or is_furniture(text) or lacks_speaker(text):
            return False
        return not (seen and seen.says(row))

    def _made(self, row: int) -> Candidate | None:
        worth, latest = self._worth[row], row
        for _ in range(_MOST_REVISIONS):
            if (later := self._revisions.replacement(latest)) is None:
                break
            latest = later
        if latest != row and not self._is_quotable(latest):
            return None
        text, place = self.table.texts[latest], self.sentences.rows.searchsorted(latest)
        worth = max(worth, self._worth[latest])
        is_whole = _ENDS_WHOLE.search(text[-8:]) and not text[0].islower()
        if not is_whole or self.table.tokens.lengths[latest] < _FEWEST_WORDS:
            worth *= _SCRAP_SHARE
        aspects = frozenset(name for name, told in self.sentences.cues.items() if told[place])
        leans_on = None
        if is_dangling(text) and not text.startswith(_STANDS_ALONE):
            leans_on = self._antecedent(latest)
            worth *= _ORPHAN_SHARE if leans_on is None else 1
        return Candidate(self.table, latest, worth, aspects, leans_on)

    def _antecedent(self, row: int) -> int | None:
        earlier = row - 1
        if earlier not in self._worth or self.table.document[earlier] != self.table.document[row]:
            return None
        is_current = self._is_quotable(earlier) and self._revisions.replacement(earlier) is None
        return earlier if is_current else None
