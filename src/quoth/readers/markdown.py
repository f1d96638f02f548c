"""Markdown."""

from quoth.readers.plain import parse, read

__all__ = ["parse", "read"]
