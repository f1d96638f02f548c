"""The convolutional sentence model: filters over word vectors, and the maximum of each."""

import numpy as np

from quoth.models import DATA
from quoth.models.runtime import load
from quoth.text.tokens import Tokens
from quoth.text.vectors import UNKNOWN, TermVectors, unit, vocabulary

WINDOWS = (3, 4, 5)
MOST_WORDS = 80  # of a sentence
_GAP = max(WINDOWS) - 1
_BATCH = 256  # sentences


def word_rows(texts: list[str]) -> list[np.ndarray]:
    """Each text's words as rows of the vocabulary."""
    tokens = Tokens(texts)
    rows = TermVectors(tokens).rows[tokens.term_ids]
    return [own[:MOST_WORDS] for own in np.split(rows, tokens.offsets[1:-1])]


def packed(sentences: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The sentences' word vectors in one sequence, and where each starts.

    Zero vectors follow each sentence, so that no window sees two.
    """
    gap = np.full(_GAP, UNKNOWN)
    rows = np.concatenate([part for sentence in sentences for part in (sentence, gap)])
    starts = np.cumsum([0, *(len(sentence) + _GAP for sentence in sentences[:-1])])
    return vocabulary().vectors(rows), starts


def convolved(texts: list[str]) -> np.ndarray:
    """A unit vector for each English text."""
    sentences, model, pooled = word_rows(texts), load(DATA / "spqas.onnx"), []
    for first in range(0, len(sentences), _BATCH):
        words, starts = packed(sentences[first : first + _BATCH])
        pooled.append(np.maximum.reduceat(model.run(words=words.T[None])[0], starts, axis=1).T)
    return unit(np.vstack(pooled))
