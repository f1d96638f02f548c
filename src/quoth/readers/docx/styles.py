"""What Word's styles and numbering definitions make of a paragraph."""

import re
from collections import defaultdict
from typing import NamedTuple
from xml.etree.ElementTree import Element

from quoth.readers.xml_stream import local

LEVELS = 9  # Word has nine levels of headings, and nine of lists
MAX_BASES = 20  # styles may be based on each other in a circle

_LONGEST_VALUE = 255  # as in Word; a style's values are read again for each of its paragraphs
_PLACEHOLDER = re.compile(r"%([1-9])")
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")

Properties = dict[str, str]


def attributes(element: Element) -> Properties:
    return {local(name): value[:_LONGEST_VALUE] for name, value in element.items()}


def properties(element: Element | None) -> Properties:
    """A properties element made flat: each child's value, and the indents, by name."""
    found: Properties = {}
    for child in () if element is None else element:
        name = local(child.tag)
        if name == "numPr":
            found |= properties(child)
        elif name in ("ind", "rFonts"):
            found |= attributes(child)
        else:
            found[name] = attributes(child).get("val", "1")
    return found


def number(value: str | None, default: int = 0) -> int:
    return int(value) if value and re.fullmatch(r"-?\d{1,9}", value) else default


class Styles:
    """Styles by id. Ids are in the author's language, but built-in names are always English."""

    def __init__(self, root: Element) -> None:
        self._own = {
            attributes(style).get("styleId"): properties(style)
            | properties(style.find("{*}pPr"))
            | properties(style.find("{*}rPr"))
            for style in root.iterfind("{*}style")
        }
        self._resolved: dict[str | None, Properties] = {}

    def __getitem__(self, style: str | None) -> Properties:
        if style not in self._resolved:
            found = self._own.get(style, {})
            base = found.get("basedOn")
            for _ in range(MAX_BASES):
                inherited = self._own.get(base, {}) if base else {}
                found, base = inherited | found, inherited.get("basedOn")
            self._resolved[style] = found
        return self._resolved[style]


class Label(NamedTuple):
    text: str  # the number as Word prints it, or "-" for any bullet
    indent: int


class Numbering:
    """Counts through a document's automatic lists as Word does."""

    def __init__(self, root: Element) -> None:
        abstract = {
            attributes(definition).get("abstractNumId"): {
                number(attributes(level).get("ilvl")): properties(level)
                | properties(level.find("{*}pPr"))
                for level in definition.iterfind("{*}lvl")
            }
            for definition in root.iterfind("{*}abstractNum")
        }
        self._levels: dict[str, dict[int, Properties]] = {}
        self._counts: dict[str, dict[int, int]] = {}
        shared: dict[str | None, dict[int, int]] = defaultdict(dict)
        for instance in root.iterfind("{*}num"):
            key, base = (
                attributes(instance).get("numId", ""),
                properties(instance).get("abstractNumId"),
            )
            self._levels[key] = levels = dict(abstract.get(base, {}))
            # Lists of one definition count on from each other, unless one says where to start.
            self._counts[key] = shared[base]
            for override in instance.iterfind("{*}lvlOverride"):
                depth = number(attributes(override).get("ilvl"))
                if start := properties(override).get("startOverride"):
                    levels[depth] = levels.get(depth, {}) | {"start": start}
                    self._counts[key] = {}

    def next(self, paragraph: Properties) -> Label | None:
        key, depth = paragraph.get("numId", ""), number(paragraph.get("ilvl"))
        levels = self._levels.get(key, {})
        level = levels.get(depth)
        if level is None or level.get("numFmt") == "none":
            return None
        counts = self._counts[key]
        counts[depth] = counts[depth] + 1 if depth in counts else number(level.get("start"), 1)
        for deeper in range(depth + 1, LEVELS):
            counts.pop(deeper, None)

        def spell(placeholder: re.Match) -> str:
            at = int(placeholder[1]) - 1
            return _spell(counts.get(at, 1), levels.get(at, {}).get("numFmt", ""))

        text = _PLACEHOLDER.sub(spell, level.get("lvlText", "")).strip()
        indent = number(level.get("left"), 720 * (depth + 1))
        return Label("-" if level.get("numFmt") == "bullet" or not text else text, indent)


def _spell(count: int, style: str) -> str:
    text = str(count)
    if style.endswith("Letter") and 0 < count <= 26:
        text = chr(ord("a") + count - 1)
    elif style.endswith("Roman") and 0 < count < 40:
        text = "x" * (count // 10) + _ONES[count % 10]
    return text.upper() if style.startswith("upper") else text
