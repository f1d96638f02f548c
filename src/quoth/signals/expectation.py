"""Whether a sentence holds the sort of thing that the question word asks for."""

import re

import numpy as np

from quoth.models.ranker import Columns
from quoth.signals.cues import Cues
from quoth.signals.intent import intent_of
from quoth.signals.question import Question
from quoth.text.table import Table

_WANTS = {
    "reason": re.compile(r"\b(?:why|reasons?|causes?|how come|purpose)\b"),
    "number": re.compile(r"\b(?:how (?:many|much|old|far|big|long)|percent\w*|maximum|limit)\b"),
    "time": re.compile(r"^when\b|\bwhen$|\b(?:what|which) (?:year|century|date|day|month|decade)"),
    "name": re.compile(r"\b(?:who|whom|whose|where|name|named|called)\b"),
}
_CUES = Cues(
    reason="because since reason reasons due therefore thus why advantage advantages so caused",
    time="""january february march april june july august september october november december
        century centuries year years ago day days month months hour hours minutes seconds""",
    number="""two three four five six seven eight nine ten eleven twelve twenty hundred thousand
        million billion half percent""",
)
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"\b(?:1\d|20)\d\d")
_CAPITALIZED = re.compile(r" ([A-Z][a-z]+)")


def expectation(question: Question, table: Table, rows: np.ndarray) -> Columns:
    asked = " ".join(question.words)
    wanted = next((name for name, pattern in _WANTS.items() if pattern.search(asked)), None)
    intent = intent_of(question.text)
    return {
        "offers_what_is_wanted": _offers(wanted, question, table, rows) if wanted else 0.0,
        "wants_steps": intent == "howto",
        "wants_definition": intent == "define",
    }


def _offers(wanted: str, question: Question, table: Table, rows: np.ndarray) -> np.ndarray:
    """From -1, for a row that has nothing of the sort, to 1."""
    texts = [table.texts[row] for row in rows.tolist()]
    if wanted == "name":
        new = [any(n not in question.text for n in _CAPITALIZED.findall(text)) for text in texts]
        return np.where(new, 0.5, -0.5)
    has_cue = _CUES.anywhere(table.tokens, rows)[wanted]
    if wanted == "reason":
        return np.where(has_cue, 0.5, 0)
    figure = _YEAR if wanted == "time" else _DIGIT
    return np.where([bool(figure.search(text)) for text in texts], 1, np.where(has_cue, 0.5, -1))
