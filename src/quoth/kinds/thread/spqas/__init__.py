"""SPQAS: summarizing answers by sparse coding (Song et al., WSDM 2017)."""

import numpy as np

from quoth.answer import NoAnswer
from quoth.background import open_background
from quoth.document import BlockKind
from quoth.kinds.task import Task
from quoth.kinds.thread.signals import Sentences
from quoth.kinds.thread.spqas.encoder import convolved
from quoth.kinds.thread.spqas.expansion import expansion
from quoth.kinds.thread.subject import NO_REPLIES, Subject, details, off_topic, subjects
from quoth.selection.budget import Budget, has_budget
from quoth.selection.draft import Draft, Outcome, points
from quoth.selection.mmr import mmr
from quoth.signals.centrality import tfidf
from quoth.signals.sparse_coding import saliency, weighted_centroid
from quoth.text.vectors import embed, unit

USUAL_WORDS = 250
_TRADE_OFF = 0.7  # MMR's weight on saliency
_MOST_SENTENCES = 1500  # of a longer thread, those nearest to the question
_MOST_THREADS = 8
_DIMENSIONS_OF_TERMS = 256


class Spqas:
    variants = ("word2vec", "unexpanded", "word2vec-unexpanded")

    def __call__(self, task: Task) -> Outcome:
        found = subjects(task)
        if isinstance(found, NoAnswer):
            return found
        # The method knows one question, so the titles of several threads are read as one.
        threads = [thread for subject in found[:_MOST_THREADS] for thread in subject.threads]
        subject = found[0] if len(found) == 1 else Subject.of(threads)
        table = subject.table(task)
        if not table.quotable.any():
            return NO_REPLIES if threads[0].opener else task.nothing_found()
        sentences = Sentences(table, subject.question)
        if refusal := off_topic(task, subject, sentences):
            return refusal
        rows = _shortlist(sentences, subject)
        vectors, weights = _saliency(task, subject.question.text, sentences, rows)
        if not has_budget(task.request) and weights.any():
            rows, vectors, weights = rows[weights > 0], vectors[weights > 0], weights[weights > 0]
        worth = weights / (weights.max() or 1)
        chosen = mmr(Budget.of(task.request, table, USUAL_WORDS), rows, worth, vectors, _TRADE_OFF)
        scores = dict(zip(rows.tolist(), worth.tolist(), strict=True))
        return Draft(
            table,
            points(table, sorted(chosen), scores.__getitem__),
            details(task, threads, max(len(found), len(threads))),
            lambda row: {"saliency": round(scores[row], 4)},
        )


def _shortlist(sentences: Sentences, subject: Subject) -> np.ndarray:
    is_code = sentences.table.is_kind(BlockKind.CODE)[sentences.rows]
    places = np.flatnonzero(~is_code | is_code.all())
    vectors = sentences.vectors[places]
    nearness = vectors @ (subject.question.vector + unit(vectors.sum(0)))
    return sentences.rows[np.sort(places[np.argsort(-nearness, kind="stable")[:_MOST_SENTENCES]])]


def _saliency(
    task: Task, question: str, sentences: Sentences, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The rows' vectors and their weights in the sparse code."""
    table = sentences.table
    texts = [table.texts[row] for row in rows.tolist()]
    if not table.tokens.english_terms:
        # The sentence models and the background are English, so the terms themselves stand in.
        terms = table.derived(tfidf)[rows]
        shape = (terms.shape[1], _DIMENSIONS_OF_TERMS)
        vectors = unit(terms @ np.random.default_rng(0).standard_normal(shape))
        return vectors, saliency(vectors, vectors.mean(0))
    added = []
    if "unexpanded" not in task.variant:
        added = expansion(open_background(task.shelf.background), texts, question)
    encode = embed if "word2vec" in task.variant else convolved
    encoded = encode([question, *texts, *added])
    similar = (encoded @ encoded[0]).clip(0)
    own, others = slice(1, 1 + len(texts)), slice(1 + len(texts), None)
    target = weighted_centroid([(encoded[own], similar[own]), (encoded[others], similar[others])])
    return encoded[own], saliency(encoded[own], target)


answer = Spqas()
