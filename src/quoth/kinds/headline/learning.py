"""Learns a forum's way of asking from its posts alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quoth.document import Document
from quoth.errors import RequestError
from quoth.kinds.headline.auto import Headlines
from quoth.kinds.headline.forum_model import ForumModel
from quoth.kinds.headline.labels import distant_labels, fit_ngrams, title_labels, title_overlaps
from quoth.kinds.headline.posts import Posts

LEAST_EXAMPLES = 20  # of each sort
_LONG_POST = 3  # sentences; the paper's ten would leave a small forum too few
_FOLDS = 4
_WEIGHTS = (1.0, 0.5, 2.0, 0.25, 4.0, 0.1)  # of equally good ones, the first is taken
_LEAST_TO_WEIGH = 40  # posts with a sentence that echoes the title


@dataclass(frozen=True)
class Lesson:
    """What a model was learned from."""

    posts: int
    one_sentence_posts: int
    echoed_titles: int  # posts with a sentence that says what their title does
    other_sentences: int


def learn(documents: Sequence[Document]) -> tuple[ForumModel, Lesson]:
    """Headlines are whole one-sentence posts, and sentences that echo their post's title."""
    posts = Posts(documents)
    if not len(posts):
        raise _too_few(Lesson(len(documents), 0, 0, 0))
    overlaps = title_overlaps(posts)
    whole, in_long_post = distant_labels(posts, _LONG_POST)
    echoes, beside_echo = title_labels(posts, overlaps)
    has_echo = posts.most(echoes)
    is_headline, is_other = whole | echoes, beside_echo | (in_long_post & ~has_echo)
    titles = int(has_echo[posts.offsets[:-1]].sum())
    lesson = Lesson(len(documents), int(whole.sum()), titles, int(is_other.sum()))
    if min(lesson.one_sentence_posts + titles, lesson.other_sentences) < LEAST_EXAMPLES:
        raise _too_few(lesson)
    known = np.flatnonzero(is_headline | is_other)
    weight = _best_weight(posts, known, is_headline, overlaps) if titles >= _LEAST_TO_WEIGH else 1.0
    return ForumModel(fit_ngrams(posts.wording.matrix[known], is_headline[known]), weight), lesson


def _best_weight(
    posts: Posts, known: np.ndarray, is_headline: np.ndarray, overlaps: np.ndarray
) -> float:
    """The weight whose headlines come nearest the titles, by cross-validation."""
    # Posts with a headline are dealt out in turn, so that every fold has some.
    fold = np.cumsum(posts.most(is_headline)[posts.offsets[:-1]])[posts.post] % _FOLDS
    learned = np.zeros(len(posts))
    for held_out in range(_FOLDS):
        fitted, tested = known[fold[known] != held_out], np.flatnonzero(fold == held_out)
        model = fit_ngrams(posts.wording.matrix[fitted], is_headline[fitted])
        learned[tested] = model.log_odds(posts.wording)[tested]
    scores = Headlines(posts).scores
    return max(_WEIGHTS, key=lambda weight: overlaps[posts.best(scores + weight * learned)].sum())


def _too_few(lesson: Lesson) -> RequestError:
    return RequestError(
        f"too few posts to learn from: it takes {LEAST_EXAMPLES} questions of one sentence, or "
        f"with a sentence that repeats their title, and {LEAST_EXAMPLES} other sentences in longer "
        f"posts; found {lesson.one_sentence_posts + lesson.echoed_titles:,} and "
        f"{lesson.other_sentences:,} (question posts read: {lesson.posts:,})"
    )
