"""Labels that a forum gives for nothing, and the model of wording that is fitted to them."""

from collections import Counter

import numpy as np
from scipy.sparse import csr_array

from quoth.kinds.headline.posts import Posts
from quoth.signals.ngrams import SLOTS, NgramModel
from quoth.text.words import split_words

ECHO = 0.4  # the overlap from which a sentence says what the title does
_LEAST_USES = 3  # of an n-gram that gets a weight


def title_overlaps(posts: Posts) -> np.ndarray:
    """F1 between the words of each sentence and of its post's title."""
    overlaps = np.zeros(len(posts))
    for sentences in posts.ranges():
        title = Counter(split_words(posts.table.document_of(posts.rows[sentences[0]]).title))
        for sentence in sentences if title else ():
            own = Counter(split_words(posts.texts[sentence]))
            overlaps[sentence] = 2 * (own & title).total() / (own.total() + title.total())
    return overlaps


def title_labels(posts: Posts, overlaps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Positives echo their post's title best; negatives are the rest of those posts."""
    best = posts.most(overlaps)
    is_known = (best >= ECHO) & (posts.size > 1)
    return is_known & (overlaps == best), is_known & (overlaps < best)


def distant_labels(posts: Posts, long_post: int) -> tuple[np.ndarray, np.ndarray]:
    """Positives are whole posts; negatives are from posts of `long_post` sentences or more."""
    return posts.size == 1, posts.size >= long_post


def fit_ngrams(rows: csr_array, labels: np.ndarray, freedom: float = 1.0) -> NgramModel:
    """Logistic regression, whose C is `freedom`. This needs the `train` extra."""
    from sklearn.linear_model import LogisticRegression

    kept = np.flatnonzero(np.bincount(rows.indices, minlength=SLOTS) >= _LEAST_USES)
    regression = LogisticRegression(C=freedom, max_iter=1000, tol=3e-4).fit(rows[:, kept], labels)
    weights = np.zeros(SLOTS + 1, np.float16)
    weights[kept], weights[-1] = regression.coef_[0], regression.intercept_[0]
    return NgramModel(weights)
