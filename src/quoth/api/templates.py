"""A brief's template: its aspects, each with example sentences."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from quoth.errors import ReadError, RequestError
from quoth.readers.file import File


def template_from(given: Mapping[str, Any] | os.PathLike[str]) -> dict[str, tuple[str, ...]]:
    """From a mapping or a TOML file, whose aspects may stand in a table named `aspects`."""
    name = "the template" if isinstance(given, Mapping) else str(given)
    aspects = given if isinstance(given, Mapping) else _load(Path(given))
    if isinstance(aspects.get("aspects"), Mapping):
        aspects = aspects["aspects"]
    if not aspects:
        raise RequestError(f'{name} has no aspects: write lines like cause = ["A valve failed."]')
    template = {}
    for aspect, examples in aspects.items():
        examples = [examples] if isinstance(examples, str) else examples
        if not isinstance(examples, list | tuple) or not all(type(e) is str for e in examples):
            raise RequestError(f"{name}: {aspect!r} must be a list of example sentences")
        template[aspect] = tuple(examples)
    return template


def _load(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        with path.open("rb") as stream:
            return tomllib.loads(File(str(path), stream).text())
    except OSError as error:
        raise ReadError(f"{path}: {str(error.strerror).lower()}") from None
    except tomllib.TOMLDecodeError as error:
        raise ReadError(f"{path}: not valid TOML: {error}") from None
