"""Whether a sentence holds the sort of thing that the question word asks for."""

import re

import numpy as np

from quoth.models.ranker import Columns
from quoth.signals.intent import intent_of
from quoth.signals.question import Question
from quoth.text.table import Table

_WANTS = {
    "wants_reason": re.compile(r"\b(?:why|reasons?|causes?|how come|purpose)\b"),
    "wants_time": re.compile(r"\b(?:when|what (?:year|century|date|day|month|decade)|how long)\b"),
    "wants_number": re.compile(r"\b(?:how (?:many|much|old|far|big)|percent\w*|maximum|limit)\b"),
    "wants_name": re.compile(r"\b(?:who|whom|whose|where|name|named|called)\b"),
}
_YEAR = re.compile(r"\b(?:1\d|20)\d\d")
_CAPITALIZED = re.compile(r" ([A-Z][a-z]+)")


def expectation(question: Question, table: Table, rows: np.ndarray, form: Columns) -> Columns:
    """`form` is that of the same rows."""
    asked = " ".join(question.words)
    wants = {name: pattern.search(asked) is not None for name, pattern in _WANTS.items()}
    texts = map(table.texts.__getitem__, rows.tolist())
    offers: np.ndarray | float = -1.0
    if wants["wants_number"]:
        offers = np.add(form["numbers"], form["spells_number"]) > 0
    elif wants["wants_time"]:
        offers = np.array([bool(_YEAR.search(text)) for text in texts]) + 0.5 * form["names_time"]
    elif wants["wants_reason"]:
        offers = form["gives_reason"]
    elif wants["wants_name"]:
        new_names = (sum(n not in question.text for n in _CAPITALIZED.findall(t)) for t in texts)
        offers = np.minimum(np.fromiter(new_names, float) / 2, 1.5)
    intent = intent_of(question.text)
    return wants | {
        "offers_what_is_wanted": offers,
        "wants_steps": intent == "howto",
        "wants_definition": intent == "define",
    }
