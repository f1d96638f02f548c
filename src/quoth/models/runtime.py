"""Runs ONNX models."""

from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from quoth.errors import SetupError

onnxruntime.disable_telemetry_events()  # on Windows, the variable that the package sets is ignored


class Model:
    """An ONNX file, ready to run from any thread."""

    def __init__(self, source: Path | bytes) -> None:
        options = onnxruntime.SessionOptions()
        # Inputs are small: one thread is quickest, and its sums always come out the same.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        try:
            self._session = onnxruntime.InferenceSession(source, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise SetupError(f"{source!s:.300}: missing, or not a model") from error
        self._output = [self._session.get_outputs()[0].name]
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def run(self, **inputs: np.ndarray) -> np.ndarray:
        """The model's first output."""
        return self._session.run(self._output, inputs)[0]


@cache
def load(path: Path) -> Model:
    return Model(path)
