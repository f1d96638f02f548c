"""Fits the weights that put first, of the sentences that the search finds, those that say how."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from quoth.kinds.howto.directness import directness_signals
from quoth.kinds.howto.outline import Outline
from quoth.kinds.locate import Search
from quoth.models import DATA
from quoth.models.fit import Example, fit, linear, out_of_fold, stacked
from quoth.models.ranker import Columns
from quoth.signals.question import Question
from quoth.text.table import Table
from training.data import arguments
from training.general import ANSWER, RANKER, SAME_PASSAGE
from training.manual_questions import manuals_with_questions

SHRINKAGE = 40.0
FOLDS = 3


@dataclass(frozen=True)
class Case:
    manual: str
    table: Table
    question: str
    answers: np.ndarray

    def search(self) -> Search:
        return Search(self.table, Question(self.question))

    def example(self, rows: np.ndarray, signals: Columns) -> Example:
        table = self.table
        right = {table.texts[row] for row in self.answers}
        is_near = np.isin(table.passage[rows], table.passage[self.answers])
        is_right = [table.texts[row] in right for row in rows]
        return Example(signals, np.where(is_right, ANSWER, SAME_PASSAGE * is_near))


def cases(options: Namespace) -> Iterator[Case]:
    for table, labelled in manuals_with_questions(options):
        for item in labelled:
            if item.kind == "howto" and len(answers := item.rows(table)):
                yield Case(item.manual, table, item.question, answers)


def examples(found: Sequence[Case]) -> list[Example]:
    """The shipped search knows these questions, so one that has not seen the manual stands in."""
    searches = ((case, case.search()) for case in found)
    searched = [case.example(search.rows, search.signals) for case, search in searches]
    rankers = out_of_fold(searched, [case.manual for case in found], fit_search, FOLDS)
    measured = []
    for case, ranker in zip(found, rankers, strict=True):
        search = case.search()
        search.ranking = ranker.rank(search.rows, search.signals)
        measured.append(case.example(*directness_signals(Outline(search.table), search)))
    return measured


def fit_search(searched: Sequence[Example]) -> bytes:
    return fit([example for example in searched if ANSWER in example.labels], **RANKER)


def fit_weights(found: Sequence[Example]) -> bytes:
    """A softmax over each question's sentences. The first signal, the search's score, weighs 1."""
    found = [example for example in found if ANSWER in example.labels]
    names, matrix = stacked(found)
    is_right = np.concatenate([example.labels for example in found]) == ANSWER
    owners = np.arange(len(found)).repeat([len(example.labels) for example in found])
    means, spreads = matrix.mean(0, np.float64), matrix.std(0) + 0.05
    signals = (matrix - means) / spreads
    penalties = SHRINKAGE * (np.arange(len(names)) > 0)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(signals @ weights)
        of_all, of_right = np.bincount(owners, odds), np.bincount(owners, odds * is_right)
        slope = odds * (1 / of_all[owners] - is_right / of_right[owners]) @ signals
        penalty = penalties * weights
        return np.log(of_all / of_right).sum() + penalty @ weights / 2, slope + penalty

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / spreads
    weights /= weights[0]
    return linear(weights, names, matrix, means[0] - means @ weights)


def report(manuals: Sequence[str], found: Sequence[Example]) -> None:
    rankers = out_of_fold(found, manuals, fit_weights, FOLDS)
    reordered = [
        example.labels[np.argsort(-example.scores(ranker), kind="stable")]
        for example, ranker in zip(found, rankers, strict=True)
    ]
    for name, labels in (("search", [e.labels for e in found]), ("reordered", reordered)):
        first, in_five = (np.mean([ANSWER in own[:top] for own in labels]) for top in (1, 5))
        print(f"{name}: first {100 * first:.1f}, among five {100 * in_five:.1f}")


if __name__ == "__main__":
    asked = list(cases(arguments(__doc__).parse_args()))
    measured = examples(asked)
    report([case.manual for case in asked], measured)
    (DATA / "howto_directness.onnx").write_bytes(fit_weights(measured))
