"""Fits the ranker of a thread's sentences, or reports ROUGE-2 on a third of the cases held out."""

import math
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from quoth.kinds.thread.pool import Pool
from quoth.kinds.thread.ranking import IN_CONTEXT, rank
from quoth.kinds.thread.signals import Sentences
from quoth.kinds.thread.subject import is_on_topic
from quoth.models import DATA
from quoth.models.fit import linear
from quoth.models.ranker import Ranker, Ranking, stack
from quoth.models.runtime import Model
from quoth.selection.budget import Budget
from training.data import arguments
from training.rouge import Bigrams, rouge2
from training.thread_cases import SOURCES, Case, cases
from training.thread_network import fit_network
from training.thread_teacher import corrections

MANY_POSTS = 4
SHRINKAGE = 200  # of the weights of standardized signals
TO_LOG_ODDS = 6  # from a share of bigrams
TRUST = 0.8  # in a score that is added to log-odds
LONG_THREAD = 100  # words


def fit_weights(fitted: Sequence[Case], matrices: Sequence[np.ndarray]) -> np.ndarray:
    """Ridge regression on differences within threads."""
    signals = np.concatenate([matrix - matrix.mean(0) for matrix in matrices])
    labels = np.concatenate([case.labels - case.labels.mean() for case in fitted])
    weighted = signals.T * np.concatenate([SOURCES[c.source].weight * c.weights for c in fitted])
    spread = np.diag(np.concatenate(matrices).var(0))
    return TO_LOG_ODDS * np.linalg.solve(weighted @ signals + SHRINKAGE * spread, weighted @ labels)


def log_odds(case: Case, scores: np.ndarray) -> np.ndarray:
    """Scores only compare a thread's sentences, so its labels set their level."""
    share = case.labels.mean()
    return TRUST * (scores - scores.mean()) + math.log((share + 0.05) / (1.05 - share))


def fit_models(fitted: Sequence[Case], cache: Path) -> tuple[bytes, bytes]:
    """The linear ranker, and the network whose correction is its last signal."""
    names = list(fitted[0].sentences.signals)
    matrices = [stack(c.sentences.signals, names, len(c.texts)).astype(float) for c in fitted]
    labelled = [(c, m) for c, m in zip(fitted, matrices, strict=True) if c.references]
    weights, whole = fit_weights(*zip(*labelled, strict=True)), np.concatenate(matrices)
    odds = np.concatenate([log_odds(c, m @ weights) for c, m in zip(fitted, matrices, strict=True)])
    taught = corrections(fitted, odds, cache)
    signals, bias = np.column_stack([whole, taught - taught.mean()]), -whole.mean(0) @ weights
    ranker = linear(np.append(weights, TRUST), [*names, IN_CONTEXT], signals, bias)
    return ranker, fit_network(fitted, odds, taught)


def sum_alone(sentences: Sentences, ranker: Ranker) -> Ranking:
    return ranker.rank(np.arange(len(sentences.rows)), {**sentences.signals, IN_CONTEXT: 0.0})


def report(measured: Sequence[Case], ranked: Callable[[Sentences], Ranking]) -> None:
    figures = defaultdict(list)
    for case in measured:
        name, table = case.source, case.sentences.table
        pool = Pool(case.sentences, case.threads, ranked(case.sentences))
        figures[name].append(score(pool, Budget(table, SOURCES[name].words), case.references))
        if name == "sosum" and case.sentences.post[-1] + 1 >= MANY_POSTS:
            figures["sosum, many posts"].append(figures[name][-1])
        if case.best:
            five = score(pool, Budget(table, sentences=5), case.best)
            figures[f"{name}, five sentences"].append(five)
    print({name: round(100 * float(np.mean(scores)), 2) for name, scores in figures.items()})


def score(pool: Pool, budget: Budget, summaries: list[Bigrams]) -> float:
    picks = pool.choose(budget, math.inf)
    return rouge2(" ".join(budget.table.texts[pick.row] for pick in picks), summaries)


def report_topics(measured: Sequence[Case]) -> None:
    """How often answers pass as on topic: with their own question, and with another set's."""
    threads = [c for c in measured if SOURCES[c.source].is_in_order and c.source != "forums"]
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


def is_held_out(case: Case) -> bool:
    # A thread may be in two sources, so its question keeps it on one side.
    return zlib.crc32(case.question.text.encode()) % 3 == 0


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--hold-out", action="store_true", help="measure, and write no model")
    options = parser.parse_args()
    every = list(cases(options))
    known = [case for case in every if case.references]
    if options.hold_out:
        ranker, network = fit_models([c for c in every if not is_held_out(c)], options.cache)
        held_out, summing = list(filter(is_held_out, known)), Ranker(Model(ranker))
        report(held_out, partial(sum_alone, ranker=summing))
        report(held_out, partial(rank, ranker=summing, network=Model(network)))
        report_topics(known)
    else:
        ranker, network = fit_models(every, options.cache)
        (DATA / "thread.onnx").write_bytes(ranker)
        (DATA / "thread_context.onnx").write_bytes(network)


if __name__ == "__main__":
    main()
