"""Manual pages in man or mdoc macros, through the system's mandoc."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import PurePath

from selectolax.lexbor import LexborHTMLParser

from quoth.document import Document
from quoth.errors import LimitError, ReadError, SetupError
from quoth.readers import html
from quoth.readers.file import File

TIME_LIMIT = 20  # seconds; the longest real pages take a tenth of one
MAX_SOURCE = 16 << 20

_REQUEST = re.compile(r"^[.'][ \t]*(?:TH|SH|Dd|Dt|Sh)\b", re.MULTILINE)
_INCLUDE = re.compile(r"^[.'][ \t]*so[ \t]+\S", re.MULTILINE)
# Pages made from DocBook, AsciiDoc or reST set a term as a paragraph with an indented one below.
_TERM = re.compile(
    r'<p class="Pp">((?:(?!</?p[ >]).){1,400})</p>\s*(?=<div class="Bd-indent">(?!\s*<pre))',
    re.DOTALL,
)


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
    content = (body and body.inner_html) or ""
    yield html.parse(content, fragment=True, id=file.name, path=file.name, title=title)


def _render(name: str, source: str) -> str:
    program = shutil.which("mandoc")
    if not program:
        raise SetupError(f"{name}: reading manual pages needs the program mandoc; install it")
    if len(source) > MAX_SOURCE:
        raise LimitError(f"{name}: past the limit of {MAX_SOURCE >> 20} MB for a manual page")
    command = [program, "-K", "utf-8", "-T", "html", "-O", "fragment"]
    try:
        result = subprocess.run(
            command, input=source.encode(), capture_output=True, timeout=TIME_LIMIT, check=False
        )
    except subprocess.TimeoutExpired:
        raise LimitError(f"{name}: mandoc took longer than the limit of {TIME_LIMIT} s") from None
    if not result.stdout:
        raise ReadError(f"{name}: mandoc cannot read this manual page")
    return result.stdout.decode(errors="replace")
