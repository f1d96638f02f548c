"""Looks for time that grows faster than the input: `python -m fuzz.repeats TARGET SECONDS FOLDER`.

A sign, a word, a line or an element is repeated in its place, and then four times as often.
"""

import re
import sys
from pathlib import Path
from random import Random

from fuzz.corpus import atoms, seeds
from fuzz.targets import TARGETS
from fuzz.trial import HANG, Trial, cpu_seconds

SIZES = (10_000, 40_000, 160_000, 640_000)  # bytes of repeats
STEEP = 7  # four times the input takes 4 times as long if linear, and 16 if quadratic
NOTICEABLE = 0.004  # seconds

_ELEMENT = re.compile(rb"<([\w:]+)(?:[^<>]*/>|[^<>]*>.*?</\1>)|\{[^{}]*\},|^[^\n]*\n+", re.S | re.M)
_EDGE = re.compile(rb"\b|(?<=\W)(?=\W)|\A|\Z")


def main(name: str, seconds: float, folder: Path) -> None:
    trial, random = Trial(TARGETS[name], folder / "faults"), Random()
    inputs = seeds(name)
    signs = [atom for atom in atoms(name) if len(atom) < 4 or not atom[:1].isalpha()]
    for data in inputs:
        trial(data)
    while cpu_seconds() < seconds:
        [data] = random.choices(inputs, list(map(len, inputs)))
        # Some costs are the product of two lengths, such as a header's and a table's.
        places = sorted(_unit(data, signs, random) for _ in range(random.randint(1, 2)))
        last = 0.0
        for size in SIZES:
            long = _repeated(data, places, size)
            taken = trial(long)
            if taken >= HANG or (last and taken < max(STEEP * last, NOTICEABLE)):
                break
            if size == SIZES[-1] or (last and taken > HANG / 4):
                shown = "".join(f"{unit!r} after {data[:at][-40:]!r}\n" for at, unit in places)
                report = f"{shown}{last:.3f} s, and then {taken:.3f} s\n"
                trial.keep(f"Slow-{places[0][1][:12].hex()}", long, report)
                break
            last = taken


def _repeated(data: bytes, places: list[tuple[int, bytes]], size: int) -> bytes:
    for at, unit in reversed(places):
        data = data[:at] + unit * (size // len(places) // len(unit)) + data[at:]
    return data


def _unit(data: bytes, signs: list[bytes], random: Random) -> tuple[int, bytes]:
    """A place in `data`, and what to repeat there."""
    edges = [edge.start() for edge in _EDGE.finditer(data)]
    first, roll = random.randrange(len(edges) - 1), random.random()
    at = edges[first]
    if roll < 0.35:
        return at, b"".join(random.choices(signs, k=random.randint(1, 2)))
    if roll < 0.7:
        return at, data[at : random.choice(edges[first + 1 : first + 9])]
    element = _ELEMENT.search(data, at)
    return (element.start(), element[0]) if element else (at, data[at:])


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3]))
