"""Readers, sources and methods are found through entry points, the built-in ones included."""

from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points


@cache
def _installed() -> EntryPoints:
    # Each call reads every installed package's metadata, so all groups share one.
    found = entry_points()
    return EntryPoints(
        point
        for group in found.groups
        if group.startswith("quoth.")
        for point in found.select(group=group)
    )


@cache
def plugins(group: str) -> dict[str, EntryPoint]:
    """The plug-ins of `quoth.GROUP` by name. None is imported until its `load` is called."""
    return {point.name: point for point in _installed().select(group=f"quoth.{group}")}
