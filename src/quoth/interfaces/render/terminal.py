"""An answer on a terminal: wrapped, coloured, with links that can be clicked."""

import io
import shutil
import sys

from rich.console import Console
from rich.style import Style
from rich.text import Text

from quoth.interfaces.render.text import ASCII, UNICODE, Line, lines
from quoth.interfaces.render.view import View

_WIDEST = 100  # columns: longer lines are hard to read
_NARROWEST = 10
# Only the terminal's own palette, which suits its background.
_STYLES = {
    "": "none",
    "heading": "bold",
    "term": "bold magenta",
    "definition": "bold",
    "warning": "yellow",
    "mark": "cyan",
    "location": "none",
    "note": "italic",
    "faint": "dim",
    "comment": "dim",
    "keyword": "magenta",
    "name": "blue",
    "number": "cyan",
    "string": "green",
}


def styled(view: View) -> str:
    """Rich honours NO_COLOR and TERM=dumb."""
    output = io.StringIO()
    console = Console(file=output, force_terminal=True, soft_wrap=True)
    width = min(_WIDEST, shutil.get_terminal_size().columns)
    for line in lines(view, UNICODE if sys.stdout.encoding.lower().startswith("utf") else ASCII):
        text, hang = _text(line), line.indent + len(line.marker)
        if line.is_code or line.is_whole:
            rows = text.split(allow_blank=True)
        else:
            rows = text.wrap(console, max(_NARROWEST, width - hang), overflow="fold")
        marker = (line.marker, _STYLES["warning" if line.marker == "! " else "mark"])
        for number, row in enumerate(rows):
            row.rstrip()
            start = (" " * hang,) if number else (" " * line.indent, marker)
            console.print(Text.assemble(*start, row))
    return output.getvalue()


def _text(line: Line) -> Text:
    if line.is_code:
        from quoth.interfaces.render.code import coloured

        pieces = coloured(line.spans[0].text.expandtabs())
        return Text.assemble(*((text, _STYLES[name]) for text, name in pieces))
    return Text.assemble(
        *(
            (span.text, Style.parse(_STYLES[span.style]) + Style(link=span.link or None))
            for span in line.spans
        )
    )
