"""Greedy, Init and Q (Ishigaki et al. 2020): three ways from sentences' scores to a headline."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from quoth.errors import RequestError
from quoth.kinds.headline.choice import choose, documents_of, nothing_to_choose
from quoth.kinds.headline.forum_model import ForumModel, open_model
from quoth.kinds.headline.posts import Posts
from quoth.kinds.task import Task
from quoth.selection.draft import Outcome

STRATEGIES = ("greedy", "init", "q")


def preference(strategy: str, posts: Posts, scores: np.ndarray) -> np.ndarray:
    """Scores from 0 to 1, changed so that the strategy's choice has the highest.

    Greedy takes the best sentence, Init the first interrogative and Q the best interrogative.
    Without an interrogative, both are Greedy.
    """
    if strategy == "init":
        return np.where(posts.is_interrogative, 2 + posts.size - posts.place, scores)
    return scores + 2.0 * posts.is_interrogative if strategy == "q" else scores


@dataclass(frozen=True)
class Scorer:
    """A method that gives each sentence a score from 0 to 1, which is its one signal."""

    signal: str
    score: Callable[[Posts], np.ndarray]
    variants: tuple[str, ...] = STRATEGIES
    score_with_forum: Callable[[ForumModel, Posts], np.ndarray] | None = None

    def __call__(self, task: Task) -> Outcome:
        score = self.score
        if task.shelf.model:
            if not self.score_with_forum:
                raise RequestError("a trained model serves only the methods auto and distreg")
            score = partial(self.score_with_forum, open_model(task.shelf.model))
        posts = Posts(documents_of(task))
        if not (len(posts) and posts.tokens.term_count):
            return nothing_to_choose(task)
        scores = score(posts)
        order = np.argsort(-preference(task.variant, posts, scores), kind="stable")
        ranked = order[posts.tokens.lengths[order] > 0].tolist()
        return choose(
            task, posts, ranked, scores, lambda i: {self.signal: round(float(scores[i]), 4)}
        )
