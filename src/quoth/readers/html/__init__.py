"""HTML: the main text of a page, or all of a fragment, with its structure."""

import re
from collections.abc import Iterator
from itertools import compress
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from quoth.document import Document
from quoth.readers.file import File
from quoth.readers.html.assemble import assemble
from quoth.readers.html.frame import Mode
from quoth.readers.html.main_text import choose, has_text
from quoth.readers.html.metadata import describe
from quoth.readers.html.pieces import Piece
from quoth.readers.html.structure import Walker
from quoth.readers.html.tree import tree_of
from quoth.readers.html.typed import find_title, read_typed_structure

METADATA = ("title", "author", "date")  # the fields that a page may fill

_PAGE = re.compile(r"<(?:!doctype|html|head|body|nav|footer|main)[\s>]", re.IGNORECASE)


def parse(
    html: str, *, fragment: bool | None = None, post: bool = False, **fields: Any
) -> Document:
    """Read `html`. `fields` are those of `Document`, and win over what the page says.

    Nothing in a `fragment` is boilerplate; by default, one is whatever lacks a page's frame.
    In a `post`, a blockquote holds someone else's words. Giving a `thread` says the same.
    """
    post = post or bool(fields.get("thread"))
    if fragment is None:
        fragment = _PAGE.search(html) is None
    tree = tree_of(html)
    found, is_manual = describe(tree, html)
    mode = Mode.FRAGMENT if fragment else Mode.MANUAL if is_manual else Mode.SITE
    pieces, kept = _pieces(tree, mode, post)
    if not fragment and (first := find_title(list(compress(pieces, kept)), found.get("title", ""))):
        found["title"] = first.text  # the same, without the site's name
        first.level = 1  # DocBook gives a page's title and its sections one level
    given = {name: value for name, value in fields.items() if value or name not in METADATA}
    return assemble(pieces, kept, **found | given)


def _pieces(tree: LexborHTMLParser, mode: Mode, post: bool) -> tuple[list[Piece], list[bool]]:
    """The page's pieces, and whether each is part of its main text."""
    walker = Walker(mode, post=post)
    if tree.body:
        walker.scoped(tree.body)
    pieces = walker.pieces
    read_typed_structure(pieces, is_page=mode is not Mode.FRAGMENT)
    if mode is Mode.FRAGMENT:
        return pieces, [True] * len(pieces)
    kept = choose(pieces, walker.regions, is_manual=mode is Mode.MANUAL, framed=walker.framed)
    if mode is Mode.SITE and walker.framed and not has_text(pieces, kept):
        return _pieces(tree, Mode.WHOLE_SITE, post)
    return pieces, kept


def read(file: File) -> Iterator[Document]:
    yield parse(file.text(), id=file.name, path=file.name)
