"""Fits the ranker of a thread's sentences, and reports cross-validated ROUGE-2."""

import math
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from quoth.kinds.thread.pool import Pool
from quoth.kinds.thread.signals import Sentences
from quoth.kinds.thread.subject import is_on_topic
from quoth.kinds.thread.threads import Thread, threads_of
from quoth.models import DATA
from quoth.models.fit import Example, linear, out_of_fold
from quoth.models.ranker import Ranker, stack
from quoth.readers import prepare
from quoth.readers.records import document_from
from quoth.selection.budget import Budget
from quoth.signals.question import Question
from quoth.text.table import Table
from training.data import arguments, records
from training.rouge import Bigrams, bigrams, precision, rouge2
from training.thread_graded import forums, pools


@dataclass(frozen=True)
class Source:
    weight: float
    words: int  # the budget that it is measured under
    is_extractive: bool


SOURCES = {
    "sosum": Source(1.3, 120, True),
    "lfqa_summary": Source(1.3, 45, True),
    "stackexchange_threads": Source(0.25, 120, False),
    "answersumm_pool": Source(0.08, 50, False),
    "forums": Source(1.0, 120, True),
    "pools": Source(1.0, 200, True),
}
MOST_CASES = 700
MANY_POSTS = 4
BEST_SHARE = 0.4  # of a label, for being among the five best
SHRINKAGE = 200  # of the weights of standardized signals
TO_LOG_ODDS = 6  # from a share of bigrams
LONG_THREAD = 100  # words


@dataclass(frozen=True)
class Case:
    source: str
    question: Question
    threads: list[Thread]
    sentences: Sentences
    references: list[Bigrams]
    best: list[Bigrams]  # of the five best sentences, where those are labelled

    def labels(self) -> np.ndarray:
        """How much of each sentence the summaries have, from 0 to 1."""
        shares = self._shares(self.references)
        if self.best:
            shares += BEST_SHARE * (self._shares(self.best) - shares)
        if SOURCES[self.source].is_extractive:
            return ((shares - 0.1) / 0.9).clip(0)  # any sentence shares a few bigrams by chance
        # A summary in other words shares little with any sentence, so its best ones set the scale.
        return (0.8 * (shares / (np.sort(shares)[-3:].mean() + 0.02)).clip(0, 1)) ** 1.5

    def _shares(self, summaries: list[Bigrams]) -> np.ndarray:
        texts = self.sentences.table.texts
        return np.array([precision(texts[row], summaries) for row in self.sentences.rows])


def cases(options: Namespace, sources: Iterable[str] = SOURCES) -> Iterator[Case]:
    labelled = {"forums": forums, "pools": pools}
    for name in sources:
        found = labelled[name](options) if name in labelled else records(options.data, name)
        for record in islice(found, MOST_CASES):
            posts = prepare(map(document_from, record["documents"]))
            if (table := Table(posts)).quotable.any():
                question = Question(record["question"])
                yield Case(
                    name,
                    question,
                    threads_of(posts),
                    Sentences(table, question),
                    list(map(bigrams, record["references"])),
                    list(map(bigrams, record.get("best", ()))),
                )


def example(case: Case) -> Example:
    """A sentence weighs as its words do, and a long thread less than its sentences would."""
    lengths = case.sentences.table.tokens.lengths[case.sentences.rows]
    weights = np.minimum(lengths, 30) / 20 * min(1, math.sqrt(15 / len(lengths)))
    labels = case.labels()
    return Example(case.sentences.signals, labels, SOURCES[case.source].weight * weights)


def score(case: Case, ranker: Ranker, summaries: list[Bigrams], **limits: int) -> float:
    table = case.sentences.table
    picks = Pool(case.sentences, case.threads, ranker).choose(Budget(table, **limits), math.inf)
    return rouge2(" ".join(table.texts[pick.row] for pick in picks), summaries)


def report(measured: Sequence[Case], rankers: Sequence[Ranker]) -> None:
    figures = defaultdict(list)
    for case, ranker in zip(measured, rankers, strict=True):
        name = case.source
        figures[name].append(score(case, ranker, case.references, words=SOURCES[name].words))
        if name == "sosum" and case.sentences.post[-1] + 1 >= MANY_POSTS:
            figures["sosum, many posts"].append(figures[name][-1])
        if case.best:
            figures[f"{name}, five sentences"].append(score(case, ranker, case.best, sentences=5))
    print({name: round(100 * float(np.mean(scores)), 2) for name, scores in figures.items()})


def fit_ranker(examples: Sequence[Example]) -> bytes:
    """Ridge regression on differences within threads. On sets this small, trees do no better."""
    names = list(examples[0].columns)
    matrices = [stack(e.columns, names, len(e.labels)).astype(float) for e in examples]
    signals = np.concatenate([matrix - matrix.mean(0) for matrix in matrices])
    labels = np.concatenate([e.labels - e.labels.mean() for e in examples])
    weighted = signals.T * np.concatenate([e.weight for e in examples])
    whole = np.concatenate(matrices)
    weights = TO_LOG_ODDS * np.linalg.solve(
        weighted @ signals + SHRINKAGE * np.diag(whole.var(0)), weighted @ labels
    )
    return linear(weights, names, whole, -whole.mean(0) @ weights)


def report_topics(measured: Sequence[Case]) -> None:
    """How often answers pass as on topic: with their own question, and with another set's."""
    threads = [case for case in measured if case.source not in ("answersumm_pool", "forums")]
    figures = defaultdict(list)
    for case, other in zip(
        threads, np.random.default_rng(0).permutation(len(threads)), strict=True
    ):
        table = case.sentences.table
        size = "long" if len(table.tokens.term_ids) >= LONG_THREAD else "short"
        figures[size, "speaks"].append(is_on_topic(case.sentences))
        if threads[other].source != case.source:
            figures[size, "silent"].append(
                not is_on_topic(Sentences(table, threads[other].question))
            )
    print({name: round(100 * float(np.mean(right)), 1) for name, right in sorted(figures.items())})


def main() -> None:
    measured = list(cases(arguments(__doc__).parse_args()))
    examples = list(map(example, measured))
    # A thread may be in two sources, so its question keeps it on one side.
    report(
        measured, out_of_fold(examples, [case.question.text for case in measured], fit_ranker, 3)
    )
    (DATA / "thread.onnx").write_bytes(fit_ranker(examples))
    report_topics(measured)


if __name__ == "__main__":
    main()
