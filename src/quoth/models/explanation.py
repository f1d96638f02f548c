"""What `--explain` shows of a score, whatever sort of model gave it."""

from collections.abc import Sequence

import numpy as np

_SIGNALS_SHOWN = 5


def strongest(names: Sequence[str], losses: np.ndarray) -> dict[str, float]:
    """The signals whose loss changes the score most, either way."""
    order = np.argsort(-np.abs(losses), kind="stable")[:_SIGNALS_SHOWN]
    return {names[i]: round(float(losses[i]), 4) for i in order if losses[i]}
