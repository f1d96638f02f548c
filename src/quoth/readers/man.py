"""Manual pages in man or mdoc macros, through the system's mandoc."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import PurePath

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from quoth.document import Document
from quoth.errors import LimitError, ReadError, SetupError
from quoth.readers import html
from quoth.readers.file import File

TIME_LIMIT = 20  # seconds; the longest real pages take a tenth of one
MAX_SOURCE = 16 << 20

_REQUEST = re.compile(r"^[.'][ \t]*(?:TH|SH|Dd|Dt|Sh)\b", re.MULTILINE)
_INCLUDE = re.compile(r"^[.'][ \t]*so[ \t].*", re.MULTILINE)

# mandoc renders how a page looks. These patterns find what its indents mean.
_INDENT = '<div class="Bd-indent">'
_PARTS = re.compile(
    rf"(?P<item>{_INDENT}\s*(?:•|(?P<number>\d{{1,2}})\.(?!\d)))"
    rf"|{_INDENT}<b>(?P<command>[^<]*)</b></div>"
    rf'|<p class="Pp">(?P<term>(?:(?!</?p\b).){{1,400}})(?<![a-z)>][:.])</p>\s*{_INDENT}'
    r"(?!\s*(?:<pre|•|\d{1,2}\.|<b>[^<]*</b></div>))"
    r"|(?P<list><dl[^<>]*>\s*<dt[^<>]*>\s*(?:[•·]|(?P<label>[(\[]?1[.)\]]))</dt>)"
    r"|<(?P<closing>/?)(?P<tag>div|dl|dd)\b[^<>]*>|(?P<head><dt\b[^<>]*>[^<]*</dt>)",
    re.DOTALL,
)
_SEAM = re.compile(r"</ul>\s*<ul>|</ol>\s*<ol start=(?!1>)\d+>")


def read(file: File) -> Iterator[Document]:
    source = file.text()
    if not _REQUEST.search(source):
        if _INCLUDE.search(source):
            return  # only another name for a page that is read in its own right
        raise ReadError(f"{file.name}: not a manual page")
    tree = LexborHTMLParser(_render(file.name, source))
    heading, body = tree.css_first(".head-ltitle"), tree.css_first(".manual-text")
    title = heading.text().strip() if heading else ""
    name = PurePath(file.name).name
    # Headers shout the name, which is typed as the file spells it.
    stem = title.partition("(")[0]
    if name.lower().startswith(stem.lower()):
        title = name[: len(stem)] + title[len(stem) :]
    content = _restructure((body and body.inner_html) or "")
    page = html.parse(content, fragment=True, id=file.name, path=file.name, title=title)
    # Nobody opens the HTML, so its fragments lead nowhere.
    yield replace(page, blocks=tuple(replace(block, anchor="") for block in page.blocks))


def _restructure(source: str) -> str:
    """Make lists, descriptions and commands of what is only indented like them."""
    closers: list[str] = []

    def rewrite(part: re.Match) -> str:
        in_list = closers[-1:] in (["</ul>"], ["</ol>"])
        if part["command"] is not None:
            return f"<pre>{part['command']}</pre>"
        if part["head"]:
            return "" if in_list else part[0]
        if part["closing"]:
            return closers.pop() if closers else part[0]
        opener, closer = _tags(part, in_list)
        closers.append(closer)
        return opener

    return _SEAM.sub("", _PARTS.sub(rewrite, source.replace('<p class="Pp"></p>', "")))


def _tags(part: re.Match, in_list: bool) -> tuple[str, str]:
    if part["term"]:
        return f"<dl><dt>{part['term']}</dt><dd>", "</dd></dl>"
    if part["number"]:
        return f"<ol start={part['number']}><li>", "</li></ol>"
    if part["item"]:
        return "<ul><li>", "</li></ul>"
    if part["list"]:
        return ("<ol>", "</ol>") if part["label"] else ("<ul>", "</ul>")
    return ("<li>", "</li>") if in_list else (part[0], f"</{part['tag']}>")


def _render(name: str, source: str) -> str:
    program = shutil.which("mandoc")
    if not program:
        raise SetupError(f"{name}: reading manual pages needs the program mandoc; install it")
    if len(source) > MAX_SOURCE:
        raise LimitError(f"{name}: past the limit of {MAX_SOURCE >> 20} MB for a manual page")
    command = [program, "-K", "utf-8", "-T", "html", "-O", "fragment"]
    try:
        # mandoc lets a page include any file below the working folder, so that is empty.
        with tempfile.TemporaryDirectory(prefix="quoth-") as empty:
            result = subprocess.run(
                command, input=source.encode(), capture_output=True, timeout=TIME_LIMIT, cwd=empty
            )
    except subprocess.TimeoutExpired:
        raise LimitError(f"{name}: mandoc took longer than the limit of {TIME_LIMIT} s") from None
    if not result.stdout:
        raise ReadError(f"{name}: mandoc cannot read this manual page")
    return result.stdout.decode(errors="replace")
