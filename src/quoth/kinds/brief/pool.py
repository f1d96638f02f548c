"""Ranked sentences of news, without those that are furniture, old or out of date."""

import re

import numpy as np

from quoth.document import BlockKind
from quoth.kinds.brief.choice import Candidate
from quoth.kinds.brief.revisions import Revisions, revises_seen_toll
from quoth.kinds.brief.sentences import Sentences
from quoth.models.ranker import Ranker, chance_of
from quoth.selection.context import is_dangling
from quoth.signals.newswire import dateline_length, is_furniture, lacks_speaker

# Editors put first what matters. The trees, fitted to all sentences alike, trust that too little.
_LEAD_POWER = 0.25
_SCRAP_SHARE = 0.3  # of its worth is left to what is no whole sentence
_ORPHAN_SHARE = 0.5  # and to what leans on a sentence that cannot be quoted
_FEWEST_WORDS = 4
_ENDS_WHOLE = re.compile(r"""(?<!\.\.)[.!。！।]["”'’)\]]{0,3}(?:\s["”])?$""")
# In news these join a sentence to the story, and not to the sentence before it.
_STANDS_ALONE = ("But ", "However", "Another ", "This week", "This year", "This morning")


class Pool:
    def __init__(self, sentences: Sentences, ranker: Ranker) -> None:
        self.sentences, self.table = sentences, sentences.table
        self.ranking = ranker.rank(sentences.rows, sentences.signals)
        worth = chance_of(self.ranking.scores)
        if not sentences.asked:
            worth *= (1 + self.ranking.column("position")) ** -_LEAD_POWER
        worth /= worth.max()
        if sentences.seen:
            worth[revises_seen_toll(sentences.reading, self.ranking.rows)] += 1
        order = np.argsort(-worth, kind="stable")
        self.rows = self.ranking.rows[order]  # the best first
        self.worth = dict(zip(self.rows.tolist(), worth[order].clip(0, 1).tolist(), strict=True))
        self._revisions = Revisions(self.table, self.rows)
        self._candidates: dict[int, Candidate | None] = {}

    def candidate(self, row: int) -> Candidate | None:
        """None if the row may not be quoted. One with an old figure gives way to the latest."""
        if row not in self._candidates:
            self._candidates[row] = self._made(row)
        return self._candidates[row]

    def _is_quotable(self, row: int) -> bool:
        text, seen = self.table.texts[row], self.sentences.seen
        if self.table.kind[row] == BlockKind.ROW or is_furniture(text) or lacks_speaker(text):
            return False
        return not (seen and seen.says(row))

    def _made(self, row: int) -> Candidate | None:
        if not self._is_quotable(row):
            return None
        latest = self._revisions.latest(row)
        if latest != row and not self._is_quotable(latest):
            return None
        worth, text = max(self.worth[row], self.worth[latest]), self.table.texts[latest]
        is_whole = _ENDS_WHOLE.search(text[-8:]) and not text[0].islower()
        if not is_whole or self.table.tokens.lengths[latest] < _FEWEST_WORDS:
            worth *= _SCRAP_SHARE
        leans_on = None
        if is_dangling(text) and not text.startswith(_STANDS_ALONE):
            leans_on = self._antecedent(latest)
            worth *= 1 if leans_on else _ORPHAN_SHARE
        return Candidate(self.table, latest, worth, dateline_length(text), leans_on)

    def _antecedent(self, row: int) -> Candidate | None:
        table, earlier = self.table, row - 1
        if earlier not in self.worth or table.document[earlier] != table.document[row]:
            return None
        if not self._is_quotable(earlier) or self._revisions.latest(earlier) != earlier:
            return None
        return Candidate(table, earlier, self.worth[earlier], dateline_length(table.texts[earlier]))
