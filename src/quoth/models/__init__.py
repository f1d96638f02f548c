"""Loading, running and fitting learned models."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
