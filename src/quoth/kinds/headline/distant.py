"""Distant supervision (Ishigaki et al. 2020): does a sentence look like a whole question?

DistReg and DistNet learned that from one-sentence posts. Their twins, SupReg and SupNet, are the
same classifiers fitted to sentences that are known to be headlines. None sees a sentence's place.
"""

from functools import partial
from itertools import chain

import numpy as np

from quoth.kinds.headline.forum_model import ForumModel
from quoth.kinds.headline.posts import MARKS, Posts
from quoth.kinds.headline.strategies import Scorer
from quoth.models import DATA
from quoth.models.ranker import chance_of
from quoth.models.runtime import Model, load
from quoth.signals.ngrams import Ngrams, codes, shipped_ngrams
from quoth.text import syntax
from quoth.text.vectors import TermVectors, unit

_MOST_WORDS = 60  # of a sentence, for the network
_BATCH = 128  # sentences


def tagged_ngrams(posts: Posts) -> Ngrams:
    """The 1- to 3-grams of each sentence's words, and of their parts of speech."""
    docs = syntax.tag(posts.texts)
    words = codes(token.lower_ for token in chain.from_iterable(docs))
    tags = codes(token.tag_ for token in chain.from_iterable(docs))
    return Ngrams([words, tags], np.cumsum([0, *map(len, docs)]), posts.endings)


class Sequences:
    """What the LSTM reads: each word's static vector, then a symbol for the last mark."""

    def __init__(self, posts: Posts) -> None:
        tokens = posts.tokens
        vectors = unit(TermVectors(tokens).directions)
        terms, width = vectors.shape
        self._table = np.zeros((terms + len(MARKS), width + len(MARKS)), np.float32)
        self._table[:terms, :width] = vectors
        self._table[terms:, width:] = np.eye(len(MARKS))
        marks = terms + np.argmax([posts.ends_in(mark) for mark in MARKS], 0)
        self._symbols = [
            np.append(tokens.terms_of(sentence)[:_MOST_WORDS], mark)
            for sentence, mark in enumerate(marks)
        ]
        self.lengths = np.array(list(map(len, self._symbols)), np.int32)

    def padded(self, sentences: np.ndarray) -> np.ndarray:
        """An array by step, sentence and dimension."""
        symbols = np.zeros((self.lengths[sentences].max(), len(sentences)), int)
        for column, sentence in enumerate(sentences):
            symbols[: self.lengths[sentence], column] = self._symbols[sentence]
        return self._table[symbols]

    def batches(self, sentences: np.ndarray, size: int = _BATCH) -> list[np.ndarray]:
        """Sentences of like length go together, which saves padding."""
        order = sentences[np.argsort(self.lengths[sentences], kind="stable")]
        return [order[start : start + size] for start in range(0, len(order), size)]

    def confidence(self, model: Model, sentences: np.ndarray) -> np.ndarray:
        """The network's belief that each of these sentences is a headline; zero for the others."""
        scores = np.zeros(len(self.lengths))
        for batch in self.batches(sentences):
            scores[batch] = model.run(words=self.padded(batch), lengths=self.lengths[batch])[:, 1]
        return scores


def _regression(name: str, posts: Posts) -> np.ndarray:
    return chance_of(shipped_ngrams(name).log_odds(tagged_ngrams(posts)))


def _forum_regression(forum: ForumModel, posts: Posts) -> np.ndarray:
    return chance_of(forum.wording.log_odds(posts.wording))


def _network(name: str, posts: Posts) -> np.ndarray:
    return Sequences(posts).confidence(load(DATA / f"{name}.onnx"), np.arange(len(posts)))


distreg = Scorer("distreg", partial(_regression, "distreg"), score_with_forum=_forum_regression)
supreg = Scorer("supreg", partial(_regression, "supreg"))
distnet = Scorer("distnet", partial(_network, "distnet"))
supnet = Scorer("supnet", partial(_network, "supnet"))
