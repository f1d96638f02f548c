"""PDF: a text layer is only glyphs at places, so its structure is worked out from the layout."""

from collections.abc import Iterator

from quoth.document import Document
from quoth.errors import ReadError
from quoth.readers.file import File
from quoth.readers.pdf.blocks import build
from quoth.readers.pdf.layout import columns, without_running_heads
from quoth.readers.pdf.spans import extract


def read(file: File) -> Iterator[Document]:
    title, pages = extract(file)
    if not any(pages):
        raise ReadError(
            f"{file.name}: this PDF has no text layer, so it is scanned or blank;"
            " run OCR on it first, for example with ocrmypdf"
        )
    flow = [column for page in without_running_heads(pages) for column in columns(page)]
    yield build(flow, title, id=file.name, path=file.name)
