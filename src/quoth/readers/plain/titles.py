"""Tells the lines that name what follows them: titles, and terms above their descriptions."""

import re

from quoth.readers.layout import (
    CODE_SIGNS,
    DEFINITION,
    MARKER,
    TITLE_LENGTH,
    closes,
    ends_sentence,
    is_unfinished,
)
from quoth.readers.plain.wrapping import FULL, Line

_TITLE_WORDS = 10

_NUMBERED_PART = re.compile(r"(?:Method|Option|Part|Chapter) \w{1,5}(?::| [-–—]) +(?=\S)")
_SECTION = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,5})[.)]? ++(?=[^\W\d])")
_NEXT_LINES = re.compile(r"\s*+([^\n]{1,200})[^\n]*+\s*+([^\n]{0,200})")
_MID_SENTENCE = re.compile(r"[a-z]{3}[.!?] ")
_WORDS_ONLY = re.compile(rf"[A-Z][A-Za-z]*+(?: [A-Za-z]++){{0,{_TITLE_WORDS - 1}}}+")
_LONG_LINE = re.compile(rf"\s*+(?!{_NUMBERED_PART.pattern}).{{{TITLE_LENGTH}}} ?\S")


def underlines(rule: Line, line: Line) -> bool:
    text = rule.text
    is_rule = len(text) >= 3 and text[0] in "=-~^*+#" and not text.strip(text[0])
    return is_rule and (2 * len(text) >= len(line.text) or not ends_sentence(line.text))


def is_bare_title(line: str, text: str, end: int) -> bool:
    """A quick test that most titles pass, and nothing else does. `line` stands alone in `text`."""
    return bool(
        len(line) <= TITLE_LENGTH
        and _WORDS_ONLY.fullmatch(line)
        and not is_unfinished(line)
        and _LONG_LINE.match(text, end)
    )


def title_depth(lines: list[Line], text: str) -> int | None:
    """If the first line is a title with nothing to mark it, the parts in its number (or 0)."""
    line = lines[0]
    number = _SECTION.match(line.text)
    if line.indent > 1 or not _is_title(line.text[number.end() if number else 0 :]):
        return None
    ahead = _NEXT_LINES.match(text, line.end)
    if ahead is None:
        return None
    following, after = ahead[1].rstrip(), ahead[2].rstrip()
    depth = number[1].count(".") + 1 if number else 0
    if depth == 1 and (MARKER.match(following) or not MARKER.match(line.text) or len(lines) > 1):
        return None
    if len(lines) > 1:
        wrapped = len(line.text) + len(following.partition(" ")[0]) >= FULL * len(following)
        has_body = following[0].isupper() and (closes(following) or len(following) > 50)
        is_title = MARKER.match(following) or (has_body and not wrapped) or line.text.isupper()
        return (
            depth if is_title and (lines[1].indent <= line.indent or line.text.isupper()) else None
        )
    # Several short lines in a row are a list or an address.
    return None if _is_title(following) and (not after or _is_title(after)) else depth


def _is_title(text: str) -> bool:
    if part := _NUMBERED_PART.match(text):
        text = text[part.end() :]
    return (
        len(text) <= TITLE_LENGTH
        and text.count(" ") < _TITLE_WORDS
        and text[0].isalpha()
        and not text[0].islower()
        and not ends_sentence(text)
        and not text.endswith((":", ",", ";", "：", "，", "-"))
        and not CODE_SIGNS.search(text)
        and not _MID_SENTENCE.search(text)
        and not is_unfinished(text)
        and not DEFINITION.match(text)
    )


def is_term(lines: list[Line], at: int) -> bool:
    """Whether a short line has its description indented right below it."""
    line = lines[at]
    if line.text.endswith("::") and line.text.strip(": ") and at + 1 < len(lines):  # AsciiDoc
        return True
    return (
        at + 1 < len(lines)
        and lines[at + 1].indent >= line.indent + 2
        and len(line.text) <= TITLE_LENGTH / 2
        and not closes(line.text)
        and not line.text.endswith(("{", ",", "("))
        and not MARKER.match(lines[at + 1].text)
    )
