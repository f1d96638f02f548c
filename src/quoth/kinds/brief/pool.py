"""Ranked sentences of news, without those that are furniture, old or out of date."""

import re

from quoth.document import BlockKind
from quoth.kinds.brief.choice import Candidate, Ranked
from quoth.kinds.brief.newswire import dateline_length, is_furniture, lacks_speaker
from quoth.kinds.brief.revisions import Revisions, revises_seen_toll
from quoth.kinds.brief.sentences import STEERING_WEIGHTS, Sentences
from quoth.kinds.brief.stories import term_weights
from quoth.kinds.brief.weighing import Weighing, Weights
from quoth.selection.context import is_dangling

_SCRAP_SHARE = 0.3  # of its worth is left to what is no whole sentence
_ORPHAN_SHARE = 0.5  # and to what leans on a sentence that cannot be quoted
_FEWEST_WORDS = 4
_ENDS_WHOLE = re.compile(r"""(?<!\.\.)[.!。！।]["”'’)\]]{0,3}(?:\s["”])?$""")
# In news these join a sentence to the story, and not to the sentence before it.
_STANDS_ALONE = ("But ", "However", "Another ", "This week", "This year", "This morning")


class Pool(Ranked):
    def __init__(self, sentences: Sentences, weights: Weights) -> None:
        self.sentences = sentences
        signals = sentences.signals() | sentences.steering()
        # Whether the question is after one part of the story, and not all of it.
        self.is_narrow = bool(sentences.asked) or "asked_beyond_leads" in signals
        weighing = Weighing(sentences.rows, signals, {**weights, **STEERING_WEIGHTS})
        self.explain, worth = weighing.explain, weighing.worth
        if sentences.seen and (places := revises_seen_toll(sentences)):
            worth[places] += 1
            worth /= worth.max()
        super().__init__(
            sentences.table, sentences.rows, worth, sentences.table.derived(term_weights)
        )
        self._revisions = Revisions(sentences, self.order)

    def _plain(self, row: int) -> Candidate | None:
        """The row without its dateline, if it may be quoted."""
        text, seen = self.table.texts[row], self.sentences.seen
        text = text[(skipped := dateline_length(text)) :]
        if self.table.kinds[row] == BlockKind.ROW or is_furniture(text) or lacks_speaker(text):
            return None
        if seen and seen.says(row):
            return None
        return Candidate(self, row, skipped)

    def _made(self, row: int) -> Candidate | None:
        """A row with an old figure gives way to the latest."""
        candidate = self._plain(row)
        if candidate and (latest := self._revisions.latest(row)) != row:
            candidate = self._plain(latest)
        if not candidate:
            return None
        candidate.worth, text = max(self.worth[row], candidate.worth), candidate.text
        is_whole = _ENDS_WHOLE.search(text[-8:]) and not text[0].islower()
        if not is_whole or len(candidate.tokens) < _FEWEST_WORDS:
            candidate.worth *= _SCRAP_SHARE
        if not candidate.skipped and is_dangling(text) and not text.startswith(_STANDS_ALONE):
            candidate.leans_on = self._antecedent(candidate.row)
            candidate.worth *= 1 if candidate.leans_on else _ORPHAN_SHARE
        return candidate

    def _antecedent(self, row: int) -> Candidate | None:
        table, earlier = self.table, row - 1
        if earlier not in self.worth or table.document[earlier] != table.document[row]:
            return None
        return self._plain(earlier) if self._revisions.latest(earlier) == earlier else None
