"""Decoded JSON as the types that a reader declares, so that no stray value gets past it."""

from typing import Annotated, Any, TypeVar

import msgspec

from quoth.errors import ReadError

_Value = TypeVar("_Value")
_DEEPEST = 250  # levels: Reddit nests five for each reply, and sends ten replies deep

Count = Annotated[int, msgspec.Meta(ge=-(1 << 31), le=1 << 31)]
Seconds = Annotated[float, msgspec.Meta(ge=0, le=1 << 37)]  # since 1970


class ShapeError(ReadError, ValueError):
    """A field is missing, or holds the wrong type. The message names the field."""


class Named(msgspec.Struct):
    """A tag or a label, where a service gives more than its name."""

    name: str


def names_of(tags: list[Named | str]) -> tuple[str, ...]:
    return tuple(tag if isinstance(tag, str) else tag.name for tag in tags)


def shaped(value: Any, shape: type[_Value]) -> _Value:
    """Null and unknown fields are ignored."""
    try:
        return msgspec.convert(_tidied(value, 0), shape, strict=False)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
        raise ShapeError(f"{place.strip('.`')}: {problem}" if place else problem) from None


def _tidied(value: Any, depth: int) -> Any:
    if isinstance(value, str):
        # JSON can hold half of an emoji, which nothing can print or store.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, dict) and depth < _DEEPEST:
        return {_tidied(k, depth): _tidied(v, depth + 1) for k, v in value.items() if v is not None}
    if isinstance(value, list) and depth < _DEEPEST:
        return [_tidied(item, depth + 1) for item in value]
    return value
