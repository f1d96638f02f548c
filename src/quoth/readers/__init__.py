"""From bytes to documents made of blocks: a module for each format."""

from quoth.readers.given import prepare
from quoth.readers.opening import read_path, read_stream

__all__ = ["prepare", "read_path", "read_stream"]
