"""Scores a thread's sentences: a weighted sum of signals, corrected by a small network."""

import math
from collections.abc import Iterator

import numpy as np

from quoth.kinds.thread.signals import LONG_POST, Sentences
from quoth.models import DATA
from quoth.models.ranker import Columns, Ranker, Ranking, shipped, stack
from quoth.models.runtime import Model, load
from quoth.text.vectors import unit, vocabulary

IN_CONTEXT = "wording_in_context"
_MOST_AT_ONCE = 4096  # sentences
_OPENING = 3  # words of a question, which say what sort of answer it wants


def rank(
    sentences: Sentences, ranker: Ranker | None = None, network: Model | None = None
) -> Ranking:
    """The sentences' places, the best first. By default, the shipped models score them."""
    ranker, network = ranker or shipped("thread"), network or load(DATA / "thread_context.onnx")
    corrections = np.concatenate([network.run(**part) for part in network_inputs(sentences)])
    post = sentences.post
    if any(document.score for document in sentences.table.documents):
        # Readers have judged the posts, so the network only compares sentences within each.
        corrections -= (np.bincount(post, corrections) / np.bincount(post))[post]
    return ranker.rank(np.arange(len(post)), {**sentences.signals, IN_CONTEXT: corrections})


def network_inputs(sentences: Sentences) -> Iterator[dict[str, np.ndarray]]:
    """In parts of about one size, so that a huge thread needs little memory."""
    table, question, count = sentences.table, sentences.question, len(sentences.rows)
    columns = {**sentences.signals, **_of_posts(sentences)}
    signals, terms = stack(columns, list(columns), count), table.term_vectors
    opening = unit(vocabulary().vectors(vocabulary().rows_of_words(question.words[:_OPENING])))
    size = math.ceil(count / math.ceil(count / _MOST_AT_ONCE))
    for part in (slice(start, start + size) for start in range(0, count, size)):
        positions, offsets = table.tokens.positions(sentences.rows[part])
        # Unlike in a meaning, every word counts alike, so "if", "you" and "usually" show.
        manners = table.tokens.matrix(offsets, positions, terms.to_unit) @ terms.directions
        yield {
            "signals": signals[part],
            "meanings": sentences.vectors[part],
            "manners": unit(manners),
            "question": np.append(question.vector, unit(opening.sum(0)))[None],
            "posts": sentences.post[part] - sentences.post[part.start],
        }


def _of_posts(sentences: Sentences) -> Columns:
    """How well each sentence's whole post suits the question, and what the sentence adds to it."""
    post, shares = sentences.post, sentences.keyword_shares
    sizes = np.bincount(post)
    firsts = sizes.cumsum() - sizes
    closest = sentences.match.closest[sentences.rows]
    meaning = np.add.reduceat(sentences.meaning, firsts) / sizes
    words = np.maximum.reduceat(closest, firsts) @ shares
    # With its post's number added, a running maximum starts afresh in each post.
    so_far = (np.maximum.accumulate(closest + post[:, None]) - post[:, None]) @ shares
    news = np.diff(so_far, prepend=0)
    news[firsts] = so_far[firsts]
    return {
        "meaning": sentences.meaning,
        "words": closest @ shares,
        "exact_words": (closest == 1) @ shares,
        "words_so_far": so_far,
        "new_words": news,
        "post_meaning": (meaning - meaning.mean())[post],
        "post_meaning_behind_best": (meaning - meaning.max())[post],
        "post_words": words[post],
        "post_words_behind_best": (words - words.max())[post],
        "post_size": np.log(np.minimum(sizes, LONG_POST))[post],
        "has_other_posts": len(sizes) > 1,
    }
