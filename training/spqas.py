"""Trains SPQAS's sentence model to tell which answer sentences a summary takes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from sklearn.metrics import roc_auc_score
from torch import nn

from quoth.kinds.thread.spqas.encoder import WINDOWS, packed, word_rows
from quoth.models import DATA
from quoth.text.vectors import vocabulary
from training.data import arguments
from training.thread_cases import cases

SETS = ("sosum", "lfqa_summary", "stackexchange_threads")
FILTERS, HIDDEN, DROPOUT = 100, 100, 0.5
EPOCHS, THREADS_IN_A_STEP, RATE, MOMENTUM, L2 = 8, 4, 0.01, 0.9, 1e-4
IN_SUMMARY = 0.5  # of a sentence's bigrams
HELD_OUT = 8  # every eighth thread measures the model


@dataclass(frozen=True)
class Labelled:
    sentences: list[np.ndarray]  # the question, then the answers' sentences
    labels: np.ndarray


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        size, dimensions = FILTERS * len(WINDOWS), vocabulary().directions.shape[1]
        self.filters = nn.ModuleList(
            nn.Conv1d(dimensions, FILTERS, window, bias=False) for window in WINDOWS
        )
        self.match = nn.Parameter(torch.eye(size) / size**0.5)
        self.classify = nn.Sequential(
            nn.Dropout(DROPOUT), nn.Linear(2 * size + 1, HIDDEN), nn.Tanh(), nn.Linear(HIDDEN, 2)
        )

    def encode(self, sentences: list[np.ndarray]) -> torch.Tensor:
        words, starts = packed(sentences)
        sequence = torch.from_numpy(words * SCALE).T[None]
        maps = [
            convolve(nn.functional.pad(sequence, (window - 1, 0)))[0].T
            for window, convolve in zip(WINDOWS, self.filters, strict=True)
        ]
        lengths = torch.from_numpy(np.diff(starts, append=len(words)))
        return torch.segment_reduce(torch.cat(maps, 1).relu(), "max", lengths=lengths)

    def forward(self, thread: Labelled) -> torch.Tensor:
        vectors = self.encode(thread.sentences)
        question, answers = vectors[0], vectors[1:]
        similarity = (answers @ (self.match @ question))[:, None]
        return self.classify(torch.cat([answers, similarity, question.expand_as(answers)], 1))


# Filters have no bias, so this changes no cosine. It gives a telling word a length near three.
SCALE = 3 / float(np.median(vocabulary().lengths))


def train(threads: Sequence[Labelled], held_out: Sequence[Labelled]) -> Network:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    network, shuffler = Network(), np.random.default_rng(0)
    optimizer = torch.optim.SGD(network.parameters(), RATE, MOMENTUM, weight_decay=L2)
    for epoch in range(EPOCHS):
        network.train()
        for step, number in enumerate(shuffler.permutation(len(threads)), 1):
            labels = torch.from_numpy(threads[number].labels)
            loss = nn.functional.cross_entropy(network(threads[number]), labels)
            (loss / THREADS_IN_A_STEP).backward()
            if step % THREADS_IN_A_STEP == 0:
                nn.utils.clip_grad_norm_(network.parameters(), 5)
                optimizer.step()
                optimizer.zero_grad()
        print(f"epoch {epoch + 1}: AUC within held-out threads {measure(network, held_out):.3f}")
    return network


@torch.no_grad()
def measure(network: Network, threads: Sequence[Labelled]) -> float:
    network.eval()
    return float(np.mean([roc_auc_score(t.labels, network(t).softmax(1)[:, 1]) for t in threads]))


def export(network: Network) -> bytes:
    """The filters alone: summarizing needs the sentence vectors, not the classifier."""
    weights, nodes = [], []
    for window, convolve in zip(WINDOWS, network.filters, strict=True):
        weights.append(numpy_helper.from_array(convolve.weight.detach().numpy(), f"w{window}"))
        inputs, pads = ["words", f"w{window}"], [window - 1, 0]
        nodes.append(helper.make_node("Conv", inputs, [f"map{window}"], pads=pads))
    nodes.append(helper.make_node("Concat", [f"map{w}" for w in WINDOWS], ["maps"], axis=1))
    nodes.append(helper.make_node("Relu", ["maps"], ["features"]))
    words, features = (
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, None, None])
        for name in ("words", "features")
    )
    graph = helper.make_graph(nodes, "spqas", [words], [features], weights)
    opsets = [helper.make_opsetid("", 15)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()


def main() -> None:
    threads = []
    for case in cases(arguments(__doc__).parse_args(), SETS):
        labels = (case.labels >= IN_SUMMARY).astype(np.int64)
        if 0 < labels.sum() < len(labels):
            threads.append(Labelled(word_rows([case.question.text, *case.texts]), labels))
    fitted = [thread for number, thread in enumerate(threads) if number % HELD_OUT]
    print(f"{len(fitted):,} threads, {sum(len(t.labels) for t in fitted):,} sentences")
    (DATA / "spqas.onnx").write_bytes(export(train(fitted, threads[::HELD_OUT])))


if __name__ == "__main__":
    main()
