"""Fits rankers and exports them. Importing this needs the `train` extra."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import lightgbm
import numpy as np
import onnx
from onnxmltools import convert_lightgbm
from onnxmltools.convert.common.data_types import FloatTensorType

from quoth.models.ranker import Columns, Ranker, stack
from quoth.models.runtime import Model

T = TypeVar("T")

# Few, shallow trees: the sets are small, and every tree is paid for on every question.
_DEFAULTS = {
    "objective": "regression",
    "num_iterations": 150,
    "learning_rate": 0.07,
    "num_leaves": 15,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.6,
    "lambda_l2": 10.0,
    "max_bin": 63,
    "use_missing": False,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbosity": -1,
}


@dataclass(frozen=True)
class Example:
    """One question's candidates and how good each is."""

    columns: Columns
    labels: np.ndarray
    weight: float | np.ndarray = 1.0

    def scores(self, ranker: Ranker) -> np.ndarray:
        return ranker.score_all(self.columns, len(self.labels))


def stacked(examples: Sequence[Example]) -> tuple[list[str], np.ndarray]:
    """The first example's signals, and their values for every candidate of every example."""
    names = list(examples[0].columns)
    return names, np.concatenate([stack(e.columns, names, len(e.labels)) for e in examples])


def fit(examples: Sequence[Example], **parameters: Any) -> bytes:
    """An ONNX model for `Ranker`: boosted trees over every signal of the first example.

    `parameters` are LightGBM's. With the objective "binary", scores are log-odds.
    """
    names, matrix = stacked(examples)
    data = lightgbm.Dataset(
        matrix,
        np.concatenate([example.labels for example in examples]),
        weight=np.concatenate(
            [example.weight * np.ones(len(example.labels)) for example in examples]
        ),
        group=[len(example.labels) for example in examples],
    )
    trees = lightgbm.train(_DEFAULTS | parameters, data).model_to_string()
    # Exported as a regression, every objective gives its raw score.
    trees = re.sub(r"(?m)^(objective=|\[objective: )[^\]\n]*", r"\1regression", trees)
    booster = lightgbm.Booster(model_str=trees)
    signature = [("signals", FloatTensorType([None, len(names)]))]
    model = convert_lightgbm(booster, name="ranker", initial_types=signature, target_opset=15)
    return _described(model, names, matrix)


def linear(weights: np.ndarray, names: Sequence[str], matrix: np.ndarray, bias: float = 0) -> bytes:
    """An ONNX model for `Ranker`: a weighted sum. `matrix` has the signals it was fitted to."""
    helper, constant = onnx.helper, onnx.numpy_helper.from_array
    graph = helper.make_graph(
        [helper.make_node("Gemm", ["signals", "weights", "bias"], ["scores"])],
        "ranker",
        [helper.make_tensor_value_info("signals", onnx.TensorProto.FLOAT, [None, len(names)])],
        [helper.make_tensor_value_info("scores", onnx.TensorProto.FLOAT, [None, 1])],
        [
            constant(weights.astype(np.float32)[:, None], "weights"),
            constant(np.array([bias], np.float32), "bias"),
        ],
    )
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 15)])
    return _described(model, names, matrix)


def _described(model: onnx.ModelProto, names: Sequence[str], matrix: np.ndarray) -> bytes:
    flags = [
        name for name, column in zip(names, matrix.T, strict=True) if np.isin(column, (0, 1)).all()
    ]
    means = dict(zip(names, matrix.mean(0, np.float64).tolist(), strict=True))
    return with_signals(model, means, flags)


def with_signals(
    model: onnx.ModelProto, means: dict[str, float], flags: Sequence[str] = ()
) -> bytes:
    """Make a ranker of any model that maps an input `signals` to one score for each row.

    `flags` are the signals that are only ever true or false.
    """
    onnx.helper.set_model_props(model, {"signals": json.dumps(means), "flags": " ".join(flags)})
    return model.SerializeToString()


def folds(groups: Sequence[object], count: int = 5) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Indices to fit on and to test on, for cross-validation. A group is never on both sides."""
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    fold = np.array([numbers[group] % count for group in groups])
    for held_out in range(count):
        yield np.flatnonzero(fold != held_out), np.flatnonzero(fold == held_out)


def out_of_fold(
    cases: Sequence[T], groups: Sequence[object], fit_to: Callable[[list[T]], bytes], count: int = 5
) -> list[Ranker]:
    """For each case, a ranker that was fitted to no case of its group."""
    rankers: dict[int, Ranker] = {}
    for train, test in folds(groups, count):
        rankers |= dict.fromkeys(test.tolist(), Ranker(Model(fit_to([cases[i] for i in train]))))
    return [rankers[number] for number in range(len(cases))]
