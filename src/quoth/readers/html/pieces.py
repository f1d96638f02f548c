"""A page's text before its main part is chosen, and the running text of one block."""

from itertools import accumulate

from msgspec import Struct

from quoth.document import BlockKind, Mark, MarkKind, Notice
from quoth.readers.html.names import Role

_EDGE = "\0"  # stands for a mark's start or end; an HTML parser lets none into text


class Piece(Struct, gc=False):
    """A block that may turn out to be boilerplate."""

    kind: BlockKind
    text: str
    marks: list[Mark]
    linked: int = 0  # how many of its characters are in links
    holder: int = -1  # the term or item that it is under
    notice: Notice = ""
    anchor: str = ""
    level: int = 0  # a heading's; 0 if only its look makes it one
    list_id: int = -1
    number: int | None = None  # an item's, in a numbered list
    line: int = 0
    target: str = ""  # an id that leads to it, and its anchor if it proves to be a heading


class Region(Struct, gc=False):
    """The pieces that one element holds."""

    start: int
    end: int
    role: Role


class Run:
    """Collects text and inline marks until a block ends."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self._edges = 0
        self._spans: list[list] = []  # of each mark: its first edge, last edge, kind and target
        self._open: list[list] = []

    def open(self, kind: MarkKind, target: str = "") -> None:
        self.parts.append(_EDGE)
        span = [self._edges, -1, kind, target]
        self._edges += 1
        self._spans.append(span)
        self._open.append(span)

    def close(self) -> None:
        self.parts.append(_EDGE)
        self._open.pop()[1] = self._edges
        self._edges += 1

    def add(self, text: str, kind: MarkKind, target: str = "") -> None:
        """Open a mark, add its text and close it."""
        self.parts.append(f"{_EDGE}{text}{_EDGE}")
        self._spans.append([self._edges, self._edges + 1, kind, target])
        self._edges += 2

    def take(self, kind: BlockKind, keep_lines: bool = False) -> Piece:
        """What was collected, with its white space collapsed."""
        text = "".join(self.parts)
        self.parts.clear()
        if not text.isascii():
            text = text.replace("\xad", "").replace("\u200b", "").replace("\ufeff", "")
        if keep_lines:
            text = "\n".join([" ".join(line.split()) for line in text.split("\n")]).strip()
        else:
            text = " ".join(text.split())
        if not self._edges:
            return Piece(kind, text, [])
        piece = _marked(kind, text.split(_EDGE), self._spans)
        self._edges, self._spans = 0, []
        if unclosed := self._open:
            self._open = []
            for span in unclosed:  # a link around several blocks goes on in the next one
                self.open(*span[2:])
        return piece


def _marked(block: BlockKind, stretches: list[str], spans: list[list]) -> Piece:
    text = "".join(stretches)
    if "  " in text or text[:1].isspace() or "\n" in text:
        _close_gaps(stretches)
        text = "".join(stretches)
    text = text.rstrip()
    size = len(text)
    edges = list(accumulate(map(len, stretches)))
    marks, linked = [], 0
    for first, last, kind, target in spans:
        start, end = edges[first], edges[last]
        if end > size:
            start, end = min(start, size), size
        if start < end and text[start] in " \n":
            start += 1
        if start < end and text[end - 1] in " \n":
            end -= 1
        if start < end or kind == "index":
            marks.append(Mark(kind, start, end, target))
            if kind == "link":
                linked += end - start
    return Piece(block, text, marks, linked)


def _close_gaps(stretches: list[str]) -> None:
    """Drop the spaces that only an edge kept apart from other white space."""
    before = ""
    for at, stretch in enumerate(stretches):
        if before in " \n":
            stretch = stretches[at] = stretch.lstrip(" " if before else None)
        before = stretch[-1:] or before


def joined(pieces: list[Piece], separator: str) -> Piece:
    """The first of `pieces`, extended by the others."""
    first = pieces[0]
    offset = len(first.text)
    for piece in pieces[1:]:
        offset += len(separator)
        first.marks += [
            Mark(m.kind, m.start + offset, m.end + offset, m.target) for m in piece.marks
        ]
        first.linked += piece.linked
        first.anchor = first.anchor or piece.anchor
        offset += len(piece.text)
    first.text = separator.join([piece.text for piece in pieces])
    return first


def covered(regions: list[Region], size: int) -> list[bool]:
    """For each of `size` pieces, whether one of `regions` holds it."""
    changes = [0] * (size + 1)
    for region in regions:
        changes[region.start] += 1
        changes[region.end] -= 1
    return [depth > 0 for depth in accumulate(changes[:size])]
