"""How many other guides name the same things and actions as a sentence."""

import numpy as np

from quoth.signals.instruction import IS_INSTRUCTION, verbs
from quoth.text.tokens import Tokens

_REACH = 3  # content words after a verb that may be its object


def votes(tokens: Tokens, rows: np.ndarray, guides: np.ndarray) -> dict[str, np.ndarray]:
    """For terms, word pairs and verb-object pairs: how often a row's are found elsewhere.

    `guides` numbers each row's guide from 0. `*_votes` is the share of the other guides that have
    a unit, and `*_echoes` counts its other uses in the row's own; both are means over the row.
    """
    positions, offsets = tokens.positions(rows)
    owners = np.repeat(np.arange(len(rows)), np.diff(offsets))
    terms, width = tokens.term_ids[positions].astype(np.int64), len(tokens.terms)
    is_content = tokens.is_content[terms] & ~tokens.is_number[terms]
    content, holders = terms[is_content], owners[is_content]
    words, word_of = np.unique(tokens.word_ids[positions[is_content]], return_inverse=True)
    chances, spellings = verbs(), tokens.words
    is_verb = np.array(
        [chances.get(spellings[w], 0) >= IS_INSTRUCTION for w in words.tolist()], bool
    )

    starts = np.flatnonzero(owners[1:] == owners[:-1])
    actions = [
        (np.flatnonzero(is_verb[word_of][:-gap] & (holders[gap:] == holders[:-gap])), gap)
        for gap in range(1, _REACH + 1)
    ]
    units = {
        "term": (content, holders),
        "word_pair": (terms[starts] * width + terms[starts + 1], owners[starts]),
        "action": (
            np.concatenate([content[at] * width + content[at + gap] for at, gap in actions]),
            np.concatenate([holders[at] for at, _ in actions]),
        ),
    }
    columns, count = {}, int(guides.max()) + 1
    for name, (keys, places) in units.items():
        distinct, unit = np.unique(keys, return_inverse=True)
        cells = unit * count + guides[places]
        uses = np.bincount(cells, minlength=len(distinct) * count)
        others = (uses.reshape(-1, count) > 0).sum(1)[unit] - 1
        sizes = np.maximum(np.bincount(places, minlength=len(rows)), 1)
        columns[f"{name}_votes"] = (
            np.bincount(places, others, len(rows)) / sizes / max(count - 1, 1)
        )
        columns[f"{name}_echoes"] = np.bincount(places, np.log(uses[cells]), len(rows)) / sizes
    return columns
