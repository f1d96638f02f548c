"""A page's text before its main part is chosen, and the running text of one block."""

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


class Region(Struct, gc=False):
    """The pieces that one element holds."""

    start: int
    end: int
    role: Role


class Run:
    """Collects text and inline marks until a block ends."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self._edges: list[tuple[MarkKind, str] | None] = []  # None ends the innermost mark

    def open(self, kind: MarkKind, target: str = "") -> None:
        self.parts.append(_EDGE)
        self._edges.append((kind, target))

    def close(self) -> None:
        self.parts.append(_EDGE)
        self._edges.append(None)

    def take(self, *, keep_lines: bool = False) -> tuple[str, list[Mark], int]:
        """The text with its white space collapsed, its marks, and its length in links."""
        raw = "".join(self.parts)
        if keep_lines:
            text = "\n".join([" ".join(line.split()) for line in raw.split("\n")]).strip()
        else:
            text = " ".join(raw.split())
        self.parts.clear()
        if not text.isascii():
            text = text.replace("\xad", "").replace("\u200b", "").replace("\ufeff", "").strip()
        return self._marked(text.split(_EDGE)) if self._edges else (text, [], 0)

    def _marked(self, stretches: list[str]) -> tuple[str, list[Mark], int]:
        spans: list[list] = []
        unclosed: list[list] = []
        length = len(stretches[0])
        after_space = not length or stretches[0][-1] == " "
        for at, edge in enumerate(self._edges, 1):
            if edge:
                unclosed.append([length, -1, edge])
                spans.append(unclosed[-1])
            else:
                unclosed.pop()[1] = length
            stretch = stretches[at]
            if after_space and stretch[:1].isspace():
                stretch = stretches[at] = stretch.lstrip(" " if length else None)
            if stretch:
                length += len(stretch)
                after_space = stretch[-1] == " "
        # A link around several blocks goes on in the next one.
        self._edges = [span[2] for span in unclosed]
        self.parts += _EDGE * len(unclosed)
        text = "".join(stretches).rstrip()
        size = len(text)
        marks, linked = [], 0
        for start, end, (kind, target) in spans:
            if kind == "index":
                marks.append(Mark(kind, min(start, size), min(start, size), target))
                continue
            if end < 0 or end > size:
                end = size
            if start < end:
                start += text[start].isspace()
                end -= text[end - 1].isspace()
            if start < end:
                marks.append(Mark(kind, start, end, target))
                linked += end - start if kind == "link" else 0
        return text, marks, linked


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
