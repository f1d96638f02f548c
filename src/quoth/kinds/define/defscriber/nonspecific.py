"""Nonspecific Definitional sentences: those that would suit a definition several pages long."""

import numpy as np

from quoth.models.ranker import Columns
from quoth.signals.cues import Cues
from quoth.signals.mentions import Mentions
from quoth.signals.position import sentence_numbers

_NEAR, _AROUND = 2, 8  # rows on each side
_PUNCTUATION = {"commas": ",", "brackets": "(", "colons": ":", "questions": "?", "quotes": '"'}
_WORDS = """is are was were be a an the of that which it its they this these or and also as in by
    for can may not called known used usually often most include such type
    he she his we you i""".split()
_BAG = Cues(**{f"word_{word}": word for word in _WORDS})


def sentences_near(mentions: Mentions) -> np.ndarray:
    """The prose within reach of a mention, in reading order."""
    table = mentions.table
    rows = np.flatnonzero(table.is_prose)
    return rows[_concentration(mentions, rows, _AROUND) > 0]


def nonspecific_signals(mentions: Mentions, rows: np.ndarray) -> Columns:
    table = mentions.table
    documents, numbers = table.document[rows], table.derived(sentence_numbers)[rows]
    sizes = np.bincount(table.document, table.quotable)[documents]
    texts = [table.texts[row] for row in rows.tolist()]
    return {
        "term_in_sentence": mentions.counts[rows],
        "term_nearby": _concentration(mentions, rows, _NEAR),
        "term_around": _concentration(mentions, rows, _AROUND),
        "position": numbers,
        "relative_position": numbers / sizes,
        "length": table.tokens.lengths[rows],
        **{name: np.array([t.count(sign) for t in texts]) for name, sign in _PUNCTUATION.items()},
        **_BAG.anywhere(table.tokens, rows),
    }


def _concentration(mentions: Mentions, rows: np.ndarray, reach: int) -> np.ndarray:
    """Mentions for each row of a window that stays within the section."""
    sections = mentions.table.section
    first, end = sections.searchsorted([sections[rows], sections[rows] + 1])
    first, end = np.maximum(first, rows - reach), np.minimum(end, rows + reach + 1)
    return (mentions.rows.searchsorted(end) - mentions.rows.searchsorted(first)) / (end - first)
