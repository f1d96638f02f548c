"""Loading, running and fitting learned models."""

import os
from pathlib import Path

# onnxruntime reports its use to its makers unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

DATA = Path(__file__).parent / "data"
