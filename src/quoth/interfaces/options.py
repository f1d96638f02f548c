"""The arguments and options that commands share, and what they mean to the API."""

import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from quoth.errors import RequestError
from quoth.interfaces.render import Format
from quoth.request import Kind

if TYPE_CHECKING:
    from quoth.api.shelves import Input

_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_FROM, _HOW = "Where to look", "How to answer"


def _option(name: str, metavar: str | None, text: str, panel: str, **more: Any) -> Any:
    return Option(name, metavar=metavar, help=text, rich_help_panel=panel, **more)


Sources = Annotated[
    list[str] | None,
    Argument(metavar="SOURCE", help="Files, folders, URLs, or - for standard input."),
]
LibraryPath = Annotated[
    Path | None, _option("--library", "FOLDER", "A library made by quoth index.", _FROM)
]
Search = Annotated[
    list[str] | None,
    _option(
        "--search", "SERVICE", "wikipedia, stackoverflow, searxng:URL, opensearch:URL...", _FROM
    ),
]
Within = Annotated[list[str] | None, _option("--in", "GLOB", "Only sources that match.", _FROM)]
Exclude = Annotated[
    list[str] | None, _option("--exclude", "GLOB", "Leave out files that match.", _FROM)
]
Background = Annotated[
    Path | None,
    _option("--background", "PATH", "A library or ZIM of Wikipedia, never quoted.", _FROM),
]
Seen = Annotated[
    list[str] | None, _option("--seen", "SOURCE", "Tell only what this does not say.", _FROM)
]
Since = Annotated[
    str | None, _option("--since", "DATE", "Tell only what is new since YYYY-MM-DD.", _FROM)
]
KindName = Annotated[
    Kind | None, _option("--kind", None, "By default the question and sources decide.", _HOW)
]
Method = Annotated[
    str, _option("--method", "NAME", "auto, lead, lexrank, or a kind's published method.", _HOW)
]
Words = Annotated[int | None, _option("--words", "N", "At most this many words.", _HOW)]
Sentences = Annotated[int | None, _option("--sentences", "N", "At most this many quotes.", _HOW)]
Template = Annotated[
    Path | None, _option("--template", "FILE", "A brief's aspects with examples, in TOML.", _HOW)
]
Model = Annotated[
    Path | None, _option("--model", "MODEL", "A model made by quoth train headline.", _HOW)
]
Explain = Annotated[bool, _option("--explain", None, "Show why each quote was chosen.", _HOW)]
FormatName = Annotated[Format, _option("--format", None, "How to write the result.", _HOW)]
Workers = Annotated[
    int | None, Option("--workers", metavar="N", min=1, help="Processes. Default: one a core.")
]


def source_of(argument: str) -> "Input":
    """What a SOURCE on the command line stands for."""
    from quoth.api.shelves import Url

    if not argument:
        raise RequestError("a source's name is empty")
    if argument == "-":
        return sys.stdin.buffer
    return Url(argument) if _ADDRESS.match(argument) else Path(argument)


def sources_of(arguments: Sequence[str] | None, settings: Mapping[str, Any]) -> list["Input"]:
    """The sources that were named or, if there is nowhere else to look, piped standard input."""
    if arguments or settings.keys() & {"library", "search"}:
        return [source_of(argument) for argument in dict.fromkeys(arguments or ())]
    if sys.stdin.isatty() or not sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        raise RequestError("nothing to read: name a file, a folder or a URL, or pipe text in")
    return [sys.stdin.buffer]


def settings_of(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a command's parameters that were given and that the API takes by the same name."""
    from quoth.api.collection import Settings

    settings = {
        name: value
        for name, value in parameters.items()
        if name in Settings.__optional_keys__ and value is not None
    }
    if "seen" in settings:
        settings["seen"] = [source_of(argument) for argument in settings["seen"]]
    return settings
