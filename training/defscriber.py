"""Fits DefScriber's decision tree for Nonspecific Definitional sentences."""

import numpy as np

from quoth.kinds.define.defscriber.method import NONSPECIFIC
from quoth.kinds.define.defscriber.nonspecific import nonspecific_signals, sentences_near
from quoth.kinds.define.term import readings
from quoth.models import DATA
from quoth.models.fit import Example, fit, out_of_fold
from quoth.signals.mentions import Mentions
from training.data import arguments
from training.define_cases import Case, encyclopedia_cases, textbook_cases

# One tree, whose leaves hold the share of their sentences that are definitional.
TREE = {
    "num_iterations": 1,
    "learning_rate": 1.0,
    "num_leaves": 40,
    "feature_fraction": 1.0,
    "min_data_in_leaf": 60,
    "lambda_l2": 0.0,
}


def example(case: Case) -> Example | None:
    """A term's own article is definitional, as is the textbook paragraph that defines it.

    Each side of a case weighs the same.
    """
    table, ways = case.table, readings(case.question)
    mentions = Mentions(table, ways[0].names) if ways else None
    if not (mentions and len(rows := sentences_near(mentions))):
        return None
    group = table.document if case.setting == "encyclopedia" else table.block
    labels = np.isin(group[rows], group[case.answers])
    if labels.all() or not labels.any():
        return None
    weights = np.where(labels, 1 / labels.sum(), 1 / (~labels).sum())
    return Example(nonspecific_signals(mentions, rows), labels, weights)


def main() -> None:
    options = arguments(__doc__).parse_args()
    found = [
        (c.group, example(c)) for c in (*textbook_cases(options), *encyclopedia_cases(options))
    ]
    groups, examples = zip(*(pair for pair in found if pair[1]), strict=True)
    trees = out_of_fold(examples, groups, lambda some: fit(some, **TREE))
    accuracies = [
        np.average((own.scores(tree) >= NONSPECIFIC) == own.labels, weights=own.weight)
        for own, tree in zip(examples, trees, strict=True)
    ]
    print(f"cross-validated balanced accuracy {100 * np.mean(accuracies):.1f}")
    (DATA / "defscriber.onnx").write_bytes(fit(examples, **TREE))


if __name__ == "__main__":
    main()
