"""Where lines were wrapped, and so which of them make one block."""

import re
from typing import NamedTuple, Self

from quoth.readers.layout import (
    DEFINITION,
    ENDS,
    HASHES,
    MARKER,
    NOTICE,
    OPTION,
    RULE,
    TITLE_LENGTH,
    closes,
    ends_sentence,
)

FULL = 0.8  # of that width: a line that the next word would take past this was wrapped
_WIDTHS = range(28, 135)  # of the longest line in hard-wrapped text
_WORD = 6  # characters, with its space

_PLAIN_START = re.compile(r"(?!Step )(?:[^\W\d_a-z]|[\"“'])[^:–—\-\n]{0,45}+(?![:–—]|- )")
_LABELLED = re.compile(rf"[\W\d_]|{MARKER.pattern}|{DEFINITION.pattern}|{NOTICE.pattern}")
_ODD_LINE = re.compile(r"\n(?:[^A-Za-z\d\"“(]|\(?(?:\d++|[a-z]|[ivx]++)[.)] |Step \d)")


class Line(NamedTuple):
    """A line without the white space around it."""

    text: str
    start: int
    end: int
    indent: int


def lines_of(chunk: str, start: int) -> list[Line]:
    lines = []
    for raw in chunk.split("\n"):
        if text := raw.strip():
            margin = len(raw) - len(raw.lstrip())
            indent = margin + 7 * raw.count("\t", 0, margin)
            lines.append(Line(text, start + margin, start + margin + len(text), indent))
        start += len(raw) + 1
    return lines


def is_paragraph(chunk: str) -> bool:
    """A quick test that most ordinary paragraphs pass, and nothing else does."""
    if "\n" not in chunk:
        if not (len(chunk) > TITLE_LENGTH or chunk.endswith(ENDS)):
            return False
        return bool(_PLAIN_START.match(chunk)) or not _LABELLED.match(chunk)
    if not _PLAIN_START.match(chunk) or _ODD_LINE.search(chunk) or not ends_sentence(chunk):
        return False
    lengths = list(map(len, chunk.split("\n")))
    width = max(lengths)
    return (
        width in _WIDTHS
        and min(lengths[:-1]) + _WORD >= FULL * width
        and chunk.count(".\n") * 2 < len(lengths)
    )


class Wrap(NamedTuple):
    """How the lines between two blank lines are broken."""

    width: int  # where they were wrapped; 0 if they were not
    is_list: bool  # whether each is an entry, as in a recipe's ingredients

    @classmethod
    def of(cls, lines: list[Line]) -> Self:
        if len(lines) < 2:
            return cls(0, False)
        width = max(line.indent + len(line.text) for line in lines)
        open_ended = [at for at, line in enumerate(lines[:-1]) if not ends_sentence(line.text)]
        full = sum(_is_full(lines[at], lines[at + 1], width) for at in open_ended)
        ragged = len(open_ended) - full
        counted = sum(line.text[0].isnumeric() for line in lines)
        is_list = (
            len(lines) >= 3
            and lines[-1].end - lines[0].start < TITLE_LENGTH * len(lines)
            and 2 * len(open_ended) > len(lines)
            and (2 * counted >= len(lines) or (ragged >= full and not closes(lines[-1].text)))
            and all(line.indent == lines[0].indent for line in lines)
            and not any(MARKER.match(line.text) or OPTION.match(line.text) for line in lines)
            and not all(DEFINITION.match(line.text) for line in lines)
        )
        return cls(width if full and not is_list else 0, is_list)

    def last_line(self, lines: list[Line], at: int, *, hanging: bool) -> int:
        """Where the block that starts at `at` ends. Deeper lines continue a `hanging` one."""
        first = lines[at]
        while at + 1 < len(lines) and not self.is_list:
            line, following = lines[at], lines[at + 1]
            hangs = hanging and following.indent > first.indent
            if _starts_block(line, following, first, self.width):
                break
            if not hangs and not self._continues(line, following, hanging):
                break
            at += 1
        return at

    def _continues(self, line: Line, following: Line, hanging: bool) -> bool:
        if hanging and DEFINITION.match(following.text):
            return False
        if line.text.endswith(":") and following.indent > line.indent:
            return False
        if self.width and _is_full(line, following, self.width):
            return True
        opener = following.text[0]
        runs_on = (
            opener.islower()
            or (opener.isdigit() and len(line.text) > TITLE_LENGTH)
            or line.text.endswith((",", "，", "、"))
        )
        return runs_on and not line.text.endswith(ENDS)


def _is_full(line: Line, following: Line, width: int) -> bool:
    word = following.text[:width].partition(" ")[0]
    return width in _WIDTHS and line.indent + len(line.text) + 1 + len(word) >= FULL * width


def _starts_block(line: Line, following: Line, first: Line, width: int) -> bool:
    text = following.text
    if text.startswith((">", "```", "~~~", "$ ", "|")) or RULE.fullmatch(text):
        return True
    if HASHES.match(text) or (OPTION.match(text) and OPTION.match(first.text)):
        return True
    marker = MARKER.match(text)
    if marker is None:
        return False
    # A wrapped sentence may happen to put "12." at the start of a line.
    wrapped = width and _is_full(line, following, width) and not closes(line.text)
    return not (wrapped and marker["number"] not in (None, "1") and not MARKER.match(first.text))
