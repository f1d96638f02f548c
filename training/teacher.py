"""Sentence embeddings from the transformer that teaches the shipped models."""

import hashlib
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH_TOKENS = 2048


def teach(texts: list[str], cache: Path, longest: int = 96) -> np.ndarray:
    """A unit vector for each text, from its first `longest` word pieces."""
    digest = hashlib.sha256("\0".join([TEACHER, str(longest), *texts]).encode()).hexdigest()
    path = cache / f"teacher-{digest[:16]}.npy"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.save(path, _embed(texts, longest))
    return np.load(path)


@torch.inference_mode()
def _embed(texts: list[str], longest: int) -> np.ndarray:
    model = AutoModel.from_pretrained(TEACHER, dtype=torch.bfloat16).eval()
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    by_length: dict[int, list[tuple[int, list[int]]]] = {}
    for row, ids in enumerate(tokenizer(texts, truncation=True, max_length=longest)["input_ids"]):
        by_length.setdefault(len(ids), []).append((row, ids))
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float16)
    # Texts of one length need no padding.
    for length, group in by_length.items():
        size = _BATCH_TOKENS // length
        for start in range(0, len(group), size):
            rows, ids = zip(*group[start : start + size], strict=True)
            means = model(input_ids=torch.tensor(ids)).last_hidden_state.float().mean(1)
            vectors[list(rows)] = torch.nn.functional.normalize(means, dim=1).numpy()
    return vectors
