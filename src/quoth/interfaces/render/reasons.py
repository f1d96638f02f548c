"""A quote's signals in words that a reader knows. JSON keeps the signals' own names."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path

from quoth.interfaces.render.notes import label


def reasons_for(signals: Mapping[str, float], method: str) -> list[tuple[str, float]]:
    """What the signals of each topic add up to, the strongest first.

    Only `auto` has topics: a published method's signals keep the names that its paper gives them.
    """
    totals: dict[str, float] = {}
    for name, value in signals.items():
        topic = (method == "auto" and topic_of(name)) or label(name)
        totals[topic] = totals.get(topic, 0) + value
    return sorted(totals.items(), key=lambda total: -abs(total[1]))


@lru_cache(maxsize=2048)
def topic_of(signal: str) -> str:
    """Empty for a signal that no topic names, such as a plug-in's."""
    name = signal.removeprefix("not_").removeprefix("is_").removesuffix("_behind_best")
    found = (topic for topic, globs in _topics() if any(fnmatchcase(name, g) for g in globs))
    return next(found, "")


@cache
def _topics() -> list[tuple[str, list[str]]]:
    import tomllib

    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return [(topic, globs.split()) for topic, globs in table.items()]
