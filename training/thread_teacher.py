"""Tunes a transformer to correct the linear ranker. Its corrections teach the shipped network."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from training.thread_cases import SOURCES, Case

TEACHER = "cross-encoder/ms-marco-MiniLM-L6-v2"
QUESTION_PIECES, SENTENCE_PIECES, WINDOW_PIECES, BATCH_PIECES = 32, 48, 256, 1500
EPOCHS, WARM_UP = 2, 30
RATE, HEAD_RATE = 5e-5, 1e-3


@dataclass
class Window:
    """A question and some consecutive sentences of one post, as word pieces."""

    pieces: list[int]
    sentences: list[int]  # for each piece, its sentence's number among all; -1 in the question


class Teacher(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            TEACHER, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 1)

    def forward(self, batch: Sequence[Window]) -> tuple[torch.Tensor, torch.Tensor]:
        """The sentences' numbers, and a score for each."""
        pad = torch.nn.utils.rnn.pad_sequence
        pieces = pad([torch.tensor(window.pieces) for window in batch], True)
        owners = pad([torch.tensor(window.sentences) for window in batch], True, -1)
        is_sentence = owners >= 0
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(
                input_ids=pieces, attention_mask=pieces > 0, token_type_ids=is_sentence.long()
            ).last_hidden_state
        numbers, places, sizes = owners[is_sentence].unique(return_inverse=True, return_counts=True)
        scores = self.head(states[is_sentence].float())[:, 0]
        return numbers, torch.zeros(len(numbers)).index_add(0, places, scores) / sizes


def corrections(cases: Sequence[Case], log_odds: np.ndarray, cache: Path) -> np.ndarray:
    """What the tuned teacher adds to each sentence's log-odds. Sentences are in case order."""
    labelled = [case for case in cases if SOURCES[case.source].is_extractive]
    is_labelled = [SOURCES[case.source].is_extractive for case in cases for _ in case.texts]
    labels = np.concatenate([case.labels for case in labelled])
    weights = np.concatenate([case.weights for case in labelled])
    known = np.array([log_odds[is_labelled], labels, weights])
    folder = cache / f"thread-teacher-{_digest(known.round(2).tobytes())}"
    folder.mkdir(parents=True, exist_ok=True)
    if not (path := folder / "weights.pt").exists():
        torch.save(_tuned(_windows(labelled), *torch.tensor(known).float()).state_dict(), path)
    teacher = Teacher()
    teacher.load_state_dict(torch.load(path))
    teacher.encoder.bfloat16()
    runs = groupby(cases, lambda case: case.source)
    return np.concatenate([_scores(teacher, list(run), folder) for _, run in runs])


def _scores(teacher: Teacher, cases: Sequence[Case], cache: Path) -> np.ndarray:
    texts = [text for case in cases for text in (case.question.text, *case.texts)]
    if not (path := cache / f"{_digest(repr(texts).encode())}.npy").exists():
        scores = torch.zeros(len(texts) - len(cases))
        with torch.no_grad():
            for batch in _batches(_windows(cases), random.Random(0)):
                numbers, own = teacher(batch)
                scores[numbers] = own
        np.save(path, scores.numpy())
    return np.load(path)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _tuned(
    windows: list[Window], log_odds: torch.Tensor, labels: torch.Tensor, weights: torch.Tensor
) -> Teacher:
    torch.manual_seed(0)
    teacher, order = Teacher(), random.Random(0)
    batches = [batch for _ in range(EPOCHS) for batch in _batches(windows, order)]
    groups = [{"params": teacher.encoder.parameters()}, {"params": teacher.head.parameters()}]
    optimizer = torch.optim.AdamW([groups[0], groups[1] | {"lr": HEAD_RATE}], RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / WARM_UP, 1 - step / len(batches))
    )
    for batch in batches:
        numbers, scores = teacher(batch)
        torch.nn.functional.binary_cross_entropy_with_logits(
            scores + log_odds[numbers], labels[numbers], weights[numbers], reduction="sum"
        ).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return teacher


def _windows(cases: Sequence[Case]) -> list[Window]:
    tokenizer, number = AutoTokenizer.from_pretrained(TEACHER), 0
    windows: list[Window] = []
    for case in cases:
        question = tokenizer(case.question.text, truncation=True, max_length=QUESTION_PIECES)
        sentences = tokenizer(case.texts, add_special_tokens=False).input_ids
        posts = case.sentences.post * SOURCES[case.source].is_in_order
        for whole, opens in zip(sentences, np.diff(posts, prepend=-1), strict=True):
            pieces = whole[:SENTENCE_PIECES] or [tokenizer.unk_token_id]
            if opens or len(windows[-1].pieces) + len(pieces) > WINDOW_PIECES:
                windows.append(Window([*question.input_ids], [-1] * len(question.input_ids)))
            windows[-1].pieces += pieces
            windows[-1].sentences += [number] * len(pieces)
            number += 1
    return windows


def _batches(windows: list[Window], order: random.Random) -> list[list[Window]]:
    """Windows of about one length go together, and so need little padding."""
    batches: list[list[Window]] = [[]]
    for window in sorted(windows, key=lambda window: len(window.pieces) + 12 * order.random()):
        if len(batches[-1]) * len(window.pieces) > BATCH_PIECES:
            batches.append([])
        batches[-1].append(window)
    order.shuffle(batches)
    return batches
