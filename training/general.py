"""Fits `general`'s two models: one ranks sentences, one judges whether a question is covered."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from quoth.kinds.locate import Search, coverage_signals
from quoth.models import DATA
from quoth.models.fit import Example, fit, out_of_fold
from quoth.signals.absence import Keyword, gaps
from quoth.signals.question import Question
from training.data import arguments
from training.general_cases import UNMARKED, Case, cases

WEIGHTS = {
    "manual": 1.0,
    "page": 0.5,
    "note": 0.5,
    "shelf": 0.7,
    "article": 0.7,
    "xquad": 1.5,
    "foreign": 1.0,
    "reply": 0.0,
}
RANKER = {
    "objective": "lambdarank",
    "num_iterations": 100,
    "learning_rate": 0.15,
    "num_leaves": 20,
    "feature_fraction": 0.6,
    "extra_trees": True,  # random cuts learn less of each manual's quirks
    "min_data_in_leaf": 100,
    "label_gain": [0, 1, 5],
    "lambdarank_truncation_level": 20,
}
JUDGE = {
    "objective": "binary",
    "num_iterations": 250,
    "learning_rate": 0.1,
    "num_leaves": 16,
    "min_data_in_leaf": 30,
    "extra_trees": True,
}
ANSWER, SAME_PASSAGE = 2, 1
NEAR_THE_TOP = 8


@dataclass(frozen=True)
class Measured:
    """A case's signals, without its table."""

    setting: str
    group: str
    is_covered: bool
    example: Example
    keywords: list[Keyword]
    found: np.ndarray  # in each candidate's passage


def measure(case: Case) -> Measured:
    search = Search(case.table, Question(case.question))
    table, rows = case.table, search.rows
    answers = UNMARKED if case.answers is None else case.answers
    right = {table.texts[row] for row in answers}
    labels = np.where(
        [table.texts[row] in right for row in rows],
        ANSWER,
        SAME_PASSAGE
        * np.isin(table.passage[rows], table.passage[answers])
        * (case.setting in ("manual", "page")),
    )
    columns = {
        name: np.broadcast_to(np.float32(value), len(rows))
        for name, value in search.signals.items()
    }
    example = Example(columns, labels, WEIGHTS[case.setting])
    return Measured(
        case.setting,
        case.group,
        case.answers is not None,
        example,
        search.absence.keywords,
        search.passages.closest[table.passage[rows]],
    )


def fit_ranker(measured: Iterable[Measured]) -> bytes:
    return fit([m.example for m in measured if m.example.labels.max() == ANSWER], **RANKER)


def scores_out_of_fold(measured: list[Measured]) -> list[np.ndarray]:
    """Each case's scores from a ranker that saw nothing of its manual or article."""
    rankers = out_of_fold(measured, [m.group for m in measured], fit_ranker, 3)
    return [m.example.scores(ranker) for m, ranker in zip(measured, rankers, strict=True)]


def coverage_examples(measured: list[Measured], scores: list[np.ndarray]) -> list[Example]:
    """The best row of each case, with the rarer outcome of each setting weighed up."""
    counts: defaultdict[tuple[str, bool], int] = defaultdict(int)
    for m in measured:
        counts[m.setting, m.is_covered] += 1
    examples = []
    for m, own in zip(measured, scores, strict=True):
        best = int(own.argmax())
        signals = {name: column[best] for name, column in m.example.columns.items()}
        lacking = gaps(m.keywords, m.found[best].tolist())
        weight = (counts[m.setting, True] / counts[m.setting, m.is_covered]) ** 0.6
        # In a few pages, silence on an answer costs more than a near miss, which is plain to see.
        weight *= 1 if m.is_covered or m.setting in ("manual", "reply") else 0.5
        # If the ranker misses the answer, what it says instead is no better than silence.
        found = m.example.labels[np.argsort(-own)[:NEAR_THE_TOP]].max()
        weight *= 0.25 if m.is_covered and m.setting != "reply" and not found else 1
        examples.append(
            Example(coverage_signals(own[best], signals, lacking), np.array([m.is_covered]), weight)
        )
    return examples


def report(measured: list[Measured], scores: list[np.ndarray], coverage: list[Example]) -> None:
    judges = out_of_fold(coverage, [m.group for m in measured], lambda some: fit(some, **JUDGE))
    odds = np.concatenate(list(map(Example.scores, coverage, judges)))
    figures = defaultdict(list)
    for m, own, spoken in zip(measured, scores, odds >= 0, strict=True):
        figures[m.setting, "speaks" if m.is_covered else "silent"].append(spoken == m.is_covered)
        if m.is_covered and m.setting != "reply":
            ranked = m.example.labels[np.argsort(-own, kind="stable")]
            figures[m.setting, "first"].append(ranked[0] == ANSWER)
            figures[m.setting, "in five"].append(ANSWER in ranked[:5])
            figures[m.setting, "shortlisted"].append(ANSWER in ranked)
    for setting in WEIGHTS:
        print(
            setting,
            {
                name: round(100 * float(np.mean(v)), 1)
                for (s, name), v in sorted(figures.items())
                if s == setting
            },
        )


def train(measured: list[Measured]) -> None:
    scores = scores_out_of_fold(measured)
    coverage = coverage_examples(measured, scores)
    report(measured, scores, coverage)
    (DATA / "general.onnx").write_bytes(fit_ranker(measured))
    (DATA / "coverage.onnx").write_bytes(fit(coverage, **JUDGE))


if __name__ == "__main__":
    train(
        [
            measure(case)
            for case in cases(arguments(__doc__).parse_args())
            if case.table.quotable.any()
        ]
    )
