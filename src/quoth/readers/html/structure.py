"""Walks the elements of a page that make blocks: sections, lists, terms, tables and code."""

from itertools import count
from textwrap import dedent
from typing import ClassVar

from selectolax.lexbor import LexborNode

from quoth.document import BlockKind
from quoth.readers.html import frame, names
from quoth.readers.html.collector import Collector
from quoth.readers.html.frame import Mode
from quoth.readers.html.inline import InlineWalker
from quoth.readers.html.names import Role
from quoth.readers.html.pieces import Piece, Region
from quoth.readers.html.rows import shape_row
from quoth.readers.layout import is_unfinished

_WRAPPED_LINE = 50  # characters: a <br> after a shorter line is meant
_SHAPED = ("ul", "ol", "li", "dt", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6")
_NONE = Role.NONE  # looked up for every element


class Walker(Collector):
    """Turns elements into pieces, and notes in `regions` which element holds which."""

    def block(self, node: LexborNode, tag: str) -> None:
        role = _TAG_ROLES[tag]
        parts, pieces = self.run.parts, self.pieces
        if parts:
            self.flush()
        if attributes := node.attributes:
            role = frame.role_in(attributes, tag, role, self.guess)
            if "data-line" in attributes:
                self.at_line(attributes["data-line"] or "")
        if role is not _NONE and frame.is_skipped(node, role, self.mode):
            self.framed |= role is not Role.UNSEEN
            return
        if "id" in attributes and not self.flat:
            self.anchor = attributes["id"] or ""
        start = len(pieces)
        if self.flat or (role is _NONE and tag not in _INSIDES):
            self.children(node)
            if parts:
                self.flush()
        elif role is _NONE or not self.special(node, tag, role):
            _INSIDES.get(tag, Walker.plain)(self, node, tag)
        if len(pieces) > start + (role is _NONE):
            role = Role.MARGIN if role is Role.NAVIGATION else role
            self.regions.append(Region(start, len(pieces), role))

    def at_line(self, number: str) -> None:
        """Only HTML that was made from markup says which line it comes from."""

    def plain(self, node: LexborNode, tag: str) -> None:
        self.children(node)
        self.flush()

    def special(self, node: LexborNode, tag: str, role: Role) -> bool:
        """Read `node` if its class makes it a call-out, a term or a title."""
        if role is Role.REPLY:
            if not self.post and tag != "aside":
                return False
            self.call_out(node, role)
        elif (role is Role.BOX or role in names.NOTICES) and tag not in _SHAPED:
            self.call_out(node, role)
        elif role is Role.SIGNATURE and tag == "p":
            self.term(node, tag)
        elif role is Role.PICTURE:
            self.caption(node, tag)
        elif role is Role.RUBRIC:
            self.heading(node, tag)
        elif role is Role.TITLE and tag in ("p", "div") and not self.guess:
            if self.box == len(self.pieces) and not self.notice:
                self.term(node, tag)
            else:
                self.caption(node, tag)
        else:
            return False
        return True

    def call_out(self, node: LexborNode, role: Role) -> None:
        self.end_terms()
        outer = self.notice, self.box, self.kind
        if role is Role.REPLY:
            self.kind = BlockKind.QUOTED
        else:
            self.notice, self.box = names.NOTICES.get(role, self.notice), len(self.pieces)
        self.scoped(node)
        self.notice, self.box, self.kind = outer

    def blockquote(self, node: LexborNode, tag: str) -> None:
        if self.post and names.CITED not in node.attributes:
            self.call_out(node, Role.REPLY)
        else:
            self.plain(node, tag)

    def caption(self, node: LexborNode, tag: str) -> None:
        outer, self.kind = self.kind, BlockKind.CAPTION
        self.plain(node, tag)
        self.kind = outer

    def line(self, node: LexborNode, kind: BlockKind) -> Piece:
        """All of `node` as one piece, with the best address for it."""
        self.flat, self.permalink = True, ""
        self.children(node)
        self.flat = False
        piece = self.take(kind)
        piece.anchor, self.anchor = self.permalink or node.id or self.anchor, ""
        return piece

    def heading(self, node: LexborNode, tag: str) -> None:
        piece = self.line(node, BlockKind.HEADING)
        piece.level = int(tag[1]) if tag[1:].isdigit() else 0
        if not piece.text:
            return
        in_term = self.terms or (self.holder >= 0 and self.pieces[self.holder].list_id < 0)
        # Javadoc lays out its sections as lists.
        is_label = self.item and (self.item[1] is not None or self.mode is not Mode.MANUAL)
        if self.kind is BlockKind.QUOTED or (is_label and piece.level not in (1, 2)):
            piece.kind = self.kind
        elif (in_term or self.notice) and piece.level not in (1, 2):
            piece.kind = BlockKind.CAPTION  # as a heading, it would outlast what holds it
        else:
            self.holder, self.item = -1, None
        piece.level *= piece.kind is BlockKind.HEADING
        self.emit(piece)

    def term(self, node: LexborNode, tag: str) -> None:
        piece = self.line(node, BlockKind.TERM)
        if piece.text:
            self.terms.append(piece)

    def description(self, node: LexborNode, tag: str) -> None:
        self.scoped(node)

    def items(self, node: LexborNode, tag: str) -> None:
        if self.mode is not Mode.FRAGMENT and self.holder < 0 and frame.is_menu(node):
            self.framed = True
            return
        outer = self.list_id, self.numbers
        self.list_id = self.lists = self.lists + 1
        first = (node.attributes.get("start") or "")[:9]
        number = int(first) if first.isdecimal() else 1
        if tag == "ol" and 1 < number == self.resumable[1]:
            self.list_id = self.resumable[0]  # a picture or some code broke it in two
        numbers = self.numbers = count(number) if tag == "ol" else None
        self.scoped(node)
        if numbers:
            self.resumable = (self.list_id, next(numbers))
        self.list_id, self.numbers = outer

    def list_item(self, node: LexborNode, tag: str) -> None:
        self.item = (self.list_id, next(self.numbers) if self.numbers else None)
        self.scoped(node)
        self.item = None

    def preformatted(self, node: LexborNode, tag: str) -> None:
        for number in node.css(".linenos, .lineno"):
            number.decompose()
        text = node.text()
        if "\n" not in text.strip():
            for row in node.css("br, div"):
                row.insert_after("\n")
            text = node.text()
        text = text.replace("\xa0", " ").rstrip()
        blank = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
        line = self.line_number and self.line_number + text.count("\n", 0, blank)
        if text := text[blank:]:
            kind = BlockKind.QUOTED if self.kind is BlockKind.QUOTED else BlockKind.CODE
            self.emit(Piece(kind, dedent(text) if text[0] in " \t" else text, [], line=line))

    def row(self, node: LexborNode, tag: str) -> None:
        self.end_terms()
        start, regions = len(self.pieces), len(self.regions)
        item, self.item = self.item, None
        cells = []
        for cell in node.iter():
            if cell.tag in ("td", "th"):
                before = len(self.pieces)
                self.block(cell, "td")
                if len(self.pieces) > before:
                    cells.append((cell, len(self.pieces) - before))
        self.item = None if cells else item
        if cells and shape_row(self.pieces, start, cells):
            del self.regions[regions:]

    def line_break(self, node: LexborNode, tag: str) -> None:
        following, parts = node.next, self.run.parts
        after = following and (following.text_content or "").lstrip()
        line = parts[-1] if parts else ""
        if after and len(line) > _WRAPPED_LINE and (after[0].islower() or is_unfinished(line)):
            parts.append(" ")
        else:
            self.flush()

    handlers: ClassVar[dict] = {
        "a": InlineWalker.link,
        "sup": InlineWalker.superscript,
        "button": InlineWalker.button,
        "meta": InlineWalker.keyword,
        "q": InlineWalker.quotation,
        "br": line_break,
        **dict.fromkeys(("code", "tt", "kbd", "samp"), InlineWalker.code),
    }


# How to read the inside of an element that is more than a container.
_INSIDES = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "summary"), Walker.heading),
    **dict.fromkeys(("ul", "ol", "menu", "dir"), Walker.items),
    **dict.fromkeys(("dl", "dd", "td"), Walker.description),
    **dict.fromkeys(("caption", "figcaption"), Walker.caption),
    **dict.fromkeys(("pre", "xmp", "listing"), Walker.preformatted),
    "li": Walker.list_item,
    "dt": Walker.term,
    "tr": Walker.row,
    "blockquote": Walker.blockquote,
}
_TAG_ROLES = dict.fromkeys(("p", *_INSIDES), Role.NONE) | names.CONTAINER_TAGS
Walker.handlers |= dict.fromkeys(_TAG_ROLES, Walker.block)
