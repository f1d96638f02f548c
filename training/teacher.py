"""Sentence embeddings from the transformer that teaches the shipped models."""

import hashlib
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from quoth.models.runtime import Model
from quoth.text.vectors import unit

# The ONNX export of sentence-transformers/all-MiniLM-L6-v2. In 8 bits it is twice as fast.
TEACHER = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
_BATCH_TOKENS = 512


def teach(texts: list[str], cache: Path, longest: int = 96) -> np.ndarray:
    """A unit vector for each text, from its first `longest` word pieces."""
    digest = hashlib.sha256("\0".join([TEACHER, str(longest), *texts]).encode()).hexdigest()
    path = cache / f"teacher-{digest[:16]}.npy"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.save(path, _embed(texts, longest))
    return np.load(path)


def _embed(texts: list[str], longest: int) -> np.ndarray:
    model = Model(Path(hf_hub_download(TEACHER, "onnx/model_quantized.onnx")))
    tokenizer = Tokenizer.from_file(hf_hub_download(TEACHER, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(longest)
    # Texts of one length need no padding.
    by_length: dict[int, list[tuple[int, list[int]]]] = {}
    for row, text in enumerate(texts):
        pieces = tokenizer.encode(text).ids
        by_length.setdefault(len(pieces), []).append((row, pieces))
    vectors = np.zeros((len(texts), DIMENSIONS), np.float16)
    for length, group in by_length.items():
        size = _BATCH_TOKENS // length
        for start in range(0, len(group), size):
            rows, batch = zip(*group[start : start + size], strict=True)
            ids = np.array(batch)
            inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
            vectors[list(rows)] = unit(model.run(**inputs).mean(1))
    return vectors
