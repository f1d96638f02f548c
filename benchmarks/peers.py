"""Other extractive systems, each as a function from requests to the sentences that it picks.

All but lede get Quoth's budget and a plain sentence splitter. lede takes a budget in characters.
"""

import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, zip_longest
from pathlib import Path

import bm25s
import lede
import numpy as np
import Stemmer
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer as SumyStemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from benchmarks.speed import Words
from quoth import Request
from training.teacher import teach

System = Callable[[Sequence[Request]], list[list[str]]]

_BREAK = re.compile(r"(?<=[.!?])\s+(?=[^a-z])|\n+")
_STOP_WORDS = get_stop_words("english")
_WORD_LENGTH, _SENTENCE_LENGTH = 6, 200  # characters


def _split(text: str) -> list[str]:
    return [part for part in _BREAK.split(text) if part.strip()]


def _sentences(request: Request) -> list[str]:
    return [part for document in request.documents for part in _split(document.text)]


def _within_budget(ranked: Iterable[str], request: Request) -> list[str]:
    ranked = list(dict.fromkeys(ranked))
    if request.words is None:
        return ranked[: request.sentences]
    chosen, left = [], request.words
    for sentence in ranked:
        if (words := len(sentence.split())) <= left:
            chosen.append(sentence)
            left -= words
    return chosen or ranked[:1]


def _best(sentences: list[str], scores: np.ndarray, request: Request) -> list[str]:
    return _within_budget((sentences[at] for at in np.argsort(-scores, kind="stable")), request)


def lead(request: Request) -> list[str]:
    """Every document's first sentence, then every second one."""
    turns = zip_longest(*(_split(document.text) for document in request.documents))
    return _within_budget(filter(None, chain.from_iterable(turns)), request)


def lexrank(request: Request) -> list[str]:
    summarizer = LexRankSummarizer(SumyStemmer("english"))
    summarizer.stop_words = _STOP_WORDS
    ranked: list[str] = []

    def keep_ranking(best_first: list) -> list:
        ranked.extend(str(rated.sentence) for rated in best_first)
        return []

    sentences = [Sentence(sentence, Words) for sentence in _sentences(request)]
    summarizer(ObjectDocumentModel([Paragraph(sentences)]), keep_ranking)
    return _within_budget(ranked, request)


def lede_with_hints(request: Request) -> list[str]:
    text = "\n\n".join(document.text for document in request.documents)
    hints = [word for word in Words.to_words(request.question.lower()) if word not in _STOP_WORDS]
    length = _WORD_LENGTH * (request.words or 0) or _SENTENCE_LENGTH * (request.sentences or 1)
    return [lede.summarize(text, max_length=length, hints=hints or None).summary]


def bm25(request: Request) -> list[str]:
    """Sentences against the question or, without one, against the whole text."""
    sentences = _sentences(request)
    *terms, asked = bm25s.tokenize(
        [*sentences, request.question or " ".join(sentences)],
        stemmer=Stemmer.Stemmer("english"),
        return_ids=False,
        show_progress=False,
    )
    if not (asked and any(terms)):
        return lead(request)
    index = bm25s.BM25()
    index.index(terms, show_progress=False)
    return _best(sentences, index.get_scores(asked), request)


def minilm(requests: Sequence[Request]) -> list[list[str]]:
    """The sentences nearest the question or, without one, their own mean. All are one batch."""
    texts = [[request.question, *_sentences(request)] for request in requests]
    with tempfile.TemporaryDirectory() as no_cache:
        vectors = teach(list(chain.from_iterable(texts)), Path(no_cache)).astype(np.float32)
    parts = np.split(vectors, np.cumsum([len(own) for own in texts]))
    return [
        _best(own[1:], found[1:] @ (found[0] if own[0] else found[1:].mean(0)), request)
        for request, own, found in zip(requests, texts, parts, strict=False)
    ]


def one_by_one(pick: Callable[[Request], list[str]]) -> System:
    return lambda requests: list(map(pick, requests))


PEERS: dict[str, System] = {
    "lead": one_by_one(lead),
    "lede": one_by_one(lede_with_hints),
    "BM25": one_by_one(bm25),
    "LexRank": one_by_one(lexrank),
    "MiniLM": minilm,
}
