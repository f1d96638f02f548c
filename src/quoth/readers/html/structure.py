"""Walks the elements of a page that make blocks: sections, lists, terms, tables and code."""

import re
from enum import Enum, auto
from itertools import count
from textwrap import dedent
from typing import ClassVar

from selectolax.lexbor import LexborNode

from quoth.document import BlockKind, Mark, Notice
from quoth.readers.html import names
from quoth.readers.html.inline import Attributes, InlineWalker, is_hidden
from quoth.readers.html.names import Role
from quoth.readers.html.pieces import Piece, Region, joined
from quoth.readers.html.recipe import AMOUNT_ALONE

_WRAPPED_LINE = 50  # characters: a <br> after a shorter line is meant
_TERM_CELL = 80  # characters: a first cell this short names what its row describes
_NOTICE_LABEL = re.compile(
    r"(?:(note|tip|hint|see also)|warning|caution|danger|important|attention)\W?", re.IGNORECASE
)
_STEP_LABEL = re.compile(r"(?:step )?\d{1,2}[.):]?|[•·▢☐□✓]", re.IGNORECASE)
_SKIPPED = (Role.UNSEEN, Role.NAVIGATION)
_SHAPED = ("ul", "ol", "li", "dt", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6")
_MARGIN_PARAGRAPHS = 4  # with this many, what is named like a margin may be the text
_MENU_LINKS = 5
_NONE = Role.NONE  # looked up for every element


class Mode(Enum):
    FRAGMENT = auto()  # all of it is text
    MANUAL = auto()  # its class names are those of a documentation tool
    SITE = auto()  # its class names are hints
    WHOLE_SITE = auto()  # the same, but what they hint is boilerplate is read too


class Walker(InlineWalker):
    """Turns elements into `pieces`, and notes in `regions` which element holds which."""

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
            piece = self.take(self.kind)
            if piece.text:
                self.emit(piece)
            else:
                self.entries += piece.marks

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
        if self.guess and self.extends_item(piece):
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
        self.anchor = ""
        self.pieces.append(piece)

    def extends_item(self, piece: Piece) -> bool:
        """Sites lay out an amount, its unit and its ingredient as boxes on one line."""
        if self.item or self.holder < 0 or self.holder != len(self.pieces) - 1:
            return False
        item = self.pieces[-1]
        is_open = item.kind is BlockKind.ITEM and piece.kind is BlockKind.PARAGRAPH
        return is_open and AMOUNT_ALONE.fullmatch(item.text) is not None

    def end_terms(self) -> None:
        term, self.terms = joined(self.terms, "\n"), []
        if self.holder >= self.scope and self.pieces[self.holder].kind is BlockKind.TERM:
            self.holder = self.pieces[self.holder].holder
        self.emit(term)
        self.holder = len(self.pieces) - 1

    def scoped(self, node: LexborNode) -> None:
        """Walk `node`. The terms and items that it opens end with it."""
        if self.terms:
            self.end_terms()
        outer = self.holder, self.scope
        self.scope = len(self.pieces)
        self.children(node)
        self.flush()
        if self.terms:
            self.end_terms()
        self.holder, self.scope = outer

    def role(self, attributes: Attributes, default: Role) -> Role:
        role = names.role_of(
            attributes.get("class"),
            attributes.get("role"),
            attributes.get("id") if self.guess else None,
            self.guess,
        )
        if role is _NONE or (default is Role.NAVIGATION and role is not Role.UNSEEN):
            role = default
        if ("style" in attributes or "hidden" in attributes) and is_hidden(attributes):
            # Tabs and "read more" hide real text, so on a site this is only a hint.
            kept = role in (Role.RECIPE, Role.INGREDIENTS, Role.FOREIGN, *_SKIPPED)
            return role if kept else Role.MARGIN if self.guess else Role.UNSEEN
        return role

    def block(self, node: LexborNode, tag: str) -> None:
        role = _TAG_ROLES[tag]
        parts, pieces = self.run.parts, self.pieces
        if parts:
            self.flush()
        if attributes := node.attributes:
            role = self.role(attributes, role)
            if "data-line" in attributes:
                self.at_line(attributes["data-line"] or "")
        if role is not _NONE and self.skips(node, role):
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

    def skips(self, node: LexborNode, role: Role) -> bool:
        if role is Role.NAVIGATION:
            # An unclosed <nav> holds all that follows it.
            paragraphs = node.css("p:not(li p)")
            return sum([len(p.text()) > _TERM_CELL for p in paragraphs]) < _MARGIN_PARAGRAPHS
        if role is Role.UNSEEN:
            return True
        if self.mode is not Mode.SITE or role not in (Role.FOREIGN, Role.MARGIN):
            return False
        # Most of a site's page is such matter, and passing it unread halves the time.
        return not node.css_first("h1, main") and (
            role is Role.FOREIGN or len(node.css("p, br, article")) < _MARGIN_PARAGRAPHS
        )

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
        if self.terms:
            self.end_terms()
        outer = self.notice, self.box, self.kind
        if role is Role.REPLY:
            self.kind = BlockKind.QUOTED
        else:
            self.notice, self.box = names.NOTICES.get(role, self.notice), len(self.pieces)
        self.scoped(node)
        self.notice, self.box, self.kind = outer

    def blockquote(self, node: LexborNode, tag: str) -> None:
        if self.post:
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
        if self.kind is BlockKind.QUOTED or (self.item and piece.level not in (1, 2)):
            piece.kind = self.kind
        elif in_term or self.box >= 0:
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
        if self.mode is not Mode.FRAGMENT and self.holder < 0 and _is_menu(node):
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
        text = node.text()
        if "\n" not in text.strip():
            for line in node.css("br, div"):
                line.insert_after("\n")
            text = node.text()
        text = text.replace("\xa0", " ").rstrip()
        blank = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
        line = self.line_number and self.line_number + text.count("\n", 0, blank)
        if text := text[blank:]:
            kind = BlockKind.QUOTED if self.kind is BlockKind.QUOTED else BlockKind.CODE
            self.emit(Piece(kind, dedent(text) if text[0] in " \t" else text, [], line=line))

    def row(self, node: LexborNode, tag: str) -> None:
        """A row of short cells is one block. Richer cells are a term and its description."""
        if self.terms:
            self.end_terms()
        pieces, start, regions, holder = (
            self.pieces,
            len(self.pieces),
            len(self.regions),
            self.holder,
        )
        item, self.item = self.item, None
        sizes, is_header, is_entry = [], True, False
        for cell in node.iter():
            if cell.tag in ("td", "th"):
                before = len(pieces)
                self.block(cell, "td")
                if len(pieces) > before:
                    sizes.append(len(pieces) - before)
                    is_header &= cell.tag == "th"
                    is_entry |= before == start and cell.attrs.get("class") == "hdlist1"
        self.item = item if not sizes else None
        if len(sizes) < 2 and not (sizes and is_header):
            return
        cells = pieces[start:]
        is_simple = max(sizes) == 1 and all(piece.kind is BlockKind.PARAGRAPH for piece in cells)
        if (is_simple and not is_entry) or (is_header and len(cells) <= 3 * len(sizes)):
            pieces[start:] = [joined(cells, " | ")]
            pieces[start].text = pieces[start].text.replace("\n", " ")
            pieces[start].list_id = -1
            pieces[start].kind = BlockKind.CAPTION if is_header else BlockKind.ROW
            del self.regions[regions:]
        elif len(sizes) > 1 and (is_entry or _names_row(cells, sizes[0])):
            cells[0].kind = BlockKind.TERM
            for piece in cells[1:]:
                if piece.holder == holder:
                    piece.holder = start

    def line_break(self, node: LexborNode, tag: str) -> None:
        following, parts = node.next, self.run.parts
        runs_on = (following and following.text_content or "").lstrip()[:1].islower()
        if runs_on and parts and len(parts[-1]) > _WRAPPED_LINE:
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


def _is_menu(node: LexborNode) -> bool:
    links = node.css("a[href]")
    if len(links) < _MENU_LINKS:
        return False
    linked = sum([len(link.text(strip=True)) for link in links])
    return linked >= 0.95 * len(node.text(strip=True))


def _names_row(cells: list[Piece], first_cell: int) -> bool:
    is_short = first_cell == 1 and len(cells[0].text) <= _TERM_CELL
    is_layout = any(piece.kind is BlockKind.HEADING for piece in cells)
    return is_short and cells[0].kind is BlockKind.PARAGRAPH and not is_layout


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
