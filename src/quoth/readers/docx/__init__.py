"""Word documents: headings, lists both automatic and typed, tables, text boxes and footnotes."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from quoth.document import BlockKind, Document, Mark
from quoth.errors import ReadError
from quoth.readers.archive import Package, open_package
from quoth.readers.docx.runs import Runs
from quoth.readers.docx.styles import LEVELS, Numbering, Properties, Styles, number, properties
from quoth.readers.file import File
from quoth.readers.outline import MARKER, Outline
from quoth.readers.xml_stream import elements, local

INDENT_TOLERANCE = 180  # twips; an eighth of an inch
HEADING_WORDS = 12  # of a line that is a heading only by being bold
BROKEN_LINE_WORDS = 8  # a shorter line with no full stop is a label, not half of a sentence

_HEADING = re.compile(r"heading ([1-9])")
_CODE = re.compile(r"\b(code|preformatted|verbatim|listing)\b")
_CONTENTS = re.compile(r"toc \d|index \d|table of figures")


@dataclass
class _Paragraph:
    kind: BlockKind
    text: str
    marks: list[Mark]
    indent: int = 0
    level: int = 0
    marker: str = ""


def read(file: File) -> Iterator[Document]:
    with open_package(file.name, file.data(), "a Word document") as package:
        parts = _related(package, "")
        main = parts.get("officeDocument", "word/document.xml")
        parts |= _related(package, main)
        reader = _Reader(package, parts)
        with package.open(main) as stream:
            for root, element in elements(file.name, stream, depth=2):
                if local(root.tag) != "document":
                    raise ReadError(f"{file.name}: an Office file, but not a Word document")
                reader.add(element)
        reader.add_notes(package.optional_xml(parts.get(k, "")) for k in ("footnotes", "endnotes"))
        core = package.optional_xml(parts.get("core-properties", ""))
    if not reader.paragraphs and "image" in parts:
        raise ReadError(f"{file.name}: only pictures and no text; if it is scanned, run OCR first")
    yield _outline(reader.paragraphs).builder.document(
        id=file.name,
        path=file.name,
        title=reader.title or core.findtext("{*}title", "").strip(),
        author=core.findtext("{*}creator", "").strip(),
    )


def _related(package: Package, part: str) -> dict[str, str]:
    """What `part` refers to: other parts by their type, and outside addresses by their id."""
    folder, name = posixpath.split(part)
    found = {}
    for relation in package.optional_xml(posixpath.join(folder, "_rels", f"{name}.rels")):
        target = relation.get("Target", "")
        if relation.get("TargetMode") == "External":
            found[relation.get("Id", "")] = target
        else:
            path = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            found[posixpath.basename(relation.get("Type", ""))] = path
    return found


class _Reader:
    def __init__(self, package: Package, parts: dict[str, str]) -> None:
        self.paragraphs: list[_Paragraph] = []
        self.title = ""
        self._links = parts
        self._styles = Styles(package.optional_xml(parts.get("styles", "")))
        self._numbering = Numbering(package.optional_xml(parts.get("numbering", "")))

    def add(self, element: Element) -> None:
        """Recursion is bounded by the limit on XML's nesting."""
        name = local(element.tag)
        if name == "tr" and len(cells := element.findall("{*}tc")) > 1:
            self._row(element, cells)
        elif name not in ("del", "moveFrom", "Fallback", "pPr", "rPr"):
            if name == "p":
                self._paragraph(element)
            for child in element:
                self.add(child)

    def add_notes(self, parts: Iterable[Element]) -> None:
        count = len(self.paragraphs)
        for part in parts:
            self.add(part)
        if len(self.paragraphs) > count:  # or they would read as part of the last section
            self.paragraphs.insert(count, _Paragraph(BlockKind.HEADING, "Notes", [], level=1))

    def _row(self, row: Element, cells: list[Element]) -> None:
        texts = [
            " ".join(Runs(p, self._styles, {}).text for p in cell.iterfind(".//{*}p")).split()
            for cell in cells
        ]
        if any(texts):
            header = properties(row.find("{*}trPr")).get("tblHeader") in ("1", "true")
            kind = BlockKind.CAPTION if header else BlockKind.ROW
            self.paragraphs.append(_Paragraph(kind, " | ".join(map(" ".join, texts)).strip(), []))

    def _paragraph(self, element: Element) -> None:
        own = properties(element.find("{*}pPr"))
        style = self._styles[own.get("pStyle")] | own
        name = style.get("name", "").lower()
        runs = Runs(element, self._styles, self._links, verbatim=bool(_CODE.search(name)))
        label = self._numbering.next(style)
        if not runs.text.strip() or _CONTENTS.fullmatch(name):
            return
        indent = number(own.get("left"), label.indent if label else number(style.get("left")))
        new = _Paragraph(BlockKind.PARAGRAPH, runs.text, runs.marks(), indent)
        if name == "title":
            self.title = self.title or " ".join(runs.text.split())
        if level := _heading_level(name, style):
            prefix = f"{label.text} " if label and label.text != "-" else ""
            new = _Paragraph(BlockKind.HEADING, prefix + " ".join(runs.text.split()), [], 0, level)
        elif _CODE.search(name):
            new.kind, new.marks = BlockKind.CODE, []
        elif name == "caption":
            new.kind = BlockKind.CAPTION
        elif label:
            new.kind, new.marker = BlockKind.ITEM, label.text
        elif _is_bold_heading(runs):
            new.kind, new.level, new.marks = BlockKind.HEADING, LEVELS, []
        elif (typed := MARKER.match(runs.text)) and typed.end() < len(runs.text):
            new.kind, new.marker = BlockKind.ITEM, typed[0].strip()
            new.text, new.marks = runs.text[typed.end() :], runs.marks(typed.end())
        self.paragraphs.append(new)


def _heading_level(name: str, style: Properties) -> int:
    if named := _HEADING.fullmatch(name):
        return int(named[1])
    level = 1 if name == "title" else number(style.get("outlineLvl"), LEVELS) + 1
    return level if 0 < level <= LEVELS else 0


def _is_bold_heading(runs: Runs) -> bool:
    text = runs.text
    short = len(text.split()) <= HEADING_WORDS and "\n" not in text
    return short and runs.is_all("strong") and not text.endswith((".", ",", ";", "!"))


def _continues(last: _Paragraph, new: _Paragraph) -> bool:
    """Whether `new` is one more line of a listing, or of a sentence broken with the Enter key."""
    if new.kind is BlockKind.CODE:
        return last.kind is BlockKind.CODE
    prose = new.kind is BlockKind.PARAGRAPH and last.kind in (BlockKind.PARAGRAPH, BlockKind.ITEM)
    unfinished = last.text[-1].isalnum() or last.text[-1] == ","
    long = last.text.count(" ") >= BROKEN_LINE_WORDS
    return prose and unfinished and long and new.text[0].islower()


def _outline(paragraphs: list[_Paragraph]) -> Outline:
    groups: list[list[_Paragraph]] = []
    for paragraph in paragraphs:
        if groups and _continues(groups[-1][-1], paragraph):
            groups[-1].append(paragraph)
        else:
            groups.append([paragraph])
    outline = Outline(INDENT_TOLERANCE)
    styled = 0  # the level of the last heading that has a style
    for group in groups:
        first, marks, offset = group[0], [], 0
        for part in group:
            marks += [Mark(m.kind, m.start + offset, m.end + offset, m.target) for m in part.marks]
            offset += len(part.text) + 1
        text = ("\n" if first.kind is BlockKind.CODE else " ").join(part.text for part in group)
        if first.kind is BlockKind.HEADING:
            styled = styled if first.level == LEVELS else first.level
            outline.heading(text, min(first.level, styled + 1))
        elif first.kind is BlockKind.ITEM:
            outline.item(text, first.indent, first.marker, marks=marks)
        else:
            outline.block(first.kind, text, first.indent, marks=marks)
    return outline
