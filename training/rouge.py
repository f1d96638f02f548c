"""ROUGE-2 as the `rouge-score` package computes it with stemming, but with cached stems."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from nltk.stem.porter import PorterStemmer

Bigrams = Counter[tuple[str, str]]

_WORD = re.compile("[a-z0-9]+")
_PORTER = PorterStemmer()


@cache
def _stem(word: str) -> str:
    return _PORTER.stem(word) if len(word) > 3 else word


def bigrams(text: str) -> Bigrams:
    return Counter(pairwise(map(_stem, _WORD.findall(text.lower()))))


def precision(text: str, references: Sequence[Bigrams]) -> float:
    """The share of the text's bigrams that a reference has, on average: a sentence's label."""
    own = bigrams(text)
    return sum((own & other).total() for other in references) / len(references) / (own.total() or 1)


def rouge2(text: str, references: Sequence[Bigrams]) -> float:
    """F1, averaged over the references."""
    own = bigrams(text)
    scores = [
        2 * (own & other).total() / (own.total() + other.total() or 1) for other in references
    ]
    return sum(scores) / len(scores)
