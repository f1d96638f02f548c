"""Finds the sentences of a block.

sentencex decides the boundaries. It reads a masked copy of the text, of the same length, in which
whatever would mislead it is replaced by letters.
"""

import re
from itertools import groupby

from sentencex import segment

from quoth.document import Document

_WINDOW = 3000  # characters; sentencex takes quadratic time on longer text
_THAI_SENTENCE = re.compile(r".{160,}?[\u0e00-\u0e7f]\s+(?=[\u0e00-\u0e7f])|.+", re.DOTALL)
_ASCII = bytes(range(128))
_HIDDEN_IN_CODE = str.maketrans(dict.fromkeys(".?!\"'()[]{}", "x"))

_NEVER_LAST = "approx appr resp incl excl esp cf viz vs e.g i.e a.k.a w.r.t".split()
_SOMETIMES_LAST = """a.m p.m avg ch chap deg doz ed eds eq est figs gal govt hrs lbs lg max mins
misc para pkg refs secs sect sm sp spp syn tbs tbsp temp tsp var vol""".split()


def _after(abbreviations: list[str]) -> str:
    """Holds after one of these and its dot. Words of one length share a look-behind."""
    lengths = groupby(sorted(abbreviations, key=len), len)
    return "|".join(rf"(?<=\b(?i:{'|'.join(map(re.escape, same))})\.)" for _, same in lengths)


# The last character of each match misleads. A search skips quickly to one literal mark.
_MISLEADING = {
    mark: re.compile(f"{re.escape(mark)}(?:{pattern}\n)", re.VERBOSE)
    for mark, pattern in {
        "?": r"""(?=\s[a-z])(?<=[\s"'(]\?)  # a question mark that is being talked about""",
        '"': r"""(?<=\d")(?=[\sx,)])  # inches""",
        ":": r"-?\((?!\w) | (?<=\s:)\) | -\)  # emoticons",
        ";": r"-?\((?!\w) | (?<=\s;)\) | -\)",
        ".": rf"""
          (?=\s+[a-z\d(]) (?:{_after(_SOMETIMES_LAST)}|(?<=\d\sin\.)|(?<=\s\.)|(?<=[.)]\)\.\.))
        | (?<!\w{{{max(map(len, _NEVER_LAST)) + 1}}}\.) (?:{_after(_NEVER_LAST)})
        | (?<=\w\.)\.\.(?=\w)                                              # BEGIN...END
        | (?=\w) (?: (?<=[\s(*"']\.)                                       # a file suffix
                   | (?<=\w\w\.)(?=[A-Z]\w*[_(.]\w|[A-Z][a-z\d]*[A-Z(_]) )  # a dotted name""",
        "\n": r"(?=\n)",
    }.items()
}
# sentencex panics on white space of more than one byte, and cannot take a lone surrogate.
_UNSAFE = re.compile("[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ud800-\udfff]")


def masked(document: Document) -> str:
    """The text to give `split_sentences`."""
    text = document.text
    for sign, pattern in _MISLEADING.items():
        if sign in text:
            text = pattern.sub(_disguised, text)
    text = text.replace("\r", " ")
    # Listing the characters beyond ASCII is much quicker than searching the whole text.
    if not text.isascii() and _UNSAFE.search(_beyond_ascii(text)):
        text = _UNSAFE.sub(lambda found: " " if found[0].isspace() else "x", text)
    parts: list[str] = []
    done = 0
    for mark in document.marks:
        if mark.kind == "code" and mark.start >= done:
            parts += (
                text[done : mark.start],
                text[mark.start : mark.end].translate(_HIDDEN_IN_CODE),
            )
            done = mark.end
    return "".join((*parts, text[done:]))


def _disguised(found: re.Match[str]) -> str:
    return " " if found[0] == "\n" else f"{found[0][:-1]}x"


def _beyond_ascii(text: str) -> str:
    data = text.encode(errors="surrogatepass").translate(None, _ASCII)
    return data.decode(errors="surrogatepass")


def split_sentences(mask: str, start: int, end: int, language: str) -> list[int]:
    """Where each sentence between two offsets starts and ends, without white space around it."""
    bounds: list[int] = []
    for piece in _pieces(mask, start, end, language):
        if size := len(piece.rstrip()):
            bounds += (start + len(piece) - len(piece.lstrip()), start + size)
        start += len(piece)
    return bounds


def _pieces(mask: str, start: int, end: int, language: str) -> list[str]:
    """Consecutive pieces that add up to `mask[start:end]`."""
    pieces: list[str] = []
    while end - start > _WINDOW:
        window = mask[start : start + _WINDOW]
        # The last piece may be cut short, so the next window starts with it.
        whole = _segment(window, language)[:-1] or [_up_to_last_break(window)]
        pieces += whole
        start += sum(map(len, whole))
    return pieces + _segment(mask[start:end], language)


def _segment(text: str, language: str) -> list[str]:
    if language == "th":  # Thai has no full stop: a space ends a clause or a sentence
        return _THAI_SENTENCE.findall(text)
    return segment(language, text)


def _up_to_last_break(text: str) -> str:
    return text[: text.rfind("\n") + 1 or text.rfind(" ") + 1 or None]
