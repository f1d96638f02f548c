"""The stretches of a source that the page shows beside an answer, with its quotes marked."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quoth.answer import Quote
from quoth.document import Block, Document
from quoth.interfaces.render.harmless import harmless

_REACH = 8000  # characters shown on each side of a quote


@dataclass(frozen=True)
class Stretch:
    """A block, or the part of it that is shown. Without a block, it stands for omitted text."""

    block: Block | None
    pieces: Sequence[tuple[str, Quote | None]] = ()


def stretches(document: Document, quotes: Sequence[Quote]) -> Iterator[Stretch]:
    quotes = sorted(quotes, key=lambda quote: quote.start)
    blocks = document.blocks
    reached = blocks[0].start if blocks else 0
    for first, last in _windows(quotes):
        if first > reached:
            yield Stretch(None)
        for block in blocks[bisect_right(blocks, first, key=lambda block: block.end) :]:
            if block.start >= last:
                break
            start, end = max(first, block.start), min(last, block.end)
            yield Stretch(block, list(_pieces(document.text, start, end, quotes)))
        reached = last
    if blocks and reached < blocks[-1].end:
        yield Stretch(None)


def _windows(quotes: Sequence[Quote]) -> list[tuple[int, int]]:
    windows: list[tuple[int, int]] = []
    for quote in quotes:
        first, last = quote.start - _REACH, quote.end + _REACH
        if windows and first <= windows[-1][1]:
            first, before = windows.pop()
            last = max(last, before)
        windows.append((first, last))
    return windows


def _pieces(
    text: str, start: int, end: int, quotes: Sequence[Quote]
) -> Iterator[tuple[str, Quote | None]]:
    for index in range(bisect_right(quotes, start, key=lambda quote: quote.end), len(quotes)):
        quote = quotes[index]
        if quote.start >= end:
            break
        opening = max(start, quote.start)
        yield harmless(text[start:opening]), None
        start = min(end, max(opening, quote.end))
        yield harmless(text[opening:start]), quote
    yield harmless(text[start:end]), None
