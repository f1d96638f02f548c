"""Sections, lists, tables and directives, as HTML."""

import re
from html import escape

from quoth.errors import LimitError
from quoth.readers.rst import tables
from quoth.readers.rst.inline import inline_html
from quoth.readers.rst.tables import Lines, Row

MAX_NESTING = 40
_LONGEST_NAME = 200  # of a module, which is written before each of its objects
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1++")
_BULLET = re.compile(r"(?:[-*+•]|\(?(\d{1,3}|#|[a-z])[.)])(?: ++|$)")
_FIELD = re.compile(r":([^:`\s][^:`]*+):(?: ++|$)")
_OPTION = re.compile(r"(--?\w\S*+(?: \S++){0,5}) {2,}+")
_DIRECTIVE = re.compile(r"\.\. ++(?:[\w-]++:(?!:))*+([\w-]++) ?::(?: ++|$)")
_FOOTNOTE = re.compile(r"\.\. ++\[[^\]]++\] *+")
_SUBSTITUTION = re.compile(r"^\.\. \|([^|\n]++)\| ++(replace|image|unicode)::(.{0,200})", re.M)

_CODE = "code code-block sourcecode doctest testcode parsed-literal math productionlist".split()
_NOTES = "note tip hint seealso admonition todo impl-detail".split()
_WARNINGS = "warning caution danger important attention error".split()
_VERSIONS = {
    "versionadded": "New in version",
    "versionchanged": "Changed in version",
    "versionremoved": "Removed in version",
    "deprecated": "Deprecated since version",
    "deprecated-removed": "Deprecated since version",
}
_IN_MODULE = "function class exception data decorator coroutinefunction".split()
_OBJECTS = (
    _IN_MODULE
    + (
        "method classmethod staticmethod abstractmethod coroutinemethod attribute property option"
        " cmdoption envvar describe object macro type member var struct union enum enumerator"
        " confval opcode pdbcommand setting directive role"
    ).split()
)
_UNSEEN = (
    "toctree contents include literalinclude raw image highlight meta testsetup testcleanup"
    " testoutput graphviz kernel-render kernel-include tabularcolumns"
).split()
_HIDDEN_FIELDS = ("orphan", "tocdepth", "nosearch", "nocomments")


def to_html(text: str) -> str:
    writer = _Writer()
    for name, kind, value in _SUBSTITUTION.findall(text):
        writer.substitutions[name] = inline_html(value.strip(), {}) if kind == "replace" else ""
    writer.body(Lines(1, [line.rstrip().expandtabs() for line in text.split("\n")]))
    return "".join(writer.html)


def _indented(lines: Lines, at: int, marker: int | None = None) -> tuple[Lines, int]:
    """The indented lines from `at`, and where they end. A `marker` this long opens the first."""
    texts = lines.texts
    start = end = at if marker is None else at + 1
    while end < len(texts) and texts[end][:1] in ("", " "):
        end += 1
    margin = min((len(t) - len(t.lstrip()) for t in texts[start:end] if t), default=0)
    if marker is not None and _BULLET.match(texts[at]):
        margin = min(margin, marker)
    head = [] if marker is None else [texts[at][marker:]]
    return Lines(lines.first + at, head + [text[margin:] for text in texts[start:end]]), end


class _Writer:
    def __init__(self) -> None:
        self.html: list[str] = []
        self.substitutions: dict[str, str] = {}
        self.levels: dict[str, int] = {}
        self.module = ""
        self.depth = 0

    def element(self, tag: str, line: int, text: str, attributes: str = "") -> None:
        content = inline_html(text, self.substitutions)
        self.html.append(f'<{tag} data-line="{line}" {attributes}>{content}</{tag}>')

    def within(self, tag: str, lines: Lines, attributes: str = "") -> None:
        self.html.append(f"<{tag} {attributes}>")
        self.body(lines)
        self.html.append(f"</{tag}>")

    def code(self, lines: Lines) -> None:
        text = escape("\n".join(lines.texts), False)
        self.html.append(f'<pre data-line="{lines.first}">\n{text}</pre>')

    def body(self, lines: Lines) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise LimitError(f"line {lines.first} is nested more than {MAX_NESTING} deep")
        at = 0
        while at < len(lines.texts):
            if not lines.texts[at]:
                at += 1
            else:
                at = self.heading(lines, at) or self.marked(lines, at) or self.prose(lines, at)
        self.depth -= 1

    def heading(self, lines: Lines, at: int) -> int:
        """Like the other block methods, returns where the block ends, or 0 if none is at `at`."""
        first, second, third = [*lines.texts[at : at + 3], "", ""][:3]
        if _ADORNMENT.fullmatch(first) and len(first) > 2:
            if not second or third[:1] != first[0]:
                return at + 1
            title, style, at = second.strip(), first[:2], at + 1
        elif first[0] != " " and _ADORNMENT.fullmatch(second) and len(second) >= min(len(first), 4):
            title, style = first, second[0]
        else:
            return 0
        level = min(6, self.levels.setdefault(style, len(self.levels) + 1))
        slug = re.sub(r"[\W_]+", "-", re.sub(r":\w+:(?=`)", "", title).lower()).strip("-")
        self.element(f"h{level}", lines.first + at, title, f'id="{slug}"')
        return at + 2

    def marked(self, lines: Lines, at: int) -> int:
        text = lines.texts[at]
        if text[0] == " ":
            quoted, end = _indented(lines, at)
            self.within("div", quoted)
            return end
        if text.startswith((".. ", "__ ")) or text == "..":
            return self.explicit(lines, at)
        if _BULLET.match(text):
            return self.items(lines, at)
        if label := _FIELD.match(text) or _OPTION.match(text):
            description, end = _indented(lines, at, label.end())
            if label[1] not in _HIDDEN_FIELDS:
                self.entry(Lines(description.first, [label[1]]), description)
            return end
        if tables.GRID_BORDER.fullmatch(text):
            rows, end = tables.grid_table(lines, at)
        elif tables.SIMPLE_BORDER.fullmatch(text):
            rows, end = tables.simple_table(lines, at)
        else:
            return 0
        self.table(rows)
        return end

    def prose(self, lines: Lines, at: int) -> int:
        texts, end = lines.texts, at + 1
        is_code = texts[at].startswith(">>>")
        while end < len(texts) and texts[end] and (is_code or texts[end][0] != " "):
            end += 1
        head = Lines(lines.first + at, texts[at:end])
        text = "\n".join(line.removeprefix("| ") for line in head.texts)
        if is_code:
            self.code(head)
        elif text.endswith("::"):
            self.element(
                "p", head.first, text[:-2] if text[-3:-2].isspace() else text[:-1].lstrip(":")
            )
            literal, end = _indented(lines, end)
            self.code(literal)
        elif end < len(texts) and texts[end] and len(head.texts) <= 4 and text[-1] not in ".:,":
            description, end = _indented(lines, end)
            self.entry(head, description)
        else:
            self.element("p", head.first, text)
        return end

    def entry(self, terms: Lines, description: Lines, is_code: bool = False) -> None:
        self.html.append("<dl>")
        for number, term in enumerate(terms.texts, terms.first):
            if is_code:
                name = re.search(r"[\w.-]+(?=\()|^[\w.-]+", term[:200])
                anchor = name[0] if name else ""
                self.html.append(f'<dt data-line="{number}" id="{anchor}">{escape(term)}</dt>')
            else:
                self.element("dt", number, term)
        self.within("dd", description)
        self.html.append("</dl>")

    def items(self, lines: Lines, at: int) -> int:
        texts = lines.texts
        opening = _BULLET.match(texts[at])
        number = opening[1] if opening else None
        tag = "ol" if number else "ul"
        self.html.append(f'<{tag} start="{number}">')
        while at < len(texts) and (bullet := _BULLET.match(texts[at])):
            if bool(bullet[1]) != bool(number):
                break
            item, at = _indented(lines, at, bullet.end())
            self.within("li", item)
        self.html.append(f"</{tag}>")
        return at

    def table(self, rows: list[Row]) -> None:
        self.html.append("<table>")
        for row in rows:
            self.html.append("<tr>")
            for cell in row.cells:
                if any(cell.texts):
                    padded = Lines(cell.first, [text and " " + text for text in cell.texts])
                    self.within("th" if row.is_header else "td", _indented(padded, 0)[0])
        self.html.append("</table>")

    def explicit(self, lines: Lines, at: int) -> int:
        text = lines.texts[at]
        marker = _DIRECTIVE.match(text) or _FOOTNOTE.match(text)
        if text == ".." and not any(lines.texts[at + 1 : at + 2]):
            return at + 1  # an empty comment only ends what came before
        content, end = _indented(lines, at, marker.end() if marker else len(text))
        if marker and marker.re is _DIRECTIVE:
            self.directive(marker[1].lower(), content, is_python=":" not in text[: marker.start(1)])
        elif marker:
            self.body(content)
        return end

    def directive(self, name: str, content: Lines, *, is_python: bool) -> None:
        texts = content.texts
        split = next((at for at, text in enumerate(texts) if at and not text), len(texts))
        options = next((at for at in range(1, split) if _FIELD.match(texts[at])), split)
        arguments = texts[:options]
        body = Lines(content.first + split, texts[split:])
        whole = Lines(content.first, arguments + [""] * (split - options) + body.texts)
        if name in _CODE:
            self.code(whole if name in ("math", "productionlist") or not body.texts else body)
        elif name in _NOTES or name in _WARNINGS:
            self.within("div", whole, "class=note" if name in _NOTES else "class=warning")
        elif name in _VERSIONS:
            version, _, rest = whole.texts[0].partition(" ")
            rest = "" if name == "deprecated-removed" else rest
            goes_on = rest or any(whole.texts[1:])
            whole.texts[0] = f"{_VERSIONS[name]} {version}{':' if goes_on else '.'} {rest}"
            self.within("div", whole, f"class={name}")
        elif name in _OBJECTS:
            prefix = self.module if is_python and name in _IN_MODULE else ""
            signatures = "\n".join(arguments).replace("\\\n", " ").replace("\\", "").split("\n")
            terms = [prefix + text.strip().removeprefix(prefix) for text in signatures]
            self.entry(Lines(content.first, terms), body, is_code=True)
        elif name not in _UNSEEN:
            self.other_directive(name, Lines(content.first, arguments), body, texts[options:split])

    def other_directive(self, name: str, arguments: Lines, body: Lines, options: list[str]) -> None:
        title = " ".join(arguments.texts).strip()
        if name in ("module", "currentmodule"):
            self.module = "" if title == "None" or len(title) > _LONGEST_NAME else title + "."
        elif name == "index":
            for entry in filter(None, arguments.texts):
                words = escape(entry.partition(": ")[2] or entry)
                self.html.append(f'<meta itemprop="keywords" content="{words}">')
        elif name in ("rubric", "topic", "sidebar"):
            self.element("p", arguments.first, title, "class=rubric")
        elif name.endswith("table"):
            self.element("figcaption", arguments.first, title)
        if name in ("list-table", "flat-table"):
            has_header = any(re.match(r":header-rows: +[1-9]", option) for option in options)
            rows = enumerate(_list_items(body))
            self.table([Row(_list_items(row), has_header and not at) for at, row in rows])
        else:
            self.within("figcaption" if name.endswith("figure") else "div", body)


def _list_items(lines: Lines) -> list[Lines]:
    items, at = [], 0
    while at < len(lines.texts):
        if bullet := _BULLET.match(lines.texts[at]):
            item, at = _indented(lines, at, bullet.end())
            items.append(item)
        else:
            at += 1
    return items
