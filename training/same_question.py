"""Fits the judge of whether a thread asks a question, and reports it on forums held out.

A line of `thread_labels/same.tsv` has a forum, a model-written question, and the threads that a
model found to ask the same, and nearly the same.
"""

import csv
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from quoth.kinds.thread.asking import SAME, among_rivals, sameness_signals
from quoth.kinds.thread.threads import Thread, threads_of
from quoth.models import DATA
from quoth.models.fit import Example, fit, out_of_fold
from quoth.models.ranker import Ranker, chance_of
from quoth.query import Query
from quoth.signals.question import Question
from training.data import arguments
from training.thread_forums import library
from training.thread_graded import LABELS

NEAR = 0.4  # the label of a thread that asks nearly the same
MOST_STRANGERS = 7
TREES = {
    "objective": "cross_entropy",
    "num_iterations": 300,
    "learning_rate": 0.04,
    "num_leaves": 12,
    "feature_fraction": 0.3,
}


@dataclass(frozen=True)
class Case:
    site: str
    example: Example
    setting: str
    best: float  # the best label in the forum, whether or not the search found its thread


def cases(options: Namespace) -> Iterator[Case]:
    """Each question twice: in its forum's library, and over a few threads as a user gives them."""
    forum = cache(lambda name: library(name, options))
    random = np.random.default_rng(0)
    earlier: list[Thread] = []
    with (LABELS / "same.tsv").open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    for row in rows:
        question, source = Question(row["question"]), forum(row["forum"]).source
        labels = dict.fromkeys(row["near"].split(), NEAR) | dict.fromkeys(row["same"].split(), 1.0)
        found = threads_of(source.search(Query(text=question.text, terms=question.keywords)))
        strangers = random.permutation(len(earlier))[: random.integers(MOST_STRANGERS)]
        few = found[random.integers(2) :][: random.integers(1, 3)] + [earlier[n] for n in strangers]
        earlier = earlier[-50:] + found[-1:]
        for setting, threads, index in (("library", found, source), ("a few", few, None)):
            numbers, columns = sameness_signals(threads, question, index)
            if len(numbers):
                own = np.array([labels.get(threads[number].name, 0) for number in numbers])
                best = max(labels.values(), default=0) if index else own.max()
                site = row["forum"].partition("/")[0]
                yield Case(site, Example(among_rivals(columns), own), setting, best)


def fit_judge(fitted: Sequence[Case]) -> bytes:
    return fit([case.example for case in fitted], **TREES)


def report(measured: Sequence[Case], judges: Sequence[Ranker]) -> None:
    scores = [chance_of(c.example.scores(j)) for c, j in zip(measured, judges, strict=True)]
    speaks = np.array([own.max() >= SAME for own in scores])
    chosen = np.array([c.example.labels[s.argmax()] for c, s in zip(measured, scores, strict=True)])
    best = np.array([case.best for case in measured])
    settings = np.array([case.setting for case in measured])
    for name in np.unique(settings):
        kept = settings == name
        figures = {
            "found": (speaks & (chosen == 1))[kept & (best == 1)],
            "silent": ~speaks[kept & (best == 0)],
            "wrong of those answered": chosen[kept & speaks] == 0,
        }
        print(name, {figure: f"{right.mean():.1%}" for figure, right in figures.items()})


def main() -> None:
    measured = list(cases(arguments(__doc__).parse_args()))
    report(measured, out_of_fold(measured, [case.site for case in measured], fit_judge))
    (DATA / "same_question.onnx").write_bytes(fit_judge(measured))


if __name__ == "__main__":
    main()
