"""Plain text. The text is kept exactly as given, and blocks are placed over it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from quoth.document import Block, BlockKind, Document, Notice
from quoth.readers import layout
from quoth.readers.builder import Builder
from quoth.readers.file import File
from quoth.readers.plain import titles
from quoth.readers.plain.wrapping import Line, Wrap, is_paragraph, lines_of

_GAP = re.compile(r"\n(?:[^\S\n]*+\n)++")
_FENCE = re.compile(r"`{3,}+[^`]*+|~~~[\w ]{0,20}")
_FENCE_END = {mark: re.compile(rf"\n[ \t]*+{mark}{{3,}}+[ \t]*+(?=\n|\Z)") for mark in "`~"}
_LONGEST_HEADING = 180  # characters


class _Open(NamedTuple):
    """An item or a term that deeper lines still belong to."""

    indent: int
    block: int


class _Parser:
    def __init__(self, text: str) -> None:
        # A copy of the same length, so that offsets hold and only "\n" breaks a line.
        self.text = text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text
        self.builder = Builder()
        self.open: list[_Open] = []
        self.underlines: dict[str, int] = {}  # heading levels, in order of appearance
        self.level = 0  # of the last heading that states its level
        self.in_glossary = False
        self.unclosed: set[str] = set()  # fence marks that the rest of the text lacks
        self.counted = 0
        self.line = 1

    def run(self) -> None:
        """Most text is paragraphs and titles of one line each, so those take the shortest way."""
        text, builder, blocks = self.text, self.builder, self.builder.blocks
        start = 1 if text.startswith("\ufeff") else 0
        size, line = len(text), 1
        paragraph = BlockKind.PARAGRAPH
        while start < size:
            end = text.find("\n", start)
            gap = _GAP.match(text, end) if end >= 0 else None
            is_one_line = gap or end < 0
            gap = gap if is_one_line else _GAP.search(text, end)
            end, following = gap.span() if gap else (size, size)
            chunk = text[start:end].rstrip()
            stop = start + len(chunk)
            if not self.open and is_paragraph(chunk):
                self.in_glossary = False
                blocks.append(Block(paragraph, start, stop, builder.heading, line=line))
            elif is_one_line and titles.is_bare_title(chunk, text, stop):
                self.line, self.counted = line, start
                self.open_section(start, stop, self.unstated_level(0))
            else:
                self.line, self.counted = line, start
                following = max(following, self.read_chunk(start, chunk))
            line += (
                2 if is_one_line and following == end + 2 else text.count("\n", start, following)
            )
            start = following

    def read_chunk(self, start: int, chunk: str) -> int:
        """Place the lines between two blank lines. Returns how far a fence read past them."""
        lines = lines_of(chunk, start)
        wrap = Wrap.of(lines)
        at = reached = 0
        while at < len(lines):
            line = lines[at]
            if line.start < reached:
                at += 1
            elif _FENCE.fullmatch(line.text):
                reached = self.fence(line)
            else:
                at += self.heading(lines, at) or self.body(lines, at, wrap)
        return reached

    def place(self, kind: BlockKind, start: int, end: int, **fields: Any) -> int:
        self.line += self.text.count("\n", self.counted, start)
        self.counted = start
        parent = self.open[-1].block if self.open else None
        return self.builder.place(kind, start, end, parent=parent, line=self.line, **fields)

    def close(self, indent: int) -> int:
        """Leave what a line at `indent` is not under. Returns the outermost such block, or -1."""
        closed = -1
        while self.open and self.open[-1].indent >= indent:
            closed = self.open.pop().block
        return closed

    def fence(self, line: Line) -> int:
        mark = line.text[0]
        closing = None if mark in self.unclosed else _FENCE_END[mark].search(self.text, line.end)
        if closing is None:
            self.unclosed.add(mark)
            return line.end
        code = self.text[line.end : closing.start()].rstrip()
        if code:
            first = code.rfind("\n", 0, len(code) - len(code.lstrip())) + 1
            self.place(BlockKind.CODE, line.end + first, line.end + len(code))
        return closing.end()

    def heading(self, lines: list[Line], at: int) -> int:
        """Place a heading or pass a rule, if one is at `at`. Returns the lines used."""
        line = lines[at]
        if layout.RULE.fullmatch(line.text):
            return 1
        if len(line.text) > _LONGEST_HEADING:
            return 0
        start, end, used = line.start, line.end, 1
        if at + 1 < len(lines) and titles.underlines(lines[at + 1], line):
            overlined = at > 0 and lines[at - 1].text == lines[at + 1].text
            style = lines[at + 1].text[0] * (1 + overlined)
            level = self.level = self.underlines.setdefault(style, len(self.underlines) + 1)
            used = 2
        elif line.indent == 0 and (hashes := layout.HASHES.match(line.text)):
            level = self.level = len(hashes[1])
            start, end = start + hashes.end(), start + len(line.text.rstrip("# "))
        elif at == 0 and (depth := titles.title_depth(lines, self.text)) is not None:
            level = self.unstated_level(depth)
        else:
            return 0
        self.open_section(start, end, level)
        return used

    def unstated_level(self, depth: int) -> int:
        return max(self.level, 1) + (depth or 1) if self.builder.blocks else 1

    def open_section(self, start: int, end: int, level: int) -> None:
        self.open.clear()
        self.in_glossary = False
        if start < end:
            self.place(BlockKind.HEADING, start, end, level=level)

    def body(self, lines: list[Line], at: int, wrap: Wrap) -> int:
        """Place the block that starts at `at`. Returns the lines used."""
        line = lines[at]
        closed = self.close(line.indent)
        if line.text[0] == ">" and not line.text.startswith(">>> "):
            return self.quoted(lines, at)
        if line.text[0] == "|" == line.text[-1] and line.text.strip("|-:+= "):
            row = line.text.strip("| ")
            start = line.start + line.text.index(row)
            self.place(BlockKind.ROW, start, start + len(row))
            return 1
        if used := self.code(lines, at):
            return used
        marker = layout.MARKER.match(line.text)
        if marker or (wrap.is_list and not line.text.endswith(":")):
            last = wrap.last_line(lines, at, hanging=True)
            self.item(line, lines[last].end, marker, closed)
            return last - at + 1
        return self.entry(lines, at, wrap, closed)

    def item(self, line: Line, end: int, marker: re.Match[str] | None, previous: int) -> None:
        blocks = self.builder.blocks
        ordered = bool(marker and marker["number"])
        first = len(blocks)
        if previous >= 0 and blocks[previous].kind is BlockKind.ITEM:
            restarts = marker is not None and marker["number"] == "1"
            if blocks[previous].ordered == ordered and not restarts:
                first = blocks[previous].list_start
        start = line.start + (marker.end() if marker else 0)
        index = self.place(BlockKind.ITEM, start, end, list_start=first, ordered=ordered)
        self.open.append(_Open(line.indent, index))

    def quoted(self, lines: list[Line], at: int) -> int:
        words, last = lines[at].text.lstrip("> "), at
        if not words.strip():
            return 1
        while last + 1 < len(lines) and lines[last + 1].text[0] == ">":
            last += 1
        self.place(BlockKind.QUOTED, lines[at].end - len(words), lines[last].end)
        return last - at + 1

    def code(self, lines: list[Line], at: int) -> int:
        line, blocks = lines[at], self.builder.blocks
        prompt = line.text.startswith(("$ ", ">>> "))
        margin = self.open[-1].indent if self.open else 0
        if not prompt and (at > 0 or line.indent - margin < 2):
            return 0
        last = at
        while last + 1 < len(lines) and lines[last + 1].indent >= line.indent:
            last += 1
        start, end = self.text.rfind("\n", 0, line.start) + 1, lines[last].end
        if not prompt and not layout.is_code(self.text[start:end], line.indent - margin):
            return 0
        above = blocks[-1] if blocks else None
        if above and above.kind is BlockKind.CODE and self.text[above.end : start].isspace():
            blocks[-1] = replace(above, end=end)
        else:
            self.place(BlockKind.CODE, max(start, line.start - line.indent), end)
        return last - at + 1

    def term(self, line: Line, end: int, previous: int) -> None:
        blocks = self.builder.blocks
        if previous == len(blocks) - 1 >= 0 and blocks[previous].kind is BlockKind.TERM:
            blocks[previous] = replace(blocks[previous], end=end)  # two names for one thing
        else:
            previous = self.place(BlockKind.TERM, line.start, end)
        self.open.append(_Open(line.indent, previous))

    def entry(self, lines: list[Line], at: int, wrap: Wrap, previous: int) -> int:
        """Place a paragraph, with the term that it describes if it has one."""
        line = lines[at]
        term = layout.OPTION.match(line.text.removesuffix("::"))
        if term is None and (term := layout.DEFINITION.match(line.text)):
            if not (self.in_glossary or layout.opens_glossary(self.text, line.start)):
                term = None
            self.in_glossary = term is not None
        start = line.start
        if term or titles.is_term(lines, at):
            self.term(
                line, start + len(term[1] if term else line.text.removesuffix("::")), previous
            )
            if term is None or not line.text[term.end() :].strip(":"):
                return 1
            start += term.end()
        last = wrap.last_line(lines, at, hanging=term is not None)
        notice: Notice = layout.notice_of(line.text)
        self.place(BlockKind.PARAGRAPH, start, lines[last].end, notice=notice)
        return last - at + 1


def blocks_of(text: str) -> tuple[Block, ...]:
    """The structure that the layout of `text` shows."""
    parser = _Parser(text)
    parser.run()
    return tuple(parser.builder.blocks)


def parse(text: str, **fields: Any) -> Document:
    """`text`, untouched, with its blocks. `fields` are `Document`'s."""
    return Document(text=text, blocks=blocks_of(text), **fields)


def read(file: File) -> Iterator[Document]:
    yield file.titled(parse(file.text(), id=file.name, path=file.name))
