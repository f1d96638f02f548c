"""What the layout of plain text says: where lines were wrapped, and what a line looks like."""

import re
from typing import NamedTuple, Self

from quoth.document import Notice

RULE = re.compile(r"([-=~^*_+#])(?: ?\1){2,}+|\|?[-=:+| ]{3,}+")
HASHES = re.compile(r"(#{1,6})[ \t\xa0]++(?=\S)")
MARKER = re.compile(
    r"(?:[-*+–][ \t\xa0]++(?:\[[ xX]\] )?|[•◦▪‣●·][ \t\xa0]*+"
    r"|(?:\(|(?i:step) )?(?P<number>\d{1,3}|[a-z]|[ivx]{2,4})"
    r"(?:[.)][ \t\xa0]++|(?<=[pP] \d):[ \t]++|(?<=[pP] \d\d):[ \t]++|(?<=\d)[、．）](?!\d)))(?=\S)"
)
OPTION = re.compile(r"(--?[A-Za-z0-9?]\S{0,300}+(?: \S{1,300}+){0,5})(?:[ \t]{2,}+|\t|$)")
_LABELS = r"(?!(?i:note|warning|caution|important|tip|edit|update|example|step \d+|p\.?s\.?):)"
_DEFINITION = _LABELS + r"(\w[\w/()'’+-]{0,30}+(?: [\w/()'’+-]{1,30}+){0,3})(?::| [-–—]) ++(?=\S)"
DEFINITION = re.compile(_DEFINITION)
# Three entries in a row, each of a few lines at most. Fewer are sentences with colons.
_GLOSSARY = re.compile(rf"(?:{_DEFINITION}(?:[^\n]++\n){{1,4}}?\s*+){{2}}{_DEFINITION}")
_NOTICE = re.compile(
    r"(?=[A-Za-z]{3,9}+[:!\n])(?i:(note|tip|hint)|warning|caution|danger|important)[:!\n]"
)
_NUMBERED_PART = re.compile(r"(?:Method|Option|Part|Chapter) \w{1,5}(?::| [-–—]) +(?=\S)")
_SECTION = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,5})[.)]? ++(?=[^\W\d])")
_NEXT_LINES = re.compile(r"\s*+([^\n]{1,200})[^\n]*+\s*+([^\n]{0,200})")
_PLAIN_START = re.compile(r"(?!Step )(?:[^\W\d_a-z]|[\"“'])[^:–—\-\n]{0,45}+(?![:–—]|- )")
_LABELLED = re.compile(rf"[\W\d_]|{MARKER.pattern}|{_DEFINITION}|{_NOTICE.pattern}")
_UNFINISHED = frozenset("a an the is are was say of and or that like".split())
_MID_SENTENCE = re.compile(r"[a-z]{3}[.!?] ")
_ODD_LINE = re.compile(r"\n(?:[^A-Za-z\d\"“(]|\(?(?:\d++|[a-z]|[ivx]++)[.)] |Step \d)")
_CODE_SIGNS = re.compile(r"[{};=\\|]|\w\(|\w_\w|\s--?[a-z]|[/.]\w+/|\w\.\w")

_STOPS = tuple(".!?。！？…।؟")
_ENDS = (":", *_STOPS)
_CLOSERS = "\"'”’)]»」』*_"
_TITLE_LENGTH, _TITLE_WORDS = 80, 10
_WORDS_ONLY = re.compile(rf"[A-Z][A-Za-z]*+(?: [A-Za-z]++){{0,{_TITLE_WORDS - 1}}}+")
_LONG_LINE = re.compile(rf"\s*+(?!{_NUMBERED_PART.pattern}).{{{_TITLE_LENGTH}}} ?\S")
_WIDTHS = range(28, 135)  # of the longest line in hard-wrapped text
_WORD = 6  # characters, with its space
_FULL = 0.8  # of that width: a line that the next word would take past this was wrapped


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


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_STOPS)


def is_unfinished(text: str) -> bool:
    """Whether the last word is one that more must follow."""
    return text.rpartition(" ")[2] in _UNFINISHED


def is_paragraph(chunk: str) -> bool:
    """A quick test that most ordinary paragraphs pass, and nothing else does."""
    if "\n" not in chunk:
        if not (len(chunk) > _TITLE_LENGTH or chunk.endswith(_ENDS)):
            return False
        return bool(_PLAIN_START.match(chunk)) or not _LABELLED.match(chunk)
    if not _PLAIN_START.match(chunk) or _ODD_LINE.search(chunk) or not ends_sentence(chunk):
        return False
    lengths = list(map(len, chunk.split("\n")))
    width = max(lengths)
    return (
        width in _WIDTHS
        and min(lengths[:-1]) + _WORD >= _FULL * width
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
            and lines[-1].end - lines[0].start < _TITLE_LENGTH * len(lines)
            and 2 * len(open_ended) > len(lines)
            and (2 * counted >= len(lines) or (ragged >= full and not _closes(lines[-1].text)))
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
            or (opener.isdigit() and len(line.text) > _TITLE_LENGTH)
            or line.text.endswith((",", "，", "、"))
        )
        return runs_on and not line.text.endswith(_ENDS)


def _closes(text: str) -> bool:
    return ends_sentence(text) or text.endswith(":")


def _is_full(line: Line, following: Line, width: int) -> bool:
    word = following.text[:width].partition(" ")[0]
    return width in _WIDTHS and line.indent + len(line.text) + 1 + len(word) >= _FULL * width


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
    wrapped = width and _is_full(line, following, width) and not _closes(line.text)
    return not (wrapped and marker["number"] not in (None, "1") and not MARKER.match(first.text))


def underlines(rule: Line, line: Line) -> bool:
    text = rule.text
    is_rule = len(text) >= 3 and text[0] in "=-~^*+#" and not text.strip(text[0])
    return is_rule and (2 * len(text) >= len(line.text) or not ends_sentence(line.text))


def _is_title(text: str) -> bool:
    if part := _NUMBERED_PART.match(text):
        text = text[part.end() :]
    return (
        len(text) <= _TITLE_LENGTH
        and text.count(" ") < _TITLE_WORDS
        and text[0].isalpha()
        and not text[0].islower()
        and not ends_sentence(text)
        and not text.endswith((":", ",", ";", "：", "，", "-"))
        and not _CODE_SIGNS.search(text)
        and not _MID_SENTENCE.search(text)
        and not is_unfinished(text)
        and not DEFINITION.match(text)
    )


def is_bare_title(line: str, text: str, end: int) -> bool:
    """A quick test that most titles pass, and nothing else does. `line` stands alone in `text`."""
    return bool(
        len(line) <= _TITLE_LENGTH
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
        wrapped = len(line.text) + len(following.partition(" ")[0]) >= _FULL * len(following)
        has_body = following[0].isupper() and (_closes(following) or len(following) > 50)
        is_title = MARKER.match(following) or (has_body and not wrapped) or line.text.isupper()
        return (
            depth if is_title and (lines[1].indent <= line.indent or line.text.isupper()) else None
        )
    # Several short lines in a row are a list or an address.
    return None if _is_title(following) and (not after or _is_title(after)) else depth


def is_term(lines: list[Line], at: int) -> bool:
    """Whether a short line has its description indented right below it."""
    line = lines[at]
    if line.text.endswith("::") and line.text.strip(": ") and at + 1 < len(lines):  # AsciiDoc
        return True
    return (
        at + 1 < len(lines)
        and lines[at + 1].indent >= line.indent + 2
        and len(line.text) <= _TITLE_LENGTH / 2
        and not _closes(line.text)
        and not line.text.endswith(("{", ",", "("))
        and not MARKER.match(lines[at + 1].text)
    )


def opens_glossary(text: str, start: int) -> bool:
    return _GLOSSARY.match(text, start) is not None


def is_code(text: str, indent: int) -> bool:
    """Whether indented lines are code, and not indented prose, a list or a table of options."""
    sample = text.lstrip()[:400]
    if MARKER.match(sample) or OPTION.match(sample.partition("\n")[0]):
        return False
    words = len(sample.split())
    signs = len(_CODE_SIGNS.findall(sample))
    if sample[0].isupper() and (_closes(text) or words > 12):
        return 2 * signs > words
    return 8 * signs > words or (indent >= 4 and not ends_sentence(text))


def notice_of(text: str) -> Notice:
    label = _NOTICE.match(text)
    return "" if label is None else "note" if label[1] else "warning"
