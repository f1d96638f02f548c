"""An optional transformer that reads the question with each of the best passages."""

import os
import threading
from functools import cache
from typing import Any

import numpy as np

from quoth.errors import SetupError
from quoth.text.table import Table

SETTING = "QUOTH_RERANKER"
_PASSAGES, _PIECES = 15, 160
_WEIGHT = 0.3  # alone it is no better than the ranker; together they are better than either
_lock = threading.Lock()  # a fast tokenizer may not be shared between threads


def is_wanted() -> bool:
    return bool(os.environ.get(SETTING))


def gains(question: str, table: Table, ranked: np.ndarray) -> np.ndarray:
    """What to add to the score of each of these rows, which come best first."""
    passages = table.passage[ranked].tolist()
    read = list(dict.fromkeys(passages))[:_PASSAGES]
    texts = [_with_headings(table, passage) for passage in read]
    with _lock:
        scores = _cross_encoder(os.environ[SETTING])(question, texts)
    gain = dict(zip(read, _WEIGHT * (scores - scores[0]), strict=True))
    unread = min(gain.values())
    return np.array([gain.get(passage, unread) for passage in passages], np.float32)


def _with_headings(table: Table, passage: int) -> str:
    rows = [r for r in range(*table.passage_offsets[passage : passage + 2]) if table.quotable[r]]
    headings = [table.texts[row] for row in table.ancestors(rows[0]) if table.is_name[row]]
    return f"{' > '.join(headings[1::-1])}: {' '.join(table.texts[row] for row in rows)}"


@cache
def _cross_encoder(name: str) -> Any:
    try:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
    except ImportError:
        raise SetupError(
            f"{SETTING} needs the extra 'rerank': pip install 'quoth[rerank]'"
        ) from None
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForSequenceClassification.from_pretrained(name, use_safetensors=True)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise SetupError(f"{SETTING}: cannot load {name}: {cause}") from error

    def score(question: str, texts: list[str]) -> np.ndarray:
        pairs = tokenizer(
            [question] * len(texts),
            texts,
            truncation=True,
            max_length=_PIECES,
            padding=True,
            return_tensors="pt",
        )
        with torch.inference_mode():
            return model(**pairs).logits[:, -1].numpy()

    return score
