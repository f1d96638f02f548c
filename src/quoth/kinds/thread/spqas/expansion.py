"""Document expansion: the sentences of Wikipedia that best explain each short answer."""

from collections.abc import Sequence

import numpy as np

from quoth.background import Background, link
from quoth.document import Document
from quoth.readers import prepare
from quoth.signals.centrality import pagerank, tfidf
from quoth.text.spans import owners_of
from quoth.text.table import Table

_ARTICLES, _SENTENCES = 5, 3  # kept for each answer sentence
_LEAST_RELEVANCE = 0.01


def expansion(background: Background, texts: Sequence[str], question: str) -> list[str]:
    """The distinct top sentences of the articles that each text links to."""
    linked = []
    for mentions in link(background, texts, question):
        best_first = sorted(mentions, key=lambda mention: -mention.score)
        linked.append(list(dict.fromkeys(mention.entity for mention in best_first))[:_ARTICLES])
    numbers = {e: n for n, e in enumerate(dict.fromkeys(e for found in linked for e in found))}
    queries = [f"{text} {question}" for text, found in zip(texts, linked, strict=True) if found]
    if not queries:
        return []
    documents = [Document(text=text) for text in (*(e.text for e in numbers), *queries)]
    table = Table(prepare(documents))
    vectors = tfidf(table)
    firsts = table.document_offsets.tolist()
    chosen: dict[str, None] = {}
    for query, found in enumerate(filter(None, linked), len(numbers)):
        rows = [row for e in found for row in range(firsts[numbers[e]], firsts[numbers[e] + 1])]
        both = vectors[[*rows, *range(firsts[query], firsts[query + 1])]]
        dense = np.zeros((both.shape[0], len(terms := np.unique(both.indices))))
        dense[owners_of(both.indptr), terms.searchsorted(both.indices)] = both.data
        ranks = rank(dense[: len(rows)], dense[len(rows) :].sum(0))
        best = np.argsort(-ranks, kind="stable")[:_SENTENCES]
        chosen |= dict.fromkeys(table.texts[rows[place]] for place in best)
    return list(chosen)


def rank(vectors: np.ndarray, query: np.ndarray) -> np.ndarray:
    """PageRank over sentences, whose walk leans toward those like the query."""
    relevance = vectors @ query / (np.linalg.norm(query) or 1)
    edges = (vectors @ vectors.T) * (_LEAST_RELEVANCE + relevance)
    steps = edges / edges.sum(1, keepdims=True).clip(1e-12)
    return pagerank(lambda shares: shares @ steps, len(vectors))
