"""Gathers a page's pieces, and keeps track of the term, item or call-out that holds each."""

import re
from itertools import count

from selectolax.lexbor import LexborNode

from quoth.document import BlockKind, Mark, Notice
from quoth.readers.html.frame import Mode
from quoth.readers.html.inline import InlineWalker
from quoth.readers.html.pieces import Piece, Region, joined
from quoth.readers.html.recipe import AMOUNT_ALONE

_NOTICE_LABEL = re.compile(
    r"(?:(note|tip|hint|see also)|warning|caution|danger|important|attention)\W?", re.IGNORECASE
)
_STEP_LABEL = re.compile(r"(?:step )?\d{1,2}[.):]?|[•·▢☐□✓]", re.IGNORECASE)


class Collector(InlineWalker):
    def __init__(self, mode: Mode, *, post: bool) -> None:
        super().__init__()
        self.mode = mode
        self.guess = mode in (Mode.SITE, Mode.WHOLE_SITE)
        self.framed = False  # whether any of a site's frame was passed over
        self.post = post
        self.pieces: list[Piece] = []
        self.regions: list[Region] = []  # inner ones first
        self.kind = BlockKind.PARAGRAPH  # of running text here
        self.notice: Notice = ""
        self.holder = -1
        self.scope = 0  # terms from this piece on are siblings of a new term
        self.box = -1  # where the innermost call-out starts
        self.terms: list[Piece] = []  # read, and waiting for their description
        self.item: tuple[int, int | None] | None = None  # its list and number, until it has text
        self.numbers: count[int] | None = None
        self.list_id = 0
        self.lists = 0
        self.resumable = (0, 0)  # the last numbered list, and the number that would come next
        self.line_number = 0
        self.entries: list[Mark] = []  # index marks that wait for a block

    def flush(self) -> None:
        """End the running text."""
        parts = self.run.parts
        if self.flat:
            parts.append(" ")
        elif parts:
            (name, place), self.last_name = self.last_name, ("", 0)
            # Where paragraphs are never closed, the next heading's anchor ends the one before.
            is_trailing = name and not "".join(parts[place:]).strip()
            piece = self.take(self.kind)
            if piece.text:
                self.emit(piece)
            else:
                self.entries += piece.marks
            if is_trailing:
                self.anchor = name

    def take(self, kind: BlockKind) -> Piece:
        return self.run.take(kind)

    def emit(self, piece: Piece) -> None:
        if self.terms:
            self.end_terms()
        if self.box == len(self.pieces) and (label := _NOTICE_LABEL.fullmatch(piece.text)):
            self.notice = "note" if label[1] else "warning"
            return
        if self.entries:
            piece.marks[:0], self.entries = self.entries, []
        piece.holder, piece.notice = self.holder, self.notice
        if self.guess and self.holder >= 0 and self.extends_item(piece):
            joined([self.pieces[-1], piece], " ")
            return
        if self.item and piece.kind is BlockKind.PARAGRAPH:
            if _STEP_LABEL.fullmatch(piece.text) and (
                not piece.text.isdecimal() or int(piece.text) == self.item[1]
            ):
                return
            piece.kind = BlockKind.ITEM
            piece.list_id, piece.number = self.item
            self.item, self.holder = None, len(self.pieces)
        piece.target, self.anchor = self.anchor, ""
        self.pieces.append(piece)

    def extends_item(self, piece: Piece) -> bool:
        """Sites lay out an amount, its unit and its ingredient as boxes on one line."""
        if self.item or self.holder != len(self.pieces) - 1:
            return False
        item = self.pieces[-1]
        is_open = item.kind is BlockKind.ITEM and piece.kind is BlockKind.PARAGRAPH
        return is_open and AMOUNT_ALONE.fullmatch(item.text) is not None

    def end_terms(self) -> None:
        """Make one block of the terms just read: what follows describes them all."""
        if not self.terms:
            return
        term, self.terms = joined(self.terms, "\n"), []
        if self.holder >= self.scope and self.pieces[self.holder].kind is BlockKind.TERM:
            self.holder = self.pieces[self.holder].holder
        index = len(self.pieces)
        self.emit(term)
        if len(self.pieces) > index:
            self.holder = index

    def scoped(self, node: LexborNode) -> None:
        """Walk `node`. The terms and items that it opens end with it."""
        self.end_terms()
        outer = self.holder, self.scope
        self.scope = len(self.pieces)
        self.children(node)
        self.flush()
        self.end_terms()
        self.holder, self.scope = outer
