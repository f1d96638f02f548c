"""Fits the model that tells a definition from a mention in passing, by the ranker's signals."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from quoth.kinds.define.definition import Definition
from quoth.kinds.define.term import Reading
from quoth.models.fit import Example, fit, out_of_fold
from quoth.models.ranker import Columns
from training.define_cases import Case

TREES = {"objective": "binary", "num_iterations": 80, "learning_rate": 0.1, "num_leaves": 8}
_TRIED = 150  # terms, to find one that a text mentions
_MOST_MENTIONS, _MOST_ROWS = 12, 3
_PLAINLY_DEFINING = 2.0  # log-odds of the wording
_BIASED = ("document_share", "asks_kind", "is_action", "is_listing")
_PASSING_WEIGHT = 0.4


def in_passing(case: Case, terms: Sequence[str], chance: random.Random) -> Example | None:
    """A few mentions of a term that another chapter or manual defines."""
    known = case.table.tokens.english_words
    for term in chance.sample(terms, min(_TRIED, len(terms))):
        if all(word in known for word in term.lower().split()):
            definition = Definition(case.table, Reading((term,)))
            if len(definition.mentions.rows) <= _MOST_MENTIONS and definition.is_mentioned:
                if (
                    definition.is_entry.any()
                    or definition.evidence.wording.max() > _PLAINLY_DEFINING
                ):
                    continue
                rows = np.arange(len(definition.rows)) < _MOST_ROWS
                return part(definition.columns, rows, defines=False)
    return None


def part(columns: Columns, chosen: np.ndarray, *, defines: bool) -> Example:
    own = {name: np.broadcast_to(column, len(chosen))[chosen] for name, column in columns.items()}
    return Example(own, np.full(chosen.sum(), defines), 1.0 if defines else _PASSING_WEIGHT)


def fit_verdict(examples: Sequence[Example]) -> bytes:
    # The mentions in passing were chosen by these signals, so they would give the answer away.
    return fit(
        [
            Example({n: c for n, c in e.columns.items() if n not in _BIASED}, e.labels, e.weight)
            for e in examples
        ],
        **TREES,
    )


def report(examples: Sequence[Example], groups: Sequence[str]) -> None:
    marks = defaultdict(list)
    for example, judge in zip(examples, out_of_fold(examples, groups, fit_verdict), strict=True):
        marks[bool(example.labels[0])].append(example.scores(judge).max() > 0)
    print(f"taken for a definition: {100 * np.mean(marks[True]):.1f}% of definitions,", end=" ")
    print(f"{100 * np.mean(marks[False]):.1f}% of mentions in passing")
