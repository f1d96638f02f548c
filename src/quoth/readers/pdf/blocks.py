"""Gathers lines into paragraphs, and tells headings, items, code and table rows among them."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Any
from unicodedata import normalize

from msgspec.structs import replace

from quoth.document import BlockKind, Document
from quoth.readers.outline import MARKER, Outline
from quoth.readers.pdf.hyphens import Joiner
from quoth.readers.pdf.layout import Line, body_size
from quoth.readers.pdf.spans import Span

CELL_GAP = 2.0  # in ems; a wider gap within a line divides table cells
INDENT = 0.6  # in ems; the least shift that is meant
MAX_DESCRIPTION_INDENT = 8  # in ems; text further in is centred
PARAGRAPH_GAP = 1.15  # times the usual distance between lines
LARGER = 1.1  # type this much larger is another size
HEADING_WORDS = 20
MAX_SPACES = 200  # in a row; tiny type makes any gap seem wider
BOX_COLUMNS = 4  # how many columns back an interrupted sentence is looked for
FOOTNOTES = 6  # how many blocks may stand between a paragraph and its rest in the next column

_STOP = re.compile(r"[.!?:;。！？][\"'”’)\]]*$")
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.!?]) (?=[A-Z])|(?<=[。！？])")
_LEADER = re.compile(r" ?(?:\. ?){5,}")
# A form repeats a line's number after the dots that lead to the box for its amount.
_FORM_BOX = re.compile(r"\s{0,3}\d{1,2}[a-z]?\.[ .]{0,3}")
_FRACTION = re.compile(r"(?<=\d)([¹²³⁴-⁹]) ?[/⁄] ?(?=\d)")
_ICONS = ("TIP", "CAUTION", "NOTE", "WARNING")
_SECTION_NUMBER = re.compile(r"(?:\d+\.)*\d+\.?|[A-Z]\.[\d.]*")


@dataclass
class _Paragraph:
    lines: list[Span]
    row: bool
    marker: str

    @property
    def last(self) -> Span:
        return self.lines[-1]


def build(columns: list[list[Line]], title: str, **fields: Any) -> Document:
    """The document that `columns` make. Without a `title`, a heading on page one is taken."""
    merged = [[_merge(line) for line in column] for column in columns]
    spans = [span for column in merged for span in column]
    if sum(span.fixed for span in spans) > 0.9 * len(spans):
        for span in spans:  # a typescript, not a listing
            span.fixed = False
    paragraphs = _paragraphs(merged)
    body = body_size(spans)
    joiner = Joiner(span.text for span in spans)
    outline = Outline(tolerance=INDENT * body)
    above: list[tuple[int, bool]] = []  # the styles of the open headings
    titles: dict[tuple[int, bool], str] = {}
    for paragraph, following in zip_longest(paragraphs, paragraphs[1:]):
        first = paragraph.lines[0]
        if following and _is_term(paragraph, following):
            outline.term(first.text, first.left, page=first.page)
        elif _is_heading(paragraph, body):
            text, style = joiner.join([s.text for s in paragraph.lines]), _style(paragraph)
            above = [*(other for other in above if other > style), style]
            outline.heading(text, len(above), page=first.page)
            if first.page == 1:
                titles.setdefault(style, text)
        else:
            _add(outline, paragraph, joiner)
    if titles and not title:
        title = titles[max(titles)]
    return outline.builder.document(title=title, **fields)


def _merge(line: Line) -> Span:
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
            text += _spaces(gap) or " "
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


def _spaces(ems: float) -> str:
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
    return word and abs(span.y - main.y) > 0.1 and not _same_type(span, main)


def _paragraphs(columns: list[list[Span]]) -> list[_Paragraph]:
    """Also makes each line's `left` its indent, and its `right` the room left at its end."""
    steps = Counter(round((b.y - a.y) / b.size, 1) for c in columns for a, b in pairwise(c))
    # The closest spacing that is common: in a list of one-line paragraphs, the commonest is not it.
    common = [
        s for s, count in steps.items() if 0.9 <= s <= 2.5 and 4 * count >= max(steps.values())
    ]
    leading = min(common, default=1.2) + 0.05
    found: list[_Paragraph] = []
    ends: list[_Paragraph] = []  # the last of each column
    for column in columns:
        margin = min(span.left for span in column)
        edge = sorted(span.right for span in column)[len(column) * 9 // 10]
        home = None
        for span in column:
            span.left, span.right = span.left - margin, edge - span.right
            if home is None:
                home = _left_open(found, span) or _interrupted(ends, span)
            elif not _continues(home, span, leading):
                home = None
            if home:
                home.lines.append(span)
            else:
                marker = None if span.fixed else MARKER.match(span.text)
                home = _Paragraph([span], "\t" in span.text, marker[0] if marker else "")
                found.append(home)
        ends += [home] if home else []
    return found


def _same_type(a: Span, b: Span) -> bool:
    return max(a.size, b.size) < LARGER * min(a.size, b.size)


def _is_short(line: Span, following: Span) -> bool:
    """Whether the next line's first word would have fitted on `line`."""
    word = min(len(following.text.partition(" ")[0]), 20)
    return line.right > (0.6 * word + 1.5) * line.size


def _left_open(found: list[_Paragraph], span: Span) -> _Paragraph | None:
    """The paragraph that a column's first line goes on with, looking past any footnotes."""
    if "\t" in span.text or MARKER.match(span.text):
        return None
    for paragraph in reversed(found[-FOOTNOTES:]):
        last = paragraph.last
        if _same_type(last, span):
            if paragraph.row or _STOP.search(last.text) or last.fixed or last.bold != span.bold:
                return None
            return paragraph if span.text[0].islower() or not _is_short(last, span) else None
        if last.size > span.size:
            break
    return None


def _interrupted(ends: list[_Paragraph], span: Span) -> _Paragraph | None:
    """The sentence that a column's first line finishes, where a box or a table came between."""
    if not span.text[0].islower() or span.fixed or "\t" in span.text or MARKER.match(span.text):
        return None
    for paragraph in reversed(ends[-BOX_COLUMNS:]):
        last = paragraph.last
        prose = not (paragraph.row or last.fixed or last.bold) and _same_type(last, span)
        near = span.page - last.page <= 1
        if prose and near and not _STOP.search(last.text) and not _is_short(last, span):
            return paragraph
    return None


def _continues(paragraph: _Paragraph, span: Span, leading: float) -> bool:
    """Whether `span` belongs to the paragraph straight above it."""
    last = paragraph.last
    if paragraph.row or "\t" in span.text:
        return False
    step = (span.y - last.y) / max(span.size, last.size)
    if span.fixed and all(line.fixed for line in paragraph.lines[:2]) and last.fixed:
        return step < 2.2 * leading
    short, lower = _is_short(last, span), span.text[0].islower()
    # Before a small letter, the full stop that ends a full line is an abbreviation's.
    stopped = _STOP.search(last.text) and (short or not lower)
    runs_on = lower and not stopped
    if step > PARAGRAPH_GAP * leading * (1.3 if runs_on and not short else 1):
        return False
    if marker := MARKER.match(span.text):
        # "…as on line\n12. Then" is a sentence's end, where a bullet is always an item.
        outdented = paragraph.marker and span.left <= paragraph.lines[0].left + INDENT * span.size
        if stopped or short or outdented or not marker["number"]:
            return False
    if last.fixed or span.fixed:
        return not (short or stopped)
    if not _same_type(last, span):
        return False
    shift = (span.left - last.left) / span.size
    if last.bold != span.bold:
        return not (stopped or short) or (runs_on and not (last.bold and shift > INDENT))
    hangs = paragraph.marker and len(paragraph.lines) == 1
    if shift > INDENT and not hangs and not span.bold:
        return not (stopped or short)
    return runs_on or not short or (span.bold and not stopped)


def _style(paragraph: _Paragraph) -> tuple[int, bool]:
    return round(paragraph.last.size), paragraph.last.bold


def _is_term(paragraph: _Paragraph, following: _Paragraph) -> bool:
    """Whether this is one line, such as an option, with its description indented below it."""
    term, below = paragraph.last, following.lines[0]
    if len(paragraph.lines) > 1 or paragraph.row or following.row or following.marker:
        return False
    # All of a description is indented, where a paragraph indents only its first line.
    shift = (min(line.left for line in following.lines) - term.left) / term.size
    plain = not (below.fixed or below.bold) and _same_type(term, below)
    return (term.fixed or term.bold) and plain and 2 * INDENT < shift < MAX_DESCRIPTION_INDENT


def _is_heading(paragraph: _Paragraph, body: float) -> bool:
    lines, last = paragraph.lines, paragraph.last
    if paragraph.row or last.fixed or len(lines) > 4 or last.text.endswith((".", ",", ";")):
        return False
    text = " ".join(line.text for line in lines)
    if len(text.split()) > HEADING_WORDS or sum(map(str.isalpha, text)) < 2:
        return False
    bold = all(line.bold for line in lines) and last.size * LARGER > body
    bulleted = paragraph.marker and not paragraph.marker[0].isalnum()
    return not bulleted and (bold or last.size > LARGER * body)


def _add(outline: Outline, paragraph: _Paragraph, joiner: Joiner) -> None:
    lines, first = paragraph.lines, paragraph.lines[0]
    indent = min(line.left for line in lines)
    if all(line.fixed for line in lines):
        text = "\n".join(_spaces((s.left - indent) / s.size) + s.text for s in lines)
        outline.block(BlockKind.CODE, text, indent, page=first.page)
        return
    if paragraph.row:
        text = " | ".join(filter(None, map(str.strip, first.text.split("\t"))))
        outline.block(BlockKind.ROW, text, indent, page=first.page)
        return
    text = joiner.join([line.text for line in lines])
    start, page = len(paragraph.marker), first.page
    # A block has one page, so a new block starts with the first sentence that begins on the next.
    cuts, length = [], 0
    for before, line in pairwise(lines):
        length += len(before.text) + (not before.text.endswith("-"))
        if line.page != before.page and (end := _SENTENCE_END.search(text, length)):
            cuts.append((end.end(), line.page))
    for cut, next_page in [*cuts, (len(text), 0)]:
        if part := text[start:cut].strip():
            if paragraph.marker and start == len(paragraph.marker):
                outline.item(part, first.left, paragraph.marker.strip(), page=page)
            else:
                inside = first.left + first.size if paragraph.marker else indent
                outline.block(BlockKind.PARAGRAPH, part, inside, page=page)
        start, page = max(start, cut), next_page
