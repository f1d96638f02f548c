"""Markdown: CommonMark with tables, front matter and the call-outs of the common site makers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from quoth.document import Document
from quoth.errors import LimitError
from quoth.readers.file import File
from quoth.readers.html.lined import parse_lined, with_plain_spaces

MAX_NESTING = 40  # a list in a list counts twice
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+) *\n(?=#|[\w\"'-]++ ?[:=])((?:.*\n)*?)(?:\1|\.\.\.) *$", re.M
)
_FIELD = re.compile(r"^(title|author|date) ?[:=] *+[\"']?([^\s>|\[{].*)", re.M)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+)(.*)")
_INDENTED_CALL_OUT = re.compile(r"( *+)(?:!!!|\?\?\?\+?|===) (\w*+)(?: *+\"(.*)\")?")
_FENCED_CALL_OUT = re.compile(r" *+:{3,}+ ?\{?\.?(\w*+)")
_SITE_SYNTAX = re.compile(
    r"(?:import .* from [\"'].*|\{%.*%\}|\{\{[<%].*[>%]\}\}|\{:.*\}|\[TOC\]|\(\S+\)=) *"
)
_ALERT = re.compile(r"\[!(\w+)\][+-]?")
_FOOTNOTE = re.compile(r"\[\^[\w-]{1,40}\]:?")
_FOOTNOTE_TEXT = re.compile(r"\[\^[\w-]{1,40}\]: ")
_TASK = re.compile(r"\[[ xX]\] ")
_HEADING_ID = re.compile(r"\{ ?#([\w.-]+) ?\}$")
_INLINE_TAG = re.compile(
    r"<!--|</?(?:a|abbr|b|br|code|del|em|i|img|ins|kbd|mark|s|samp|small|span|strong|sub|sup|tt|u"
    r"|var|font|p|ul|ol|li|details|summary|div|picture|source)[\s/>]",
    re.IGNORECASE,
)
_BLOCK_TAG = re.compile(r"<(?:p|div|h[1-6]|li|d[td]|tr|pre|summary|blockquote)(?=[\s>])")
_WARNINGS = ("warning", "caution", "danger", "important", "attention", "error", "deprecated")


def parse(text: str, **fields: Any) -> Document:
    """Read Markdown. `fields` are those of `Document`, or `post` as in `html.parse`."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = with_plain_spaces(text)
    found: dict[str, Any] = {}
    if matter := _FRONT_MATTER.match(text):
        found = {name: value.strip("\"' ") for name, value in _FIELD.findall(matter[2])}
        found["date"] = "".join(_DATE.findall(found.get("date", ""))[:1])
        text = "\n" * matter[0].count("\n") + text[matter.end() :]
    given = {name: value for name, value in fields.items() if value or name not in found}
    return parse_lined(_to_html(text), **found | given)


def read(file: File) -> Iterator[Document]:
    yield file.titled(parse(file.text(), id=file.name, path=file.name))


def _to_html(text: str) -> str:
    lines, numbers = _as_commonmark(text.split("\n"))
    parser = _parser()
    tokens = parser.parse("\n".join(lines))
    _annotate(tokens, numbers)
    return parser.renderer.render(tokens, parser.options, {})


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 2}).enable(
        ["table", "strikethrough"]
    )
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser


def _call_out(name: str) -> str:
    kind = name.lower() if name.lower() in _WARNINGS else "note"
    return f'<div class="{kind}">' if name else "<div>"


def _as_commonmark(source: list[str]) -> tuple[list[str], list[int]]:
    """Rewrite call-outs as HTML. Returns the lines, and the number that each had."""
    lines: list[str] = []
    numbers: list[int] = []
    margins: list[int] = []  # of the indented call-outs that are open
    fence, is_directive = "", False
    for number, line in enumerate(source, 1):
        new = []
        while margins and not fence and line.strip() and line[: margins[-1] + 4].strip():
            new += ["", " " * (margins.pop() - 4 * len(margins)) + "</div>", ""]
        indent = len(line) - len(line.lstrip(" "))
        line = line[min(indent, 4 * len(margins)) :]
        mark = _FENCE.match(line)
        if fence:
            closes = mark and mark[1].startswith(fence) and not mark[2].strip()
            new += ["", "</div>", ""] if closes and is_directive else [line]
            fence = "" if closes else fence
        elif mark and "`" not in mark[2]:
            fence, name = mark[1], mark[2].strip()
            is_directive = name.strip("{}") in (*_WARNINGS, "note", "tip") and name[0] == "{"
            new += ["", _call_out(name.strip("{}")), ""] if is_directive else [line]
        elif opening := _INDENTED_CALL_OUT.fullmatch(line.rstrip()):
            margins.append(indent)
            title = f"<p class=title>{escape(opening[3])}</p>" if opening[3] else ""
            new += ["", opening[1] + _call_out(opening[2]) + title, ""]
        elif opening := _FENCED_CALL_OUT.match(line):
            new += ["", _call_out(opening[1]) if opening[1] else "</div>", ""]
        elif label := _FOOTNOTE_TEXT.match(line):
            new += ["", line[label.end() :]]
        else:
            new.append("" if len(line) < 300 and _SITE_SYNTAX.fullmatch(line) else line)
        lines += new
        numbers += [number] * len(new)
    return lines, numbers


def _annotate(tokens: Sequence[Token], numbers: list[int]) -> None:
    """Add lines, anchors and call-outs, for the HTML reader to find."""
    slugs: Counter[str] = Counter()
    for at, token in enumerate(tokens):
        first = token.map[0] if token.map else 0
        if token.level > MAX_NESTING:  # a little deeper, the parser would drop the text
            raise LimitError(f"line {numbers[first]} is nested more than {MAX_NESTING} deep")
        token.hidden = False  # a tight list's paragraphs have lines too
        if token.type == "inline":
            _clean(token)
        elif token.type == "html_block":
            token.content = "\n".join(
                _BLOCK_TAG.sub(rf'\g<0> data-line="{number}"', line)
                for number, line in zip(
                    numbers[first : first + token.content.count("\n") + 1],
                    token.content.split("\n"),
                    strict=False,
                )
            )
        elif token.type in ("fence", "code_block"):
            line = numbers[first] + (token.type == "fence")
            token.type = "html_block"
            token.content = f'<pre data-line="{line}">\n{escape(token.content)}</pre>'
        elif token.map:
            token.attrSet("data-line", numbers[first])
        if token.type == "heading_open":
            token.attrSet("id", _anchor(tokens[at + 1], slugs))
        elif token.type == "blockquote_open" and at + 2 < len(tokens):
            words = (tokens[at + 2].children or [token])[0]
            if alert := _ALERT.match(words.content):
                words.content = words.content[alert.end() :]
                token.attrSet("class", "warning" if alert[1].lower() in _WARNINGS else "note")


def _clean(inline: Token) -> None:
    children = inline.children or []
    if children and children[0].type == "text" and _TASK.match(children[0].content):
        children[0].content = children[0].content[len("[x] ") :]
    unbroken, searched = inline.content.replace("\n", " "), 0
    for child in children:
        if child.type == "text":
            child.content = _FOOTNOTE.sub("", child.content)
        elif child.type == "html_inline" and not _INLINE_TAG.match(child.content):
            # A placeholder such as <name> is part of the sentence. <Component /> is not.
            is_component = child.content.endswith("/>") or child.content.startswith("</")
            child.type = "text"
            child.content = "" if is_component or "=" in child.content else child.content
        elif child.type == "code_inline" and " " in child.content:
            # The parser turned line breaks in code into spaces, and later lines count on them.
            start = unbroken.find(child.content, searched, searched + 10_000)
            if start >= 0:
                searched = start + len(child.content)
                child.content = inline.content[start:searched]


def _anchor(heading: Token, slugs: Counter[str]) -> str:
    """A heading's own `{#id}`, or the one that GitHub gives it."""
    words = [child for child in heading.children or [] if child.type in ("text", "code_inline")]
    if words and (given := _HEADING_ID.search(words[-1].content)):
        words[-1].content = words[-1].content[: given.start()]
        return given[1]
    title = "".join(child.content for child in words).strip().lower()
    slug = re.sub(r"[^\w\- ]", "", title).replace(" ", "-")
    slugs[slug] += 1
    return slug if slugs[slug] == 1 else f"{slug}-{slugs[slug] - 1}"
