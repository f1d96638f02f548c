"""Parses HTML, within a limit."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser

from quoth.errors import LimitError

# The standard's algorithm looks through every open element at many tags, so depth costs its square.
MAX_NESTING = 10_000
_SAMPLE, _STRIDE = 1 << 9, 1 << 13  # bytes
_UNNESTED = "p|li|d[td]|t[drh]|option|br|hr|img|input|meta|link|col|area|source|wbr|a|param|embed"
_TAG = re.compile(rf"<(/?)(?!(?:{_UNNESTED})[\s/>])([a-z][^\s/<>]*+)([^<>]*+)>".encode())


def tree_of(html: str) -> LexborHTMLParser:
    data = html.removeprefix("\ufeff").encode(errors="replace")
    if len(data) > 3 * MAX_NESTING:
        # Samples clear nearly every page at little cost.
        samples = b"".join([data[at : at + _SAMPLE] for at in range(0, len(data), _STRIDE)])
        may_be_deep = _is_deeper(samples, MAX_NESTING * _SAMPLE // _STRIDE // 2)
        if may_be_deep and _is_deeper(data, MAX_NESTING):
            raise LimitError(f"the HTML is nested more than {MAX_NESTING:,} elements deep")
    return LexborHTMLParser(data)


def _is_deeper(data: bytes, limit: int) -> bool:
    """An end tag closes only its own kind, and `<div/>` closes itself only in SVG or MathML."""
    opened: Counter[bytes] = Counter()
    depth = 0
    for tag in _TAG.finditer(data.lower()):
        closing, name, rest = tag.groups()
        if closing:
            step = -bool(opened[name])
        else:
            step = not (rest.endswith(b"/") and (opened[b"svg"] or opened[b"math"]))
        opened[name] += step
        depth += step
        if depth > limit:
            return True
    return False
