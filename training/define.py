"""Fits the ranker that picks a definition, and the verdict on it. Fit `define_wording` first."""

import random
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from quoth.kinds.define.definition import Definition
from quoth.kinds.define.term import readings
from quoth.models import DATA
from quoth.models.fit import Example, fit, out_of_fold
from training import define_verdict as verdict
from training.data import arguments
from training.define_cases import Case, cases, defined_terms

TREES = {
    "objective": "lambdarank",
    "label_gain": [0, 2, 3],
    "num_iterations": 450,
    "learning_rate": 0.04,
    "extra_trees": True,
    "num_leaves": 12,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.3,
    "lambdarank_truncation_level": 8,
}
RIGHT = 2
WEIGHTS = {"textbook": 1.5, "manual": 0.7, "library": 0.7, "entry": 0.7, "encyclopedia": 0.5}


class Measured(NamedTuple):
    setting: str
    group: str
    example: Example | None  # None if no candidate is right


def measure(case: Case) -> Measured:
    for reading in readings(case.question):
        definition = Definition(case.table, reading)
        right = {case.table.texts[row] for row in case.answers}
        labels = np.array([case.table.texts[row] in right for row in definition.rows])
        if labels.any():
            columns = definition.columns
            # The labels name one or two right sentences, and often pass over the glossary's.
            is_entry = (columns["name_other_words"] == 0) & (columns["place_under_name"] == 0)
            is_entry &= (
                columns["in_glossary"] * columns["name_is_term"] * columns["name_is_exact"]
            ) > 0
            grades = np.where(labels, RIGHT, is_entry & (columns["length"] > 4))
            example = Example(columns, grades, WEIGHTS[case.setting])
            return Measured(case.setting, case.group, example)
    return Measured(case.setting, case.group, None)


def fit_ranker(measured: Iterable[Measured]) -> bytes:
    return fit([m.example for m in measured if m.example], **TREES)


def scores_out_of_fold(measured: list[Measured]) -> list[np.ndarray]:
    rankers = out_of_fold(measured, [m.group for m in measured], fit_ranker)
    return [
        m.example.scores(ranker) if m.example else np.zeros(0)
        for m, ranker in zip(measured, rankers, strict=True)
    ]


def report(measured: list[Measured], scores: list[np.ndarray]) -> None:
    figures = defaultdict(list)
    for m, own in zip(measured, scores, strict=True):
        ranked = m.example.labels[np.argsort(-own, kind="stable")] if m.example else np.zeros(1)
        figures[m.setting].append((ranked[0] == RIGHT, RIGHT in ranked[:3], RIGHT in ranked))
    for setting, marks in figures.items():
        first, three, listed = 100 * np.mean(marks, 0)
        print(f"{setting}: first {first:.1f}, in three {three:.1f}, shortlisted {listed:.1f}")


def train(labelled: Iterable[Case], terms: dict[str, list[str]]) -> list[Measured]:
    """`terms` has, for a setting, terms that some of its texts define."""
    measured, verdicts, groups, chance = [], [], [], random.Random(0)
    for case in (case for case in labelled if len(case.answers)):
        measured.append(measure(case))
        if case.setting != "library" and (example := measured[-1].example):
            found = [verdict.part(example.columns, example.labels == RIGHT, defines=True)]
            found += filter(None, [verdict.in_passing(case, terms.get(case.setting, []), chance)])
            verdicts += found
            groups += [case.group] * len(found)
    report(measured, scores_out_of_fold(measured))
    verdict.report(verdicts, groups)
    (DATA / "define.onnx").write_bytes(fit_ranker(measured))
    (DATA / "define_verdict.onnx").write_bytes(verdict.fit_verdict(verdicts))
    return measured


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("libraries", type=Path, help="holds a library of each manual, by name")
    options = parser.parse_args()
    train(cases(options), defined_terms(options))


if __name__ == "__main__":
    main()
