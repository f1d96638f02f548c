"""The file that `quoth train headline` writes: NumPy arrays in a zip archive, with no pickle."""

import io
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from quoth.errors import SetupError
from quoth.signals.ngrams import SLOTS, NgramModel

_FORMAT = "quoth_headline_format"
_VERSION = 1
_MOST_BYTES = 4 * SLOTS  # unpacked; twice what a model has
_ADVICE = "make one with quoth train headline"


@dataclass(frozen=True)
class ForumModel:
    """How a forum words its questions, and the weight of that beside the shipped ranker."""

    wording: NgramModel
    weight: float

    def to_bytes(self) -> bytes:
        arrays = {
            _FORMAT: np.array(_VERSION),
            "weights": self.wording.weights.astype(np.float16),
            "weight": np.array(self.weight, float),
        }
        file = io.BytesIO()
        np.savez_compressed(file, allow_pickle=False, **arrays)
        return file.getvalue()


def open_model(path: Path) -> ForumModel:
    """The model is read again if its file has changed."""
    if not path.is_file():
        raise SetupError(f"{path}: not a headline model: {_ADVICE}")
    status = path.stat()
    return _read(path, status.st_ino, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4)
def _read(path: Path, *_identity: int) -> ForumModel:
    with path.open("rb") as file:
        try:
            with ZipFile(file) as arrays:
                if (version := int(_array(arrays, _FORMAT, ()))) == _VERSION:
                    weights = _array(arrays, "weights", (SLOTS + 1,))
                    return ForumModel(NgramModel(weights), float(_array(arrays, "weight", ())))
        except Exception as error:  # zipfile, zlib and NumPy each have their own
            raise SetupError(f"{path}: damaged, or not a headline model: {_ADVICE}") from error
    raise SetupError(
        f"{path}: a headline model of format {version}, but this Quoth reads {_VERSION}: "
        "train it again"
    )


def _array(arrays: ZipFile, name: str, shape: tuple[int, ...]) -> np.ndarray:
    if arrays.getinfo(f"{name}.npy").file_size > _MOST_BYTES:
        raise ValueError(f"{name} is too large")
    array = np.load(io.BytesIO(arrays.read(f"{name}.npy")), allow_pickle=False)
    if array.shape != shape or not np.isfinite(array).all():
        raise ValueError(f"{name} has the wrong shape or values")
    return array
