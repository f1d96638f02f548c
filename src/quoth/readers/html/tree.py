"""Parses HTML, within a limit."""

import re

from selectolax.lexbor import LexborHTMLParser

from quoth.errors import LimitError

# The standard's algorithm looks through every open element at many tags, so depth costs its square.
MAX_NESTING = 10_000
_SAMPLE, _STRIDE = 1 << 10, 1 << 13  # bytes
_UNNESTED = "p|li|d[td]|t[drh]|option|br|hr|img|input|meta|link|col|area|source|wbr|a"
_TAG = re.compile(
    rf"<(/?)(?!(?:{_UNNESTED})[\s/>])[a-z][\w-]*+(?:\s[^<>]*+)?(?<!/)>".encode(), re.I
)


def tree_of(html: str) -> LexborHTMLParser:
    data = html.removeprefix("\ufeff").encode(errors="replace")
    if len(data) > 3 * MAX_NESTING and _may_be_deep(data) and _is_deep(data):
        raise LimitError(f"the HTML is nested more than {MAX_NESTING:,} elements deep")
    return LexborHTMLParser(data)


def _may_be_deep(data: bytes) -> bool:
    """A count of brackets in samples, which clears nearly every page at little cost."""
    depth = 0
    for start in range(0, len(data), _STRIDE):
        sample = data[start : start + _SAMPLE]
        depth = max(0, depth + sample.count(b"<") - 2 * sample.count(b"</"))
        if depth * (_STRIDE // _SAMPLE) > MAX_NESTING / 2:
            return True
    return False


def _is_deep(data: bytes) -> bool:
    depth = 0
    for tag in _TAG.finditer(data):
        depth = max(0, depth - 1) if tag[1] else depth + 1
        if depth > MAX_NESTING:
            return True
    return False
