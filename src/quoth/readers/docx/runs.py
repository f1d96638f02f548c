"""A Word paragraph's text and inline marks, with tracked changes accepted."""

import re
from xml.etree.ElementTree import Element

from quoth.document import Mark, MarkKind
from quoth.readers.docx.styles import Properties, Styles, attributes, properties
from quoth.readers.xml_stream import local

# Deleted or moved away, or a text box, whose paragraphs are read on their own.
_SKIPPED = frozenset({"pPr", "del", "moveFrom", "txbxContent"})
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_FIXED = re.compile(r"mono(?!type)|consol|menlo|courier", re.IGNORECASE)
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SPACES = re.compile(r" {2,}")


def _is_on(run: Properties, name: str) -> bool:
    return run.get(name, "0") not in ("0", "false", "off")


class Runs:
    """`links` maps relationship ids to addresses. `verbatim` keeps white space, for code."""

    def __init__(
        self, paragraph: Element, styles: Styles, links: dict[str, str], *, verbatim: bool = False
    ) -> None:
        self._styles, self._links, self._verbatim = styles, links, verbatim
        self._parts: list[str] = []
        self._length = 0
        self._marks: list[Mark] = []
        self._latest: dict[MarkKind, int] = {}
        self._walk(paragraph)
        self.text = "".join(self._parts).rstrip()

    def marks(self, start: int = 0) -> list[Mark]:
        """The marks of `text[start:]`."""
        clipped = ((m, max(m.start, start), min(m.end, len(self.text))) for m in self._marks)
        found = [Mark(m.kind, a - start, b - start, m.target) for m, a, b in clipped if a < b]
        return sorted(found, key=lambda mark: mark.start)

    def is_all(self, kind: MarkKind) -> bool:
        return any(m.kind == kind and m.start == 0 and m.end >= len(self.text) for m in self._marks)

    def _walk(self, element: Element) -> None:
        """Recursion is bounded by the limit on XML's nesting."""
        for child in element:
            name, start = local(child.tag), self._length
            if name == "r":
                self._run(child)
            elif name not in _SKIPPED:
                self._walk(child)
            if name == "hyperlink" and (link := self._links.get(attributes(child).get("id", ""))):
                self._marks.append(Mark("link", start, self._length, link))

    def _run(self, run: Element) -> None:
        text, own = "", {}
        for child in run:
            name = local(child.tag)
            if name == "rPr":
                own = properties(child)
            else:
                text += (child.text or "") if name == "t" else _CHARACTERS.get(name, "")
        style = self._styles[own.get("rStyle")] | own
        if not self._verbatim:
            text = _SPACES.sub(" ", text)
            if not self._parts or self._parts[-1][-1].isspace():
                text = text.lstrip()
        if not text or any(_is_on(style, name) for name in ("vanish", "strike", "dstrike")):
            return
        if style.get("vertAlign") == "superscript":
            text = text.translate(_SUPERSCRIPT)
        start = self._length
        self._parts.append(text)
        self._length += len(text)
        if _is_on(style, "b"):
            self._mark("strong", start)
        if _is_on(style, "i"):
            self._mark("emphasis", start)
        if _FIXED.search(style.get("ascii", "")):
            self._mark("code", start)

    def _mark(self, kind: MarkKind, start: int) -> None:
        """Word cuts runs at every edit, so a mark goes on from the run before."""
        index = self._latest.get(kind)
        if index is not None and self._marks[index].end == start:
            self._marks[index] = Mark(kind, self._marks[index].start, self._length)
        else:
            self._latest[kind] = len(self._marks)
            self._marks.append(Mark(kind, start, self._length))
