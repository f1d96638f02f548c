"""HTML that a markup reader made of a file, and that remembers the file's lines."""

import re
from typing import Any

from quoth.document import BlockKind, Document
from quoth.readers.html.assemble import assemble
from quoth.readers.html.frame import Mode
from quoth.readers.html.pieces import Piece
from quoth.readers.html.structure import Walker
from quoth.readers.html.tree import tree_of
from quoth.readers.html.typed import read_typed_structure

_NO_BREAK_SPACE = re.compile(r"\xa0(?<=\S\xa0)")


class _LineWalker(Walker):
    """Reads `data-line` attributes, and keeps line breaks so that later lines can be counted."""

    def at_line(self, number: str) -> None:
        if number.isdecimal() and len(number) < 10:
            self.line_number = int(number)

    def take(self, kind: BlockKind) -> Piece:
        raw = "".join(self.run.parts).replace("\0", "")
        first = self.line_number + raw.count("\n", 0, len(raw) - len(raw.lstrip()))
        self.line_number += raw.count("\n")
        piece = self.run.take(kind, keep_lines=True)
        piece.line = first
        return piece


def with_plain_spaces(markup: str) -> str:
    """Pasted text has no-break spaces after its bullets and signs. Those that indent stay."""
    return _NO_BREAK_SPACE.sub(" ", markup)


def parse_lined(html: str, *, post: bool = False, **fields: Any) -> Document:
    walker = _LineWalker(Mode.FRAGMENT, post=post or bool(fields.get("thread")))
    if body := tree_of("<body>" + html).body:
        walker.scoped(body)
    read_typed_structure(walker.pieces)
    return assemble(walker.pieces, [True] * len(walker.pieces), **fields)
