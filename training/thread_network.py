"""The small network that learns the teacher's corrections, from static vectors and signals."""

import io
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from quoth.kinds.thread.ranking import network_inputs
from training.thread_cases import SOURCES, Case

WIDTH, DROPOUT, DECAY, RATE = 32, 0.2, 1.0, 3e-3
EPOCHS, BATCH, WARM_UP = 3, 32, 50
VECTOR_SCALE = 4  # brings the dimensions of a unit vector nearer to standardized signals
OWN_LABELS = 0.3  # their share in a target, beside the teacher's
TO_LOG_ODDS = 5  # from an error in a chance


class Network(nn.Module):
    def __init__(self, signals: Tensor, dimensions: int) -> None:
        super().__init__()
        self.register_buffer("mean", signals.mean(0))
        self.register_buffer("spread", signals.std(0))
        self.signals = nn.Linear(signals.shape[1], WIDTH)
        self.meaning, self.manner = nn.Linear(dimensions, 2 * WIDTH), nn.Linear(dimensions, WIDTH)
        self.question = nn.Linear(2 * dimensions, 2 * WIDTH)
        self.context = nn.Linear(4 * WIDTH, WIDTH)
        self.head = nn.Sequential(
            nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1)
        )
        self.dropout = nn.Dropout(DROPOUT)

    def forward(
        self, signals: Tensor, meanings: Tensor, manners: Tensor, question: Tensor, posts: Tensor
    ) -> Tensor:
        """`question` has one row, or one for each sentence. Posts are numbered in order."""
        said, offered = self.meaning(self.dropout(VECTOR_SCALE * meanings)).split(WIDTH, 1)
        asked, wanted = self.question(self.dropout(VECTOR_SCALE * question)).split(WIDTH, 1)
        own = self.signals((signals - self.mean) / self.spread) + said + asked + offered * wanted
        own = own + self.manner(self.dropout(VECTOR_SCALE * manners))
        active = own.relu()
        before, after = (active.roll(n, 0) * (posts.roll(n, 0) == posts)[:, None] for n in (1, -1))
        around = torch.cat([active, before, after, _group_means(active, posts)], 1)
        return self.head(own + self.context(around))[:, 0]


class Centred(nn.Module):
    """Only differences within a thread are learned, so only those are given."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> Tensor:
        scores = self.network(*inputs)
        return scores - scores.mean()


def _group_means(values: Tensor, groups: Tensor) -> Tensor:
    counted = torch.cat([values, torch.ones_like(values[:, :1])], 1)
    sums = torch.zeros_like(counted).scatter_add(0, groups[:, None].expand_as(counted), counted)
    sums = sums.index_select(0, groups)
    return sums[:, :-1] / sums[:, -1:]


def fit_network(cases: Sequence[Case], log_odds: np.ndarray, taught: np.ndarray) -> bytes:
    """An ONNX model. The arrays have a value for every sentence of every case."""
    torch.manual_seed(0)
    sizes = [len(case.texts) for case in cases]
    errors = np.concatenate([case.labels for case in cases]) - 1 / (1 + np.exp(-log_odds))
    is_labelled = np.repeat([SOURCES[case.source].is_extractive for case in cases], sizes)
    targets = taught + OWN_LABELS * is_labelled * (TO_LOG_ODDS * errors - taught)
    wholes = (next(network_inputs(case.sentences)) for case in cases)  # none has a second part
    inputs = [{name: torch.tensor(values) for name, values in whole.items()} for whole in wholes]
    repeats = [SOURCES[case.source].repeats for case in cases]
    network = _trained(inputs, torch.tensor(targets).float().split(sizes), repeats)
    names, file = list(inputs[0]), io.BytesIO()
    torch.onnx.export(
        Centred(network).eval(),
        tuple(inputs[0].values()),
        file,
        input_names=names,
        dynamic_axes={name: {0: "sentences"} for name in names if name != "question"},
        opset_version=17,
        dynamo=False,
    )
    return file.getvalue()


def _trained(
    inputs: Sequence[dict[str, Tensor]], targets: Sequence[Tensor], repeats: Sequence[int]
) -> Network:
    network = Network(torch.cat([own["signals"] for own in inputs]), inputs[0]["meanings"].shape[1])
    numbers = torch.arange(len(inputs)).repeat_interleave(torch.tensor(repeats))
    batches = [b for _ in range(EPOCHS) for b in numbers[torch.randperm(len(numbers))].split(BATCH)]
    optimizer = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / WARM_UP, 1 - step / len(batches))
    )
    for batch in map(Tensor.tolist, batches):
        joined = {name: torch.cat([inputs[n][name] for n in batch]) for name in inputs[0]}
        threads = torch.repeat_interleave(torch.tensor([len(targets[n]) for n in batch]))
        joined["question"] = joined["question"][threads]
        joined["posts"] = (joined["posts"] * len(batch) + threads).unique(return_inverse=True)[1]
        errors = (network(**joined) - torch.cat([targets[n] for n in batch]))[:, None]
        (errors - _group_means(errors, threads)).square().mean().backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return network
