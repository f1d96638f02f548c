"""Whether a sentence holds the sort of thing that the question word asks for."""

import re

import numpy as np

from quoth.models.ranker import Columns
from quoth.signals.intent import intent_of
from quoth.signals.match import Match
from quoth.signals.shortlist import Shortlist

_WANTS = re.compile(
    r"""\b(?:(?P<reason>why|reasons?|cause[sd]?|how\ come|purpose)
    |(?P<number>how\ (?:many|much|old|far|big|long)|percent\w*|maximum|limit)
    |(?P<time>^when|when$|(?:what|which)\ (?:year|century|date|day|month|decade)\w*)
    |(?P<term>called|known\ as|term|termed|referred|name|named)
    |(?P<name>who|whom|whose|where))\b""",
    re.VERBOSE,
)
_CUES = {
    wanted: frozenset(words.split())
    for wanted, words in {
        "reason": """because since reason reasons due therefore thus why advantage advantages so
            caused""",
        "time": """january february march april june july august september october november
            december century centuries year years ago day days month months hour hours minutes
            seconds""",
        "number": """two three four five six seven eight nine ten eleven twelve twenty hundred
            thousand million billion half percent""",
        "term": "called known termed named referred dubbed",
        "name": "",
    }.items()
}
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"\b(?:1\d|20)\d\d")
_CAPITALIZED = re.compile(r" ([A-Z][a-z]+)")
_ENOUGH_NAMES = 3
_BESIDE = 2  # words from a figure to what it counts


def expectation(match: Match, shortlist: Shortlist) -> Columns:
    found = _WANTS.search(" ".join(match.question.words))
    intent = intent_of(match.question.text)
    return {
        "offers_what_is_wanted": _offers(str(found.lastgroup), match, shortlist) if found else 0.0,
        "wants_steps": intent == "howto",
        "wants_definition": intent == "define",
    }


def _offers(wanted: str, match: Match, shortlist: Shortlist) -> np.ndarray:
    """From -1, for a row that has nothing of the sort, to 1."""
    table, tokens = shortlist.table, shortlist.table.tokens
    is_cue = tokens.is_word(_CUES[wanted]).take(tokens.word_ids.take(shortlist.positions))
    has_cue = shortlist.total(is_cue) > 0
    if wanted == "reason":
        return has_cue * 0.5
    texts = [table.texts[row] for row in shortlist.rows.tolist()]
    if wanted in ("name", "term"):
        asked = match.question.text
        new = np.array([sum(n not in asked for n in _CAPITALIZED.findall(t)) for t in texts])
        if wanted == "term":
            return np.maximum(has_cue * 0.75, (new > 0) * 0.25)
        return np.where(new, 0.2 + 0.2 * np.minimum(new, _ENOUGH_NAMES), -0.5)
    has_figure = np.array([bool((_YEAR if wanted == "time" else _DIGIT).search(t)) for t in texts])
    if wanted == "time":
        return np.where(has_figure, 1, np.where(has_cue, 0.5, -1))
    is_figure = is_cue | tokens.is_number.take(shortlist.terms)
    is_keyword = match.is_keyword.any(1).take(shortlist.terms)
    counts_it = np.zeros(len(is_figure), bool)
    for gap in range(1, _BESIDE + 1):
        counts_it[:-gap] |= is_figure[:-gap] & is_keyword[gap:]
    return np.where(shortlist.total(counts_it), 1, np.where(has_figure | has_cue, 0.5, -1))
