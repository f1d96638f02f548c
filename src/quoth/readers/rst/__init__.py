"""reStructuredText, with Sphinx's roles and directives. No other file is ever included.

It is turned into HTML that remembers its lines. Docutils would be many times slower, knows
nothing of Sphinx, and gives only rough line numbers.
"""

from collections.abc import Iterator
from typing import Any

from quoth.document import Document
from quoth.readers.file import File
from quoth.readers.html.lined import parse_lined, with_plain_spaces
from quoth.readers.rst.blocks import to_html


def parse(text: str, **fields: Any) -> Document:
    """Read reStructuredText. `fields` are those of `Document`."""
    return parse_lined(to_html(with_plain_spaces(text.removeprefix("\ufeff"))), **fields)


def read(file: File) -> Iterator[Document]:
    yield file.titled(parse(file.text(), id=file.name, path=file.name))
