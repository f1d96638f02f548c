"""An answer for people to read. `view` groups it once; each format only draws that."""

import sys
from typing import Literal

from quoth.answer import Answer

Format = Literal["text", "markdown", "json", "html"]


def render(answer: Answer, name: Format, *, question: str = "", explain: bool = False) -> str:
    """`answer` as HTML, Markdown or text, which is styled if stdout is a terminal."""
    from quoth.interfaces.render.view import view_of

    view = view_of(answer, question=question, explain=explain)
    if name == "html":
        from quoth.interfaces.render.html import standalone

        return standalone(view)
    if name == "markdown":
        from quoth.interfaces.render.markdown import markdown

        return markdown(view)
    if sys.stdout.isatty():
        from quoth.interfaces.render.terminal import styled

        return styled(view)
    from quoth.interfaces.render.text import plain

    return plain(view)
