"""Ranked sentences of news, without those that are furniture, old or out of date."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from quoth.document import BlockKind
from quoth.kinds.brief.choice import Candidate, Choice
from quoth.kinds.brief.novelty import Revisions
from quoth.kinds.brief.sentences import Sentences
from quoth.models.ranker import Ranker
from quoth.selection.budget import Budget
from quoth.selection.context import is_dangling
from quoth.signals.newswire import is_furniture, lacks_speaker

_CONSIDERED = 16  # sentences, beyond those that the budget has room for
_USUAL_LENGTH = 25  # words
_LENGTH_POWER = 0.3  # under a budget of sentences, a longer one tells more at the same cost
_SCRAP_SHARE = 0.3  # of its worth is left to what is no whole sentence
_FEWEST_WORDS = 5
_MOST_REVISIONS = 20
_ENDS_WHOLE = re.compile(r"""(?<!\.\.)[.!。！।]["”'’)\]]{0,3}(?:\s["”])?$""")
# In news these join a sentence to the story, and not to the sentence before it.
_STANDS_ALONE = ("But ", "However", "Another ", "This week", "This year", "This morning")


class Pool:
    def __init__(self, sentences: Sentences, ranker: Ranker) -> None:
        self.sentences, self.table = sentences, sentences.table
        self.ranking = ranker.rank(sentences.rows, sentences.signals)
        self._worth = dict(
            zip(self.ranking.rows.tolist(), self.ranking.scores.clip(0.01, 1).tolist(), strict=True)
        )
        self._revisions = Revisions(self.table, self.ranking.rows)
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
        room = min(budget.sentences, budget.words / _USUAL_LENGTH, len(self._worth))
        best = {c.row: c for c in islice(self.candidates(), _CONSIDERED + 2 * int(room))}
        choice.fill([self._weighed(candidate, budget) for candidate in best.values()], floor)

    @staticmethod
    def _weighed(candidate: Candidate, budget: Budget) -> Candidate:
        if budget.sentences * _USUAL_LENGTH >= budget.words:
            return candidate
        fullness = (min(candidate.words, 2 * _USUAL_LENGTH) / (2 * _USUAL_LENGTH)) ** _LENGTH_POWER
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
        return Candidate(self.table, latest, worth, aspects, self._antecedent(latest))

    def _antecedent(self, row: int) -> int | None:
        text, earlier = self.table.texts[row], row - 1
        if not is_dangling(text) or text.startswith(_STANDS_ALONE) or earlier not in self._worth:
            return None
        if self.table.document[earlier] != self.table.document[row]:
            return None
        is_current = self._is_quotable(earlier) and self._revisions.replacement(earlier) is None
        return earlier if is_current else None
