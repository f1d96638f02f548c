"""Fits the ranker of how much each sentence of a guide matters."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import Ridge

from quoth.document import Document
from quoth.kinds.howto.cutting import Cut
from quoth.kinds.howto.guides import ways_of
from quoth.kinds.howto.importance import followed, importance_signals, most_telling, scores_of
from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.procedure import Procedure
from quoth.models import DATA
from quoth.models.fit import Example, linear, out_of_fold, stacked
from quoth.models.ranker import Ranker
from quoth.readers import prepare
from quoth.selection.budget import Budget
from quoth.signals.match import Match
from quoth.signals.question import Question
from quoth.text.table import Table
from training.data import arguments, records
from training.rouge import Bigrams, bigrams, precision, rouge2

WORDS = {"wikihow_steps": 120, "recipe_same_dish": 80}
SHRINKAGE = 100.0


@dataclass
class Case:
    name: str
    outline: Outline
    guides: list[Procedure]
    rows: np.ndarray
    example: Example
    references: list[Bigrams]


def cases(options: Namespace) -> Iterator[Case]:
    for name in WORDS:
        for record in records(options.data, name):
            table = Table(prepare([Document(**fields) for fields in record["documents"]]))
            outline, match = Outline(table), Match(table, Question(record["question"]))
            pages = [outline.document(number) for number in range(len(table.documents))]
            if guides := [ways[0] for ways in ways_of(outline, match, pages)]:
                rows, signals = importance_signals(outline, match, guides)
                references = list(map(bigrams, record["references"]))
                labels = np.array([precision(table.texts[row], references) for row in rows])
                example = Example(signals, labels, table.tokens.lengths[rows] / 15)
                yield Case(name, outline, guides, rows, example, references)


def fit_weights(examples: list[Example]) -> bytes:
    """Ridge regression. On sets this small, trees do no better."""
    names, matrix = stacked(examples)
    spreads = matrix.std(0)
    labels, weights = (
        np.hstack(each) for each in zip(*((e.labels, e.weight) for e in examples), strict=True)
    )
    ridge = Ridge(SHRINKAGE).fit(matrix / spreads, labels, weights)
    return linear(ridge.coef_ / spreads, names, matrix, ridge.intercept_)


def score(case: Case, ranker: Ranker) -> float:
    table = case.outline.table
    ranking, budget = ranker.rank(case.rows, case.example.columns), Budget(table, WORDS[case.name])
    guide = followed(table.tokens, case.guides, ranking)
    rows = most_telling(table.tokens, scores_of(guide, ranking), budget.rows)
    Cut(case.outline, guide, budget).by_importance(rows)
    return rouge2(" ".join(table.texts[row] for row in sorted(budget.rows)), case.references)


def cross_validated(found: list[Case]) -> dict[str, float]:
    scores = defaultdict(list)
    rankers = out_of_fold([case.example for case in found], range(len(found)), fit_weights)
    for case, ranker in zip(found, rankers, strict=True):
        scores[case.name].append(score(case, ranker))
    return {name: round(100 * float(np.mean(own)), 1) for name, own in scores.items()}


if __name__ == "__main__":
    found = list(cases(arguments(__doc__).parse_args()))
    print(len(found), "guides; cross-validated ROUGE-2:", cross_validated(found))
    (DATA / "howto.onnx").write_bytes(fit_weights([case.example for case in found]))
