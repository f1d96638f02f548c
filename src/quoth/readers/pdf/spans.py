"""Takes runs of words, with their place and font, out of a PDF. Only this module calls PDFium."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from msgspec import Struct

from quoth.errors import ReadError
from quoth.readers.file import File

# PDFium is not thread-safe, even across documents.
_LOCK = threading.Lock()

# A gap wider than this share of the line's height may be a gutter, so it ends a span.
WIDE_GAP = 0.8
OTHER_SIZE = 1.6  # a word this many times as tall as the last starts a span too
RAISED = 0.2  # a superscript stands at least this share of the line's height above it
FAR = 1e5  # points; no page reaches there, and what is infinite or no number is not nearer
# Viewers look this far for the header and for the end-of-file marker.
MARKER_REACH = 1024

# PDFium marks a hyphen at a line's end with U+0002 or U+FFFE, and puts no break after it.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")
_CLEAN = {
    **dict.fromkeys(range(32)),
    **dict.fromkeys((0x02, 0xAD, 0xFFFE), "-"),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
}
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi$|cmbx|cmb10|sfbx", re.IGNORECASE)
_FIXED = re.compile(rb"mono(?!type)|courier|consol|menlo|nimbusmon|cm(sl)?tt|sftt", re.IGNORECASE)
# Word processors fill the title field with a file's name or a placeholder.
_NO_TITLE = re.compile(r"^(microsoft \w+ - |untitled)|\.[a-z]{3,4}$", re.IGNORECASE)


class Span(Struct, gc=False):
    """Words on one line with no wide gap between them. `y` is the baseline, and grows downward."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool
    fixed: bool  # set in a fixed-width font
    page: int


def extract(file: File) -> tuple[str, list[list[Span]]]:
    """The PDF's title, if it has a true one, and the spans of each page."""
    data = file.data()
    if b"%PDF-" not in data[:MARKER_REACH]:
        raise ReadError(f"{file.name}: {'not a PDF' if data else 'the file is empty'}")
    with _LOCK:
        try:
            with closing(pypdfium2.PdfDocument(data)) as pdf:
                title = " ".join(pdf.get_metadata_value("Title").split())
                pages = [_read_page(pdf, index) for index in range(len(pdf))]
        except pypdfium2.PdfiumError as error:
            raise ReadError(f"{file.name}: {_cause(error, data)}") from error
    return "" if _NO_TITLE.search(title) else title, pages


def _cause(error: pypdfium2.PdfiumError, data: bytes) -> str:
    if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
        return "this PDF is encrypted; save a copy without the password"
    if b"%%EOF" not in data[-MARKER_REACH:]:
        return "this PDF is truncated; download or copy it again"
    return "this PDF is damaged"


def _read_page(pdf: pypdfium2.PdfDocument, index: int) -> list[Span]:
    with closing(pdf[index]) as page, closing(page.get_textpage()) as layer:
        return list(_Glyphs(layer).spans(index + 1))


class _Glyphs:
    """A page's characters, measured as if the page were turned so that its text is upright."""

    def __init__(self, layer: pypdfium2.PdfTextPage) -> None:
        self._handle: Any = layer.raw
        self._rect = pdfium.FS_RECTF()
        self._matrix = pdfium.FS_MATRIX()
        self._name = ctypes.create_string_buffer(128)
        self._raised: dict[int, str] = {}
        count = layer.count_chars()
        self._text = layer.get_text_range()
        if len(self._text) != count:
            # The bulk call leaves some characters out, and so loses their numbering.
            codes = (pdfium.FPDFText_GetUnicode(self._handle, i) for i in range(count))
            self._text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
        self._words = [word.span() for word in _WORD.finditer(self._text)]
        sample = self._words[:: len(self._words) // 15 + 1]
        turns = Counter(self._turn(start) for start, _ in sample)
        self._upright = turns.most_common(1)[0][0] if turns else 0

    def spans(self, page: int) -> Iterator[Span]:
        run: list[tuple[int, int]] = []
        left = right = middle = height = 0.0
        for start, end in self._words:
            word_left, word_right, low, high = self._box(start)
            near = low <= middle <= high and abs(word_left - right) < WIDE_GAP * (high - low)
            if run and not (near and high - low < OTHER_SIZE * height):
                yield from self._span(run, left, right, page)
                run = []
            if not run:
                left = word_left
            run.append((start, end))
            height = high - low
            if end - start > 1:
                _, word_right, last_low, high = self._box(end - 1)
                if last_low > low + RAISED * height and high - last_low < height:
                    self._raise_digits(start, end, low + RAISED * height)
            right, middle = word_right, (low + high) / 2
        if run:
            yield from self._span(run, left, right, page)

    def _raise_digits(self, start: int, end: int, floor: float) -> None:
        """Keep a word's raised last digits raised, so that 10² does not read as 102."""
        for index in range(end - 1, start, -1):
            if self._box(index)[2] <= floor:
                break
            self._raised[index] = self._text[index].translate(_SUPERSCRIPT)

    def _word(self, start: int, end: int) -> str:
        if end - 1 in self._raised:
            return "".join(self._raised.get(i, self._text[i]) for i in range(start, end))
        return self._text[start:end]

    def _span(
        self, run: list[tuple[int, int]], left: float, right: float, page: int
    ) -> Iterator[Span]:
        words = " ".join([self._word(start, end) for start, end in run]).translate(_CLEAN)
        text = " ".join(words.split())  # a formula's large brackets are control characters
        # PDFium may hand over a character beyond the basic plane as two halves.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        middle = run[len(run) // 2][0]
        # Text across the page's own direction is a watermark or a stamp in the margin.
        if not text or self._turn(middle) != self._upright:
            return
        scale = math.hypot(self._matrix.c, self._matrix.d)
        size = pdfium.FPDFText_GetFontSize(self._handle, middle) * scale
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._handle, middle, x, y)
        baseline = (-y.value, x.value, y.value, -x.value)[self._upright // 2]
        fonts = {self._font(index) for index in {run[0][0], middle, run[-1][0]}}
        bold = all(_BOLD.search(font) for font in fonts)
        fixed = all(_FIXED.search(font) for font in fonts)
        if all(abs(measure) < FAR for measure in (left, right, baseline, size)):
            yield Span(text, left, right, baseline, round(abs(size), 1) or 1.0, bold, fixed, page)

    def _box(self, index: int) -> tuple[float, float, float, float]:
        """A character's extent along its line, then across it."""
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self._handle, index, rect)
        match self._upright // 2:
            case 0:
                return rect.left, rect.right, rect.bottom, rect.top
            case 1:
                return rect.bottom, rect.top, rect.left, rect.right
            case 2:
                return -rect.right, -rect.left, rect.bottom, rect.top
        return -rect.top, -rect.bottom, rect.left, rect.right

    def _turn(self, index: int) -> int:
        """A character's direction, in eighths of a turn anticlockwise."""
        pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
        return round(math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 4)) % 8

    def _font(self, index: int) -> bytes:
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(self._handle, index, self._name, len(self._name), None)
        return self._name.value
