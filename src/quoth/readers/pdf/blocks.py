"""Tells headings, terms, items, code and table rows among a PDF's paragraphs."""

import re
from itertools import pairwise, zip_longest
from typing import Any

from quoth.document import BlockKind, Document
from quoth.readers.outline import Outline
from quoth.readers.pdf.hyphens import Joiner
from quoth.readers.pdf.layout import Line, body_size
from quoth.readers.pdf.lines import INDENT, LARGER, merged, same_type, spaces
from quoth.readers.pdf.paragraphs import Paragraph, paragraphs_of

MAX_DESCRIPTION_INDENT = 8  # in ems; text further in is centred
HEADING_WORDS = 20

_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.!?]) (?=[A-Z])|(?<=[。！？])")


def build(columns: list[list[Line]], title: str, **fields: Any) -> Document:
    """The document that `columns` make. Without a `title`, a heading on page one is taken."""
    lines = [[merged(line) for line in column] for column in columns]
    spans = [span for column in lines for span in column]
    if sum(span.fixed for span in spans) > 0.9 * len(spans):
        for span in spans:  # a typescript, not a listing
            span.fixed = False
    paragraphs = paragraphs_of(lines)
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


def _style(paragraph: Paragraph) -> tuple[int, bool]:
    return round(paragraph.last.size), paragraph.last.bold


def _is_term(paragraph: Paragraph, following: Paragraph) -> bool:
    """Whether this is one line, such as an option, with its description indented below it."""
    term, below = paragraph.last, following.lines[0]
    if len(paragraph.lines) > 1 or paragraph.row or following.row or following.marker:
        return False
    # All of a description is indented, where a paragraph indents only its first line.
    shift = (min(line.left for line in following.lines) - term.left) / term.size
    plain = not (below.fixed or below.bold) and same_type(term, below)
    return (term.fixed or term.bold) and plain and 2 * INDENT < shift < MAX_DESCRIPTION_INDENT


def _is_heading(paragraph: Paragraph, body: float) -> bool:
    lines, last = paragraph.lines, paragraph.last
    if paragraph.row or last.fixed or len(lines) > 4 or last.text.endswith((".", ",", ";")):
        return False
    text = " ".join(line.text for line in lines)
    if len(text.split()) > HEADING_WORDS or sum(map(str.isalpha, text)) < 2:
        return False
    bold = all(line.bold for line in lines) and last.size * LARGER > body
    bulleted = paragraph.marker and not paragraph.marker[0].isalnum()
    return not bulleted and (bold or last.size > LARGER * body)


def _add(outline: Outline, paragraph: Paragraph, joiner: Joiner) -> None:
    lines, first = paragraph.lines, paragraph.lines[0]
    indent = min(line.left for line in lines)
    if all(line.fixed for line in lines):
        text = "\n".join(spaces((s.left - indent) / s.size) + s.text for s in lines)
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
