"""An answer as HTML. The web page and `--format html` draw it with the same template."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from quoth.interfaces.render.code import coloured
from quoth.interfaces.render.view import Entry, Group, View

ASSETS = Path(__file__).with_name("assets")
KIND_NAMES = {
    "howto": "How-to",
    "define": "Definition",
    "thread": "Thread",
    "brief": "Brief",
    "headline": "Headline",
    "general": "General",
}


def standalone(view: View) -> str:
    """One file that needs no other, and in which no script runs but its own."""
    style, script = ((ASSETS / name).read_text("utf-8") for name in ("answer.css", "answer.js"))
    policy = f"default-src 'none'; style-src {_hashed(style)}; script-src {_hashed(script)}"
    page = environment().get_template("standalone.html")
    return page.render(view=view, style=style, script=script, policy=policy) + "\n"


@cache
def environment(*folders: Path) -> Environment:
    """The templates in `folders`, which may use the answer's."""
    templates = Environment(
        loader=FileSystemLoader([*folders, Path(__file__).with_name("templates")]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(coloured=coloured, nested=_nested, KIND_NAMES=KIND_NAMES)
    return templates


def _nested(group: Group) -> list[tuple[str, list[tuple[Entry, list[Entry]]]]]:
    """Runs of entries of one form, each entry with those that are nested under it."""
    runs: list[tuple[str, list[tuple[Entry, list[Entry]]]]] = []
    for entry in group.entries:
        if entry.is_nested and runs and runs[-1][0] in ("step", "bullet"):
            runs[-1][1][-1][1].append(entry)
        elif runs and runs[-1][0] == entry.form and entry.number != 1:
            runs[-1][1].append((entry, []))
        else:
            runs.append((entry.form, [(entry, [])]))
    return runs


def _hashed(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
