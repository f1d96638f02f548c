"""Fits the ranker of how much each sentence of a guide matters."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from quoth.document import Document
from quoth.kinds.howto.cutting import Cut
from quoth.kinds.howto.guides import followed, ways_of
from quoth.kinds.howto.importance import importance_signals
from quoth.kinds.howto.outline import Outline
from quoth.kinds.howto.procedure import Procedure
from quoth.models import DATA
from quoth.models.fit import Example, fit, folds
from quoth.models.ranker import Ranker
from quoth.models.runtime import Model
from quoth.readers import prepare
from quoth.selection.budget import Budget
from quoth.signals.match import Match
from quoth.signals.question import Question
from quoth.text.table import Table
from training.data import arguments, records
from training.rouge import Bigrams, bigrams, precision, rouge2

WORDS = {"wikihow_steps": 120, "recipe_same_dish": 80}
TREES = {"num_iterations": 120, "learning_rate": 0.05, "num_leaves": 10, "min_data_in_leaf": 80}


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


def score(case: Case, ranker: Ranker) -> float:
    table, words = case.outline.table, WORDS[case.name]
    ranking, budget = ranker.rank(case.rows, case.example.columns), Budget(table, words)
    guide = followed(table, case.guides, ranking, words)
    Cut(case.outline, guide, budget).by_importance(ranking.rows.tolist())
    return rouge2(" ".join(table.texts[row] for row in sorted(budget.rows)), case.references)


def cross_validated(found: list[Case]) -> dict[str, float]:
    scores = defaultdict(list)
    for fitted, tested in folds(range(len(found))):
        ranker = Ranker(Model(fit([found[i].example for i in fitted], **TREES)))
        for i in tested:
            scores[found[i].name].append(score(found[i], ranker))
    return {name: round(100 * float(np.mean(own)), 1) for name, own in scores.items()}


if __name__ == "__main__":
    found = list(cases(arguments(__doc__).parse_args()))
    print(len(found), "guides; cross-validated ROUGE-2:", cross_validated(found))
    (DATA / "howto.onnx").write_bytes(fit([case.example for case in found], **TREES))
