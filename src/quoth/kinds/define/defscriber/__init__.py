"""DefScriber (Blair-Goldensohn, McKeown and Schlaikjer 2003)."""

from quoth.kinds.define.defscriber.method import answer

__all__ = ["answer"]
