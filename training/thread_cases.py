"""The threads that the ranker learns from, each with a label for every sentence."""

import math
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from quoth.kinds.thread.signals import Sentences
from quoth.kinds.thread.threads import Thread, threads_of
from quoth.readers import prepare
from quoth.readers.records import document_from
from quoth.signals.question import Question
from quoth.text.table import Table
from training.data import records
from training.rouge import Bigrams, bigrams, precision
from training.thread_graded import forums, pools
from training.thread_searched import searched


@dataclass(frozen=True)
class Source:
    weight: float  # in the linear ranker
    words: int  # the budget that it is measured under
    repeats: int = 2  # in an epoch of the network's
    is_extractive: bool = True
    is_in_order: bool = True  # or else each sentence is a post of its own


SOURCES = {
    "sosum": Source(1.3, 120, 4),
    "lfqa_summary": Source(1.3, 45, 4),
    "stackexchange_threads": Source(0.25, 120, is_extractive=False),
    "answersumm_pool": Source(0.03, 50, 1, is_extractive=False, is_in_order=False),
    "forums": Source(0.9, 120),
    "shuffled": Source(0.1, 120, is_in_order=False),
    "pools": Source(0.3, 200),
    "passages": Source(0.3, 45),
    "searched": Source(0, 0, 1, is_extractive=False),
}
MOST_CASES = 900  # of a public set
_MAKERS = {
    "forums": forums,
    "shuffled": forums,
    "pools": pools,
    "passages": pools,
    "searched": searched,
}
BEST_SHARE = 0.4  # of a label, for being among the five best


@dataclass(frozen=True)
class Case:
    source: str
    question: Question
    threads: list[Thread]
    sentences: Sentences
    references: list[Bigrams]
    best: list[Bigrams]  # of the five best sentences, where those are labelled

    @cached_property
    def texts(self) -> list[str]:
        return [self.sentences.table.texts[row] for row in self.sentences.rows]

    @cached_property
    def weights(self) -> np.ndarray:
        """A sentence weighs as its words do, and a long thread less than its sentences would."""
        lengths = self.sentences.table.tokens.lengths[self.sentences.rows]
        return np.minimum(lengths, 30) / 20 * min(1, math.sqrt(15 / len(lengths)))

    @cached_property
    def labels(self) -> np.ndarray:
        """How much of each sentence the summaries have, from 0 to 1."""
        if not self.references:
            return np.zeros(len(self.texts))
        shares = self._shares(self.references)
        if self.best:
            shares += BEST_SHARE * (self._shares(self.best) - shares)
        if SOURCES[self.source].is_extractive:
            return ((shares - 0.1) / 0.9).clip(0)  # any sentence shares a few bigrams by chance
        # A summary in other words shares little with any sentence, so its best ones set the scale.
        return (0.8 * (shares / (np.sort(shares)[-3:].mean() + 0.02)).clip(0, 1)) ** 1.5

    def _shares(self, summaries: list[Bigrams]) -> np.ndarray:
        return np.array([precision(text, summaries) for text in self.texts])


def cases(options: Namespace, sources: Iterable[str] = SOURCES) -> Iterator[Case]:
    for name in sources:
        made = _MAKERS.get(name)
        for record in made(name, options) if made else records(options.data, name)[:MOST_CASES]:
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
