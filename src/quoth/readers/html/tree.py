"""Parses HTML, within a limit."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser

from quoth.errors import LimitError

# The standard's algorithm looks through every open element at many tags, so depth costs its square.
MAX_NESTING = 10_000
_SAMPLE, _STRIDE = 1 << 8, 1 << 12  # bytes
_UNNESTED = "p|li|d[td]|t[drh]|option|br|hr|img|input|meta|link|col|area|source|wbr|a|param|embed"
_TAG = re.compile(rf"<(/?)(?!(?:{_UNNESTED})[\s/>])([a-z][^\s/<>]*+)([^<>]*+)".encode())
# It also copies every unclosed formatting element into each later paragraph, unless they are alike.
MAX_UNCLOSED = 100
_FORMATTING = re.compile(
    rb"<(/?)(?:[bisu]|big|code|em|font|nobr|small|str(?:ike|ong)|tt)(?=[\s>])([^<>]*+)", re.I
)


def tree_of(html: str) -> LexborHTMLParser:
    data = html.removeprefix("\ufeff").encode(errors="replace")
    if len(data) > _STRIDE:
        # Samples clear nearly every page at little cost.
        samples = b"".join([data[at : at + _SAMPLE] for at in range(0, len(data), _STRIDE)])
        share = _SAMPLE / _STRIDE / 2
        if _unclosed(samples) > share * MAX_UNCLOSED and _unclosed(data) > MAX_UNCLOSED:
            data = _FORMATTING.sub(rb"<\1wbr", data)  # the words stay, and only their looks go
        may_be_deep = len(data) > 3 * MAX_NESTING and _is_deeper(samples, share * MAX_NESTING)
        if may_be_deep and _is_deeper(data, MAX_NESTING):
            raise LimitError(f"the HTML is nested more than {MAX_NESTING:,} elements deep")
    return LexborHTMLParser(data)


def _unclosed(data: bytes) -> int:
    """At most how many different formatting tags are left open."""
    tags = _FORMATTING.findall(data)
    opened = [attributes for closing, attributes in tags if not closing]
    return min(2 * len(opened) - len(tags), len(set(opened)))


def _is_deeper(data: bytes, limit: float) -> bool:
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
