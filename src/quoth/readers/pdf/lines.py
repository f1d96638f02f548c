"""Makes one span of each line, with its table cells marked and its ornaments left out."""

import re
from itertools import pairwise
from unicodedata import normalize

from msgspec.structs import replace

from quoth.readers.outline import MARKER
from quoth.readers.pdf.layout import Line
from quoth.readers.pdf.spans import Span

CELL_GAP = 2.0  # in ems; a wider gap within a line divides table cells
INDENT = 0.6  # in ems; the least shift that is meant
LARGER = 1.1  # type this much larger is another size
MAX_SPACES = 200  # in a row; tiny type makes any gap seem wider

_LEADER = re.compile(r" ?(?:\. ?){5,}")
# A form repeats a line's number after the dots that lead to the box for its amount.
_FORM_BOX = re.compile(r"\s{0,3}\d{1,2}[a-z]?\.[ .]{0,3}")
_FRACTION = re.compile(r"(?<=\d)([¹²³⁴-⁹]) ?[/⁄] ?(?=\d)")
_ICONS = ("TIP", "CAUTION", "NOTE", "WARNING")
_SECTION_NUMBER = re.compile(r"(?:\d+\.)*\d+\.?|[A-Z]\.[\d.]*")


def merged(line: Line) -> Span:
    """A line as one span, with a tab between table cells."""
    main = max(line, key=lambda span: len(span.text))
    line = [span for span in line if not _is_icon(span, main)]
    text = line[0].text
    for before, span in pairwise(line):
        labels = before is line[0] and (
            MARKER.fullmatch(text + " ") or _SECTION_NUMBER.fullmatch(text)
        )
        gap = (span.left - before.right) / span.size
        figures = gap > INDENT and before.text[-1].isdigit() and span.text[0].isdigit()
        if before.fixed and span.fixed:
            text += spaces(gap) or " "
        elif (gap > CELL_GAP or figures) and not (labels and len(line) == 2):
            text += "\t"
        elif gap > 0.1 or labels:
            text += " "
        text += span.text
    return replace(
        main,
        text=_tidied(text) or text,
        left=line[0].left,
        right=line[-1].right,
        bold=all(span.bold for span in line),
        fixed=all(span.fixed for span in line),
    )


def same_type(a: Span, b: Span) -> bool:
    return max(a.size, b.size) < LARGER * min(a.size, b.size)


def spaces(ems: float) -> str:
    """A gap in a fixed-width font."""
    return " " * min(round(ems / 0.6), MAX_SPACES)


def _tidied(text: str) -> str:
    *cells, last = _LEADER.split(text)
    text = "\t".join(cells if cells and _FORM_BOX.fullmatch(last) else [*cells, last])
    return _FRACTION.sub(lambda found: f" {normalize('NFKC', found[1])}/", text).strip()


def _is_icon(span: Span, main: Span) -> bool:
    """Whether `span` is the lettering of a picture that the text flows around."""
    if span.right >= main.left - INDENT * main.size / 2:
        return False
    if span.text in _ICONS and span.size != main.size and main.text[0].isalpha():
        return True
    word = span.text == "!" or (span.text.isupper() and span.text.isalpha() and len(span.text) > 2)
    return word and abs(span.y - main.y) > 0.1 and not same_type(span, main)
