"""Documents that a caller gives, made ready to answer from."""

from collections.abc import Iterable

from msgspec.structs import replace

from quoth.document import BlockKind, Document
from quoth.errors import RequestError
from quoth.readers import plain
from quoth.readers.file import MAX_BYTES


def prepare(documents: Iterable[Document]) -> list[Document]:
    """Give each document an id, text and blocks. Given text is never changed."""
    prepared: dict[str, Document] = {}
    for position, document in enumerate(_with_citations(list(documents))):
        name = document.id or str(position)
        if name in prepared:
            raise RequestError(f"two documents have the id {name!r}")
        prepared[name] = structured(document if document.id else replace(document, id=name))
    return list(prepared.values())


def _with_citations(documents: list[Document]) -> Iterable[Document]:
    if not any(document.html and document.is_post for document in documents):
        return documents
    from quoth.readers.quotations import Quotations

    return map(Quotations().judged, documents)


def structured(document: Document) -> Document:
    """`document` with its HTML read, its text structured or its blocks checked."""
    if document.html:
        if document.text:
            raise RequestError(f"document {document.id!r} has both text and html: give only one")
        from quoth.readers import html

        page = html.parse(document.html, post=document.is_post)
        found = {name: getattr(document, name) or getattr(page, name) for name in html.METADATA}
        return replace(
            document, html="", text=page.text, blocks=page.blocks, marks=page.marks, **found
        )
    if document.blocks or document.marks or document.trail or document.offset:
        _check(document)
    if document.blocks:
        return document
    return replace(document, blocks=plain.blocks_of(document.text))


def _check(document: Document) -> None:
    size, reached = len(document.text), 0
    for index, block in enumerate(document.blocks):
        if not reached <= block.start <= block.end <= size:
            problem = "overlaps the one before it, or lies outside the text"
        elif not -1 <= block.parent < index:
            problem = "has a parent that is not an earlier block"
        elif not -1 <= block.list_start <= index:
            problem = "is in a list that starts after it"
        elif block.kind in (BlockKind.TITLE, BlockKind.INDEX):
            problem = "is of a kind that stands nowhere in a text"
        else:
            reached = block.end
            continue
        raise RequestError(f"document {document.id!r}: block {index} {problem}")
    if not all(0 <= mark.start <= mark.end <= size for mark in document.marks):
        raise RequestError(f"document {document.id!r}: a mark lies outside the text")
    if any(crumb.kind not in (BlockKind.HEADING, BlockKind.TERM) for crumb in document.trail):
        raise RequestError(f"document {document.id!r}: its trail may hold only headings and terms")
    if not 0 <= document.offset <= MAX_BYTES:
        raise RequestError(f"document {document.id!r}: its offset lies outside any text")
