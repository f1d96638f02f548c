"""The arguments and options that commands share, and what they mean to the API."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from glob import glob
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from quoth.errors import RequestError
from quoth.interfaces.render import Format
from quoth.request import KINDS

if TYPE_CHECKING:
    from quoth.api.shelves import Input

_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


def option(names: str, metavar: str | None, text: str, **more: Any) -> click.Option:
    """`names` is the flag and, if that is not the parameter's name, the name."""
    return click.Option(names.split(), metavar=metavar, help=text, **more)


SOURCES = click.Argument(
    ["sources"],
    nargs=-1,
    metavar="[SOURCE]...",
    help="Files, folders, URLs, or - for standard input.",
)
WITHIN = option("--in within", "GLOB", "Only sources that match.", multiple=True)
EXCLUDE = option("--exclude", "GLOB", "Leave out files that match.", multiple=True)
LIBRARY = option("--library", "FOLDER", "Also search a library made by quoth index.", type=Path)
SEARCH = option(
    "--search",
    "SERVICE",
    "Also search wikipedia, stackoverflow, searxng:URL, opensearch:URL...",
    multiple=True,
)
BACKGROUND = option(
    "--background", "PATH", "A library or ZIM of Wikipedia, never quoted.", type=Path
)
SEEN = option("--seen", "SOURCE", "Tell only what this does not say.", multiple=True)
SINCE = option("--since", "DATE", "Tell only what is new since YYYY-MM-DD.")
KIND = option(
    "--kind",
    "KIND",
    f"{', '.join(KINDS)}. By default the question and the sources decide.",
    type=click.Choice(KINDS, case_sensitive=False),
)
METHOD = option("--method", "NAME", "auto (the default), lead, lexrank, or a published method.")
WORDS = option("--words", "N", "At most this many words.", type=int)
SENTENCES = option("--sentences", "N", "At most this many quotes.", type=int)
TEMPLATE = option("--template", "FILE", "A brief's aspects with examples, in TOML.", type=Path)
MODEL = option("--model", "MODEL", "A model made by quoth train headline.", type=Path)
EXPLAIN = option("--explain", None, "Show why each quote was chosen.", is_flag=True)
FORMAT = option(
    "--format output_format",
    "FORMAT",
    "text (the default), markdown, json or html.",
    type=click.Choice(get_args(Format), case_sensitive=False),
    default="text",
)
TEXT_OR_JSON = option(
    "--format output_format",
    "FORMAT",
    "text (the default), or json with one object a line.",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
)
WORKERS = option("--workers", "N", "Processes. Default: one a core.", type=click.IntRange(1))

READING = (SOURCES, WITHIN, EXCLUDE)
ANSWERING = (METHOD, WORDS, SENTENCES, EXPLAIN)


def named(arguments: Sequence[str]) -> list["Input"]:
    """What SOURCEs on the command line stand for."""
    from quoth.api.shelves import Url

    sources: list[Input] = []
    for argument in dict.fromkeys(arguments):
        if not argument:
            raise RequestError("a source's name is empty")
        if argument == "-":
            sources.append(sys.stdin.buffer)
        else:
            sources += [Url(argument)] if _ADDRESS.match(argument) else _paths(argument)
    return sources


def is_missing(argument: str) -> bool:
    """Whether a SOURCE names a path at which there is nothing."""
    return any(isinstance(path, Path) and not os.path.lexists(path) for path in named([argument]))


def _paths(argument: str) -> list[Path]:
    """Windows' shells, and an agent's settings, leave ~ and wildcards to the program."""
    if os.path.lexists(argument):
        return [Path(argument)]
    path = os.path.expanduser(argument)  # noqa: PTH111  Path's own raises for an unknown user
    found = glob(path.replace("[", "[[]"), recursive=True)  # noqa: PTH207  only * and ? are wild
    return list(map(Path, sorted(found) or [path]))


def sources_of(arguments: Sequence[str], settings: Mapping[str, Any]) -> list["Input"]:
    """The sources that were named or, if there is nowhere else to look, piped standard input."""
    if arguments or settings.keys() & {"library", "search"}:
        return named(arguments)
    if sys.stdin.isatty() or not sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        raise RequestError("nothing to read: name a file, a folder or a URL, or pipe text in")
    return [sys.stdin.buffer]


def settings_of(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, which the API takes by the same names."""
    settings = {name: value for name, value in parameters.items() if value not in (None, ())}
    if "seen" in settings:
        settings["seen"] = named(settings["seen"])
    return settings
