"""HTML: the main text of a page, or all of a fragment, with its structure."""

import re
from collections.abc import Iterator
from itertools import compress
from typing import Any

from quoth.document import Document
from quoth.readers.file import File
from quoth.readers.html.assemble import assemble, mark_bold_headings
from quoth.readers.html.main_text import choose
from quoth.readers.html.metadata import describe
from quoth.readers.html.structure import Walker
from quoth.readers.html.tree import tree_of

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
    walker = Walker(guess=not (fragment or is_manual), post=post)
    if tree.body:
        walker.scoped(tree.body)
    pieces = walker.pieces
    mark_bold_headings(pieces)
    kept = [True] * len(pieces) if fragment else choose(pieces, walker.regions, is_manual=is_manual)
    first = next(compress(pieces, kept), None)
    if first and first.level and not fragment and first.text in found.get("title", first.text):
        found["title"] = first.text  # the same, without the site's name
        first.level = 1  # DocBook gives a page's title and its sections one level
    given = {name: value for name, value in fields.items() if value or name not in METADATA}
    return assemble(pieces, kept).document(**found | given)


def read(file: File) -> Iterator[Document]:
    yield parse(file.text(), id=file.name, path=file.name)
